//! One way to read and write the place, turn and size of any object.

use super::object::LevelObject;
use apsis_params::Params;
use apsis_sim::{
    Block, Checkpoint, Goal, Layout, Level, ModelFile, PlacedPlanet, Waypoint,
    degrees_from_rotation, facing_of, rotation_from_degrees, upright,
};
use glam::{Quat, Vec3};
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub position: Vec3,
    pub rotation: Quat,
    /// A box's sides. For anything else, its radius or scale, three times.
    pub size: Vec3,
}

impl Placement {
    /// Upright, and facing the way that the object does.
    pub fn frame(&self, up: Vec3) -> Quat {
        let [ahead, right] = [Vec3::NEG_Z, Vec3::X].map(|axis| self.rotation * axis);
        upright(
            up,
            facing_of(
                up,
                if ahead.dot(up).abs() < 0.9 {
                    ahead
                } else {
                    up.cross(right)
                },
            ),
        )
    }

    /// Moved to a point, and tipped as gravity tips between here and there.
    pub fn carried_to(self, position: Vec3, level: &Level) -> Self {
        let from = level.up(self.position);
        let to = level.up(position);
        let rotation = if from == to {
            self.rotation
        } else {
            Quat::from_rotation_arc(from, to) * self.rotation
        };
        Self {
            position,
            rotation,
            ..self
        }
    }

    /// Moved across the ground, round a planet if it is on one. Anything but a box that stands on the planet stays on it.
    pub fn slid(self, object: LevelObject, step: Vec3, level: &Level) -> Self {
        let planet = level.planet_pulling(self.position, None);
        let level_with = level.level_step(self.position, step, planet);
        let standing = planet
            .map(|planet| &level.planets()[planet])
            .filter(|planet| {
                object.block().is_none() && planet.altitude(self.position).abs() < 0.05
            });
        self.carried_to(
            standing.map_or(level_with, |planet| planet.at_altitude(level_with, 0.0)),
            level,
        )
    }
}

/// The limits that a parameter of `T` is declared with.
pub(super) fn limits<T: Params + Default>(key: &str) -> RangeInclusive<f32> {
    match apsis_params::find(&mut T::default(), key) {
        Some(field) => *field.spec.limits.start() as f32..=*field.spec.limits.end() as f32,
        None => f32::MIN..=f32::MAX,
    }
}

/// Rounds to the millimetre, so that files stay readable.
fn round_and_clamp(vector: Vec3, limits: RangeInclusive<f32>) -> Vec3 {
    let rounded = ((vector.as_dvec3() * 1e3).round() / 1e3).as_vec3();
    // Adding zero turns -0 into 0.
    rounded.clamp(Vec3::splat(*limits.start()), Vec3::splat(*limits.end())) + 0.0
}

impl LevelObject {
    pub fn placement(self, layout: &Layout, level: &Level) -> Option<Placement> {
        let standing = |position: Vec3, facing: f32, size: f32| {
            (position, level.stance(position, facing), Vec3::splat(size))
        };
        let (position, rotation, size) = match self {
            Self::Start => standing(layout.player.start, layout.player.facing, 1.0),
            Self::Goal => layout
                .goal
                .as_ref()
                .map(|goal| standing(goal.center, 0.0, goal.radius))?,
            Self::Checkpoint(index) => layout
                .checkpoints
                .get(index)
                .map(|point| standing(point.position, point.facing, point.radius))?,
            Self::Base(index) => layout
                .bases
                .get(index)
                .map(|base| standing(base.position, base.facing, 1.0))?,
            Self::Character(index) => layout
                .posts
                .get(index)
                .map(|post| standing(post.position, post.facing, 1.0))?,
            Self::Pickup(index) => standing(layout.pickups.get(index)?.position, 0.0, 1.0),
            Self::Teleporter(index) => standing(layout.teleporters.get(index)?.position, 0.0, 1.0),
            Self::Arrival(index) => standing(layout.teleporters.get(index)?.to, 0.0, 1.0),
            Self::Block(index) => layout
                .blocks
                .get(index)
                .map(|block| (block.center, block.home().rotation, block.size))?,
            Self::Waypoint(block, stop) => {
                let block = layout.blocks.get(block)?;
                (
                    block
                        .home()
                        .to_world(block.motion.waypoints.get(stop)?.offset),
                    block.home().rotation,
                    Vec3::ONE,
                )
            }
            Self::Model(index) => {
                let model = layout.models.get(index)?;
                (
                    model.position,
                    rotation_from_degrees(model.rotation),
                    Vec3::splat(model.file.scale),
                )
            }
            Self::Planet(index) => layout.planets.get(index).map(|placed| {
                (
                    placed.center,
                    Quat::IDENTITY,
                    Vec3::splat(placed.planet.shape.radius),
                )
            })?,
        };
        Some(Placement {
            position,
            rotation,
            size,
        })
    }

    /// Writes only the parts that differ from where it is, each kept within its parameter's limits.
    pub fn set_placement(self, layout: &mut Layout, level: &Level, to: Placement) {
        if !(to.position.is_finite() && to.rotation.is_finite() && to.size.is_finite()) {
            return;
        }
        let Some(now) = self.placement(layout, level) else {
            return;
        };
        let position = if to.position == now.position {
            now.position
        } else {
            // Every position in a level has the same limits.
            round_and_clamp(to.position, limits::<Block>("center"))
        };
        let size = |limits: RangeInclusive<f32>| {
            if to.size == now.size {
                now.size
            } else {
                round_and_clamp(to.size, limits)
            }
        };
        let turn = |degrees: &mut Vec3| {
            if to.rotation != now.rotation {
                *degrees = degrees_from_rotation(to.rotation);
            }
        };
        let facing = (facing_of(level.up(position), to.rotation * Vec3::NEG_Z) * 100.0).round()
            / 100.0
            + 0.0;
        match self {
            Self::Start => {
                layout.player.start = position;
                layout.player.facing = facing;
            }
            Self::Base(index) => {
                layout.bases[index].position = position;
                layout.bases[index].facing = facing;
            }
            Self::Character(index) => {
                layout.posts[index].position = position;
                layout.posts[index].facing = facing;
            }
            Self::Pickup(index) => layout.pickups[index].position = position,
            Self::Teleporter(index) => layout.teleporters[index].position = position,
            Self::Arrival(index) => layout.teleporters[index].to = position,
            Self::Goal => {
                if let Some(goal) = &mut layout.goal {
                    goal.center = position;
                    goal.radius = size(limits::<Goal>("radius")).x;
                }
            }
            Self::Checkpoint(index) => {
                let point = &mut layout.checkpoints[index];
                point.position = position;
                point.facing = facing;
                point.radius = size(limits::<Checkpoint>("radius")).x;
            }
            Self::Block(index) => {
                let block = &mut layout.blocks[index];
                block.center = position;
                block.size = size(limits::<Block>("size"));
                turn(&mut block.rotation);
            }
            Self::Waypoint(block, stop) => {
                let block = &mut layout.blocks[block];
                block.motion.waypoints[stop].offset = round_and_clamp(
                    block.home().to_local(to.position),
                    limits::<Waypoint>("offset"),
                );
            }
            Self::Model(index) => {
                let model = &mut layout.models[index];
                model.position = position;
                let (low, high) = limits::<ModelFile>("scale").into_inner();
                model.file.scale = to.size.x.clamp(low, high);
                turn(&mut model.rotation);
            }
            Self::Planet(index) => {
                let placed = &mut layout.planets[index];

                placed.center = position;
                placed.planet.shape.radius = size(limits::<PlacedPlanet>("radius")).x;
            }
        }
    }
}
