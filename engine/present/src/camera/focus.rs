//! A camera described by the point that it looks at, and the user's zoom and pan on top of that.

use apsis_scene::Camera;
use glam::{Quat, Vec2, Vec3};

#[derive(Clone, Copy)]
pub(super) struct Focus {
    pub target: Vec3,
    /// Metres from the target to the eye.
    pub distance: f32,
}

impl Focus {
    pub fn camera(self, rotation: Quat, pan: Vec2, fov: f32) -> Camera {
        Camera {
            eye: self.target + rotation * pan.extend(1.0) * self.distance,
            rotation,
            fov,
            orthographic: None,
        }
    }
}

/// The user's adjustments to a camera that otherwise places itself.
#[derive(Clone, Copy)]
pub(super) struct Framing {
    /// A factor on the camera's distance.
    pub zoom: f32,
    /// In the camera's own axes, as a share of its distance.
    pub pan: Vec2,
}

impl Framing {
    pub const NEUTRAL: Self = Self {
        zoom: 1.0,
        pan: Vec2::ZERO,
    };
}
