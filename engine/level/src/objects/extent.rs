//! The box that a hazard, a gravity zone or a sign fills.

use super::handle::{Handle, Sizing};
use crate::orientation::rotation_from_degrees;
use apsis_movement::Cuboid;
use apsis_params::Params;
use glam::Vec3;

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Extent {
    /// The middle of the box.
    #[param(label = "Centre", unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub center: Vec3,
    /// Its width, height and depth.
    #[param(default = Vec3::ONE, unit = "m", limits = 0.001..=200000.0, slider = 0.1..=40.0)]
    pub size: Vec3,
    /// About the world's X, then Y, then Z, right-handed.
    #[param(unit = "°", limits = -3600.0..=3600.0, slider = -180.0..=180.0)]
    pub rotation: Vec3,
}

impl Extent {
    pub fn cuboid(&self) -> Cuboid {
        Cuboid {
            center: self.center,
            rotation: rotation_from_degrees(self.rotation),
            half_extents: self.size / 2.0,
        }
    }

    pub(super) fn handle(&self) -> Handle {
        Handle::at(self.center)
            .with_rotation(self.rotation)
            .with_size(Sizing::Box, self.size)
    }

    pub(super) fn set_handle(&mut self, handle: Handle) {
        self.center = handle.position;
        self.rotation = handle.rotation;
        self.size = handle.size;
    }
}
