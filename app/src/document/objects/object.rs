//! Identifies an object in a level, and gives its name, icon and key.

use apsis_files::Scenario;
use apsis_sim::{Layout, Solid};
use glam::Vec3;
use lucide_icons::Icon;

/// A place to put something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    pub point: Vec3,
    pub heading: Vec3,
    /// The point is on something that can be stood on.
    pub on_floor: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelObject {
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

impl From<Solid> for LevelObject {
    fn from(solid: Solid) -> Self {
        match solid {
            Solid::Block(index) => Self::Block(index),
            Solid::Model(index) => Self::Model(index),
            Solid::Planet(index) => Self::Planet(index),
        }
    }
}

impl LevelObject {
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
    pub fn stands_on_floor(self) -> bool {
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
}

/// Whether the list that holds `object` has room for another.
pub fn check_capacity(scenario: &mut Scenario, object: LevelObject) -> Result<(), String> {
    let key = object.key();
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
