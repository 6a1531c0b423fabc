//! A box: a platform, a floor or a wall.

use super::definition::LevelObject;
use super::handle::{Handle, HandleBounds, Sizing, Turning, round_to_millimetres};
use crate::collision::{Collider, CollisionMeshes, Motion};
use crate::orientation::rotation_from_degrees;
use apsis_movement::{Cuboid, Solid};
use apsis_params::{Choice, Color, Params};
use glam::Vec3;

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Block {
    /// What the editor's list and reports call it.
    pub name: String,
    /// The middle of the box.
    #[param(label = "Centre", unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub center: Vec3,
    /// Its width, height and depth.
    #[param(default = Vec3::ONE, unit = "m", limits = 0.001..=200000.0, slider = 0.1..=40.0)]
    pub size: Vec3,
    /// About the world's X, then Y, then Z, right-handed.
    #[param(unit = "°", limits = -3600.0..=3600.0, slider = -180.0..=180.0)]
    pub rotation: Vec3,
    /// The pattern on its faces.
    pub surface: Surface,
    /// The colour of the pattern.
    #[param(default = Color::hex(0x5aa9e6), label = "Colour")]
    pub color: Color,
    /// It takes paint, and its top counts in a match.
    pub paintable: bool,
    /// It is there to be looked at. It is still solid, but Reach and the autopilot do not count it as a place to go.
    pub scenery: bool,
    pub motion: Motion,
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

    pub(crate) fn collider(&self, index: usize) -> Collider {
        Collider::fixed(Solid::Block(index), self.rest_pose()).with_motion(&self.motion)
    }
}

impl LevelObject for Block {
    fn name(&self, number: usize, handle: usize) -> String {
        if let Some(waypoint) = Self::waypoint_of(handle) {
            format!("Waypoint {}", waypoint + 1)
        } else if self.name.is_empty() {
            format!("Box {number}")
        } else {
            self.name.clone()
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
}
