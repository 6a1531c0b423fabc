//! The transform of an object, or of a part of one, as the editor's gizmo sees it.

use crate::orientation::facing_of;
use apsis_movement::Cuboid;
use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handle {
    pub position: Vec3,
    /// Degrees to the right of -Z, for a handle that stands upright.
    pub facing: f32,
    /// Degrees about X, Y and Z, for any other.
    pub rotation: Vec3,
    /// A box's sides, or a radius or a scale three times.
    pub size: Vec3,
    pub turning: Turning,
    pub sizing: Sizing,
    /// It keeps its height over a planet's ground when that is edited.
    pub follows_ground: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turning {
    /// It stands upright, and has no front.
    Upright,
    /// It stands upright, and turns about up.
    Facing,
    /// About all three axes.
    Free,
    /// It has a rotation, which cannot be changed from here.
    Locked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizing {
    Fixed,
    /// Evenly, in metres.
    Radius,
    /// Evenly, by a factor.
    Scale,
    /// Each face by itself.
    Box,
}

#[derive(Clone, Debug, PartialEq)]
pub enum HandleBounds {
    /// A box of these half extents stands on the handle. Such a handle sticks to the floor.
    Standing(Vec3),
    /// The same, as large as the player.
    Player,
    /// The same, as large as the character of this name.
    Character(String),
    Box(Cuboid),
}

impl Handle {
    /// Upright, with no front and no size.
    pub fn at(position: Vec3) -> Self {
        Self {
            position,
            facing: 0.0,
            rotation: Vec3::ZERO,
            size: Vec3::ONE,
            turning: Turning::Upright,
            sizing: Sizing::Fixed,
            follows_ground: true,
        }
    }

    pub fn with_facing(self, facing: f32) -> Self {
        Self {
            facing,
            turning: Turning::Facing,
            ..self
        }
    }

    /// Faces it along `heading`, to a hundredth of a degree.
    pub fn with_heading(self, up: Vec3, heading: Vec3) -> Self {
        Self {
            // Adding zero turns -0 into 0.
            facing: (facing_of(up, heading) * 100.0).round() / 100.0 + 0.0,
            ..self
        }
    }

    pub fn with_rotation(self, rotation: Vec3) -> Self {
        Self {
            rotation,
            turning: Turning::Free,
            ..self
        }
    }

    pub fn with_size(self, sizing: Sizing, size: Vec3) -> Self {
        Self {
            size,
            sizing,
            ..self
        }
    }

    pub fn with_radius(self, radius: f32) -> Self {
        self.with_size(Sizing::Radius, Vec3::splat(radius))
    }
}

/// Keeps the numbers in files short.
pub fn round_to_millimetres(vector: Vec3) -> Vec3 {
    // Adding zero turns -0 into 0.
    ((vector.as_dvec3() * 1e3).round() / 1e3).as_vec3() + 0.0
}
