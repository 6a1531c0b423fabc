//! The bounds of a level's objects, and which of them a ray hits.

use super::object::{LevelObject, Site};
use super::placement::Placement;
use apsis_sim::{Cuboid, Solid, State};
use glam::{Quat, Vec3, vec3};

impl LevelObject {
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
        let hit = |object: Self| {
            let (distance, normal) = match object {
                Self::Planet(_) => return None,
                Self::Model(index) => {
                    layout.models[index].cast_ray(&state.rules.hulls, origin, direction)?
                }
                _ => object
                    .bounds(state, time)?
                    .cast_ray(origin, direction, f32::MAX)?,
            };
            // An eye inside something sees past it.
            (distance > 0.0).then_some((object, distance, normal))
        };
        let ground = level
            .cast_ray_at_planets(origin, direction, 1e6)
            .map(|hit| (hit.solid.into(), hit.distance, hit.normal));
        let hits = Self::all(layout)
            .chain(waypoints)
            .filter_map(hit)
            .chain(ground);
        let (object, distance, normal) = hits.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let point = origin + direction * distance;
        Some((
            object,
            Site {
                point,
                heading: direction,
                on_floor: normal.dot(level.up(point)) > 0.3,
            },
        ))
    }
}
