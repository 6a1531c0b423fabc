//! The things in a level that can be selected: what they are called, where they are, and what a ray hits.

mod making;
mod placement;
pub mod readying;

pub use making::{New, Site};
pub use placement::Placement;

use apsis_files::Scenario;
use apsis_sim::{Cuboid, Layout, Solid, State};
use glam::{Quat, Vec3, vec3};
use lucide_icons::Icon;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Start,
    Goal,
    Checkpoint(usize),
    Block(usize),
    /// A box, and a stop on its path.
    Waypoint(usize, usize),
    Model(usize),
    Planet(usize),
    Base(usize),
    Character(usize),
    Pickup(usize),
    Teleporter(usize),
    /// Where a teleporter leads.
    Arrival(usize),
}

impl From<Solid> for Thing {
    fn from(solid: Solid) -> Self {
        match solid {
            Solid::Block(index) => Self::Block(index),
            Solid::Model(index) => Self::Model(index),
            Solid::Planet(index) => Self::Planet(index),
        }
    }
}

impl Thing {
    /// All but the waypoints.
    pub fn all(layout: &Layout) -> impl Iterator<Item = Self> + use<> {
        let single = [Self::Start]
            .into_iter()
            .chain(layout.goal.as_ref().map(|_| Self::Goal));
        single
            .chain((0..layout.checkpoints.len()).map(Self::Checkpoint))
            .chain((0..layout.bases.len()).map(Self::Base))
            .chain((0..layout.posts.len()).map(Self::Character))
            .chain((0..layout.pickups.len()).map(Self::Pickup))
            .chain(
                (0..layout.teleporters.len())
                    .flat_map(|index| [Self::Teleporter(index), Self::Arrival(index)]),
            )
            .chain((0..layout.planets.len()).map(Self::Planet))
            .chain((0..layout.models.len()).map(Self::Model))
            .chain((0..layout.blocks.len()).map(Self::Block))
    }

    pub fn exists(self, layout: &Layout) -> bool {
        match self {
            Self::Start => true,
            Self::Goal => layout.goal.is_some(),
            Self::Checkpoint(index) => index < layout.checkpoints.len(),
            Self::Block(index) => index < layout.blocks.len(),
            Self::Waypoint(block, stop) => layout
                .blocks
                .get(block)
                .is_some_and(|block| stop < block.motion.waypoints.len()),
            Self::Model(index) => index < layout.models.len(),
            Self::Planet(index) => index < layout.planets.len(),
            Self::Base(index) => index < layout.bases.len(),
            Self::Character(index) => index < layout.posts.len(),
            Self::Pickup(index) => index < layout.pickups.len(),
            Self::Teleporter(index) | Self::Arrival(index) => index < layout.teleporters.len(),
        }
    }

    pub fn name(self, layout: &Layout) -> String {
        match self {
            Self::Start => "Start".to_owned(),
            Self::Goal => "Goal".to_owned(),
            Self::Checkpoint(index) => format!("Checkpoint {}", index + 1),
            Self::Block(index) => layout.name_of(Solid::Block(index)),
            Self::Waypoint(_, stop) => format!("Waypoint {}", stop + 1),
            Self::Model(index) => layout.name_of(Solid::Model(index)),
            Self::Planet(index) => layout.name_of(Solid::Planet(index)),
            Self::Base(index) => format!("Base {}", index + 1),
            Self::Character(index) => {
                format!(
                    "{} {}",
                    layout.posts.get(index).map_or("", |post| &post.name),
                    index + 1
                )
            }
            Self::Pickup(index) => layout
                .pickups
                .get(index)
                .map_or_else(String::new, |pickup| {
                    format!("{} {}", pickup.gives, index + 1)
                }),
            Self::Teleporter(index) => format!("Teleporter {}", index + 1),
            Self::Arrival(index) => format!("Arrival {}", index + 1),
        }
    }

    pub fn icon(self) -> Icon {
        match self {
            Self::Start => Icon::PersonStanding,
            Self::Goal => Icon::Star,
            Self::Checkpoint(_) => Icon::Flag,
            Self::Block(_) => Icon::Cuboid,
            Self::Waypoint(..) => Icon::MapPin,
            Self::Model(_) => Icon::Shapes,
            Self::Planet(_) => Icon::Earth,
            Self::Base(_) => Icon::House,
            Self::Character(_) => Icon::Bot,
            Self::Pickup(_) => Icon::Diamond,
            Self::Teleporter(_) => Icon::LogIn,
            Self::Arrival(_) => Icon::LogOut,
        }
    }

