//! A box, or another shape that fills one: a platform, a floor or a wall.

use super::definition::{LevelObject, name_or_number};
use super::handle::{Handle, HandleBounds, Sizing, Turning, round_to_millimetres};
use super::tags::Tags;
use crate::collision::{Collider, CollisionMeshes, Motion, Primitive};
use crate::orientation::rotation_from_degrees;
use apsis_movement::{Cuboid, Solid};
use apsis_params::{Choice, Color, Params};
use glam::Vec3;

/// The highest step of stairs that are given no count, in metres.
const MAX_RISER: f32 = 0.2;
/// Stairs that would need more than this get higher steps.
const MAX_STEPS: f32 = 10_000.0;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Block::unused)]
pub struct Block {
    /// What the editor's list and reports call it.
    pub name: String,
    /// What fills its size. A wedge and stairs rise toward its own -Z, and a cylinder stands along its Y.
    #[param(sparse)]
    pub shape: BlockShape,
    /// How many steps the stairs have. With 0, as many as make each 0.2 m high or less.
    #[param(sparse, limits = 0.0..=1000.0, slider = 0.0..=40.0)]
    pub steps: u32,
    /// The middle of the box.
    #[param(label = "Centre", unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub center: Vec3,
    /// Its width, height and depth.
    #[param(default = Vec3::ONE, unit = "m", limits = 0.001..=200000.0, slider = 0.1..=40.0)]
    pub size: Vec3,
    /// About the world's X, then Y, then Z, right-handed.
    #[param(unit = "°", limits = -3600.0..=3600.0, slider = -180.0..=180.0)]
    pub rotation: Vec3,
    /// What it looks and sounds as if it were made of. It changes nothing about how it plays.
    pub surface: Surface,
    /// The colour of the pattern.
    #[param(default = Color::hex(0x5aa9e6), label = "Colour")]
    pub color: Color,
    /// It takes paint, and its top counts in a match.
    pub paintable: bool,
    /// It is there to be looked at. It is still solid, but Reach lists no hops onto it, and goes there only if nothing else leads on.
    pub scenery: bool,
    /// A feel that has `climb` can climb its walls.
    #[param(sparse)]
    pub climbable: bool,
    /// Makes it ice: the time that a runner takes to stop on it, or to get going. 0 is firm ground.
    #[param(sparse, unit = "s", limits = 0.0..=20.0, slider = 0.0..=4.0)]
    pub ice: f32,
    /// Makes it a conveyor: the speed at which it carries whoever stands on it toward its own -Z.
    #[param(sparse, unit = "m/s", limits = -100.0..=100.0, slider = -10.0..=10.0)]
    pub conveyor: f32,
    /// It crumbles this long after it is stood on. At 0 it never does.
    #[param(sparse, label = "Crumbles after", unit = "s", limits = 0.0..=60.0, slider = 0.0..=3.0)]
    pub crumble: f32,
    /// It comes back this long after it has crumbled, once nobody is in the way.
    #[param(sparse, default = 3.0, label = "Returns after", unit = "s", limits = 0.1..=3600.0, slider = 0.5..=10.0)]
    pub crumble_return: f32,
    pub motion: Motion,
    #[param(flatten)]
    pub tags: Tags,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum BlockShape {
    #[default]
    Box,
    Wedge,
    Stairs,
    Cylinder,
    Sphere,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Surface {
    #[default]
    Panel,
    Tiles,
    Stone,
    Turf,
    Stripes,
    Glow,
    Lattice,
    Wood,
    Metal,
    Brick,
    Rock,
    Concrete,
    Sand,
    Snow,
}

impl Block {
    /// Its place before any motion.
    pub fn rest_pose(&self) -> Cuboid {
        Cuboid {
            center: self.center,
            rotation: rotation_from_degrees(self.rotation),
            half_extents: self.size / 2.0,
        }
    }

    /// What fills its box.
    pub fn primitive(&self) -> Primitive {
        match self.shape {
            BlockShape::Box => Primitive::Box,
            BlockShape::Wedge => Primitive::Wedge,
            BlockShape::Stairs if self.steps > 0 => Primitive::Stairs(self.steps),
            BlockShape::Stairs => {
                // Rounding must not give a height of 1.2 a seventh step.
                let needed = (self.size.y / MAX_RISER * (1.0 - 1e-6)).ceil();
                Primitive::Stairs(needed.clamp(1.0, MAX_STEPS) as u32)
            }
            BlockShape::Cylinder => Primitive::Cylinder,
            BlockShape::Sphere => Primitive::Sphere,
        }
    }

    pub fn takes_paint(&self) -> bool {
        self.paintable && !self.scenery
    }

    /// The waypoint that a handle stands for. The handles after the first are its waypoints.
    pub fn waypoint_of(handle: usize) -> Option<usize> {
        handle.checked_sub(1)
    }

    pub fn handle_of(waypoint: usize) -> usize {
        waypoint + 1
    }

    /// What one with no name is called: by what it does, or else by its shape.
    pub fn noun(&self) -> &'static str {
        match self.shape {
            _ if self.crumble > 0.0 => "Crumbling",
            _ if self.conveyor != 0.0 => "Conveyor",
            _ if self.ice > 0.0 => "Ice",
            BlockShape::Box => "Box",
            BlockShape::Wedge => "Wedge",
            BlockShape::Stairs => "Stairs",
            BlockShape::Cylinder => "Cylinder",
            BlockShape::Sphere => "Sphere",
        }
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        match key {
            "steps" if self.shape != BlockShape::Stairs => Some("the box is not stairs"),
            "crumble_return" if self.crumble == 0.0 => Some("the box does not crumble"),
            _ => None,
        }
    }

    /// Metres along a ray to its shape, before any motion, if that is within `limit`.
    pub fn distance_at_rest(&self, origin: Vec3, direction: Vec3, limit: f32) -> Option<f32> {
        let at_rest = Collider {
            motion: None,
            ..self.collider(0)
        };
        Some(
            at_rest
                .cast_ray(Vec3::ZERO, origin, direction, limit, 0.0)?
                .distance,
        )
    }

    pub(crate) fn collider(&self, index: usize) -> Collider {
        Collider {
            primitive: self.primitive(),
            ..Collider::fixed(Solid::Block(index), self.rest_pose()).with_motion(&self.motion)
        }
    }
}

impl LevelObject for Block {
    fn name(&self, number: usize, handle: usize) -> String {
        if let Some(waypoint) = Self::waypoint_of(handle) {
            format!("Waypoint {}", waypoint + 1)
        } else {
            name_or_number(&self.name, self.noun(), number)
        }
    }

    fn handle_count(&self) -> usize {
        1 + self.motion.waypoints.len()
    }

    fn handle(&self, index: usize) -> Handle {
        let Some(waypoint) = Self::waypoint_of(index) else {
            return Handle::at(self.center)
                .with_rotation(self.rotation)
                .with_size(Sizing::Box, self.size);
        };
        let position = self
            .rest_pose()
            .to_world(self.motion.waypoints[waypoint].offset);
        Handle {
            rotation: self.rotation,
            turning: Turning::Locked,
            follows_ground: false,
            ..Handle::at(position)
        }
    }

    fn set_handle(&mut self, index: usize, handle: Handle) {
        if let Some(waypoint) = Self::waypoint_of(index) {
            self.motion.waypoints[waypoint].offset =
                round_to_millimetres(self.rest_pose().to_local(handle.position));
        } else {
            self.center = handle.position;
            self.rotation = handle.rotation;
            self.size = handle.size;
        }
    }

    fn bounds(&self, handle: usize, _meshes: &CollisionMeshes) -> HandleBounds {
        HandleBounds::Box(Cuboid {
            center: self.handle(handle).position,
            ..self.rest_pose()
        })
    }

    fn tags(&self) -> &Tags {
        &self.tags
    }

    fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }
}