    /// The dotted key of its table.
    pub fn key(self) -> String {
        match self {
            Self::Start => "player".to_owned(),
            Self::Goal => "goal".to_owned(),
            Self::Checkpoint(index) => format!("checkpoint.{index}"),
            Self::Block(index) => format!("box.{index}"),
            Self::Waypoint(block, stop) => format!("box.{block}.motion.waypoint.{stop}"),
            Self::Model(index) => format!("model.{index}"),
            Self::Planet(index) => format!("planet.{index}"),
            Self::Base(index) => format!("base.{index}"),
            Self::Character(index) => format!("character.{index}"),
            Self::Pickup(index) => format!("pickup.{index}"),
            Self::Teleporter(index) | Self::Arrival(index) => format!("teleporter.{index}"),
        }
    }

    /// It is a place to stand, and so sticks to the floor.
    pub fn stands(self) -> bool {
        !matches!(
            self,
            Self::Goal | Self::Block(_) | Self::Waypoint(..) | Self::Model(_) | Self::Planet(_)
        )
    }

    /// The box that it is, or that it is a waypoint of.
    pub fn block(self) -> Option<usize> {
        if let Self::Block(index) | Self::Waypoint(index, _) = self {
            Some(index)
        } else {
            None
        }
    }

    /// A box round it as it is drawn at `time`, in ticks.
    pub fn bounds(self, state: &State, time: f64) -> Option<Cuboid> {
        let level = &state.level;
        let layout = &state.rules.layout;
        let Placement {
            position,
            rotation,
            size,
        } = self.placement(layout, level)?;
        let standing = |half: Vec3| Cuboid {
            center: position + rotation * Vec3::Y * half.y,
            rotation,
            half,
        };
        Some(match self {
            Self::Start => standing(vec3(0.5, state.rules.feel.body.full_height() / 2.0, 0.5)),
            Self::Checkpoint(_) => standing(vec3(1.2, 1.45, 0.9)),
            Self::Base(_) | Self::Arrival(_) => standing(vec3(2.0, 0.15, 2.0)),
            Self::Pickup(_) => standing(vec3(0.8, 0.95, 0.8)),
            Self::Teleporter(_) => standing(vec3(2.2, 2.1, 2.2)),
            Self::Character(index) => {
                let character = state
                    .rules
                    .cast
                    .character(&layout.posts[index].name)
                    .map(|kind| &state.rules.cast.characters[kind]);
                standing(character.map_or(Vec3::ONE, |one| {
                    vec3(one.width, one.height, one.width) / 2.0
                }))
            }
            Self::Goal | Self::Planet(_) => Cuboid {
                center: position,
                rotation: Quat::IDENTITY,
                half: size,
            },
            Self::Block(index) => level.cuboid(Solid::Block(index), time)?,
            Self::Waypoint(block, _) => Cuboid {
                center: position,
                ..layout.blocks[block].home()
            },
            Self::Model(index) => layout.models[index].bounds(&state.rules.hulls),
        })
    }

    /// What a ray meets first, and where. Only the waypoints of `selected` are drawn, so only they are hit.
    pub fn pick(
        state: &State,
        time: f64,
        origin: Vec3,
        direction: Vec3,
        selected: Option<Self>,
    ) -> Option<(Self, Site)> {
        let level = &state.level;
        let layout = &state.rules.layout;
        let waypoints = selected
            .and_then(Self::block)
            .and_then(|block| Some((block, layout.blocks.get(block)?)));
        let waypoints = waypoints.into_iter().flat_map(|(index, block)| {
            (0..block.motion.waypoints.len()).map(move |stop| Self::Waypoint(index, stop))
        });
        let hit = |thing: Self| {
            let (distance, normal) = match thing {
                Self::Planet(_) => return None,
                Self::Model(index) => {
                    layout.models[index].cast_ray(&state.rules.hulls, origin, direction)?
                }
                _ => thing
                    .bounds(state, time)?
                    .cast_ray(origin, direction, f32::MAX)?,
            };
            // An eye inside something sees past it.
            (distance > 0.0).then_some((thing, distance, normal))
        };
        let ground = level
            .cast_ray_at_planets(origin, direction, 1e6)
            .map(|hit| (hit.solid.into(), hit.distance, hit.normal));
        let hits = Self::all(layout)
            .chain(waypoints)
            .filter_map(hit)
            .chain(ground);
        let (thing, distance, normal) = hits.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let point = origin + direction * distance;
        Some((
            thing,
            Site {
                point,
                heading: direction,
                on_floor: normal.dot(level.up(point)) > 0.3,
            },
        ))
    }
}

/// Whether the list that holds `thing` has room for another.
pub fn has_room(scenario: &mut Scenario, thing: Thing) -> Result<(), String> {
    let key = thing.key();
    let list = key
        .rsplit_once('.')
        .and_then(|(list, _)| apsis_params::find(scenario, list));
    let Some((most, apsis_params::Slot::List(list))) =
        list.map(|field| (*field.spec.limits.end() as usize, field.slot))
    else {
        return Ok(());
    };
    if list.items().len() < most {
        Ok(())
    } else {
        Err(format!("There is room for {most} of these, and no more."))
    }
}
