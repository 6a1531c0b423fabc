//! Where an object is drawn, and how large it is on the screen.

use crate::builder::SceneBuilder;
use apsis_scene::{Camera, Sphere};
use apsis_sim::{Cuboid, Displacement};
use glam::{Quat, Vec3};

/// The place and the axes of an object that stands on the ground.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Stance {
    pub const ORIGIN: Self = Self {
        position: Vec3::ZERO,
        rotation: Quat::IDENTITY,
    };

    pub fn up(self) -> Vec3 {
        self.rotation * Vec3::Y
    }
}

/// A box of this size, in its own frame.
pub(super) fn box_at_origin(size: Vec3) -> Cuboid {
    Cuboid {
        center: Vec3::ZERO,
        rotation: Quat::IDENTITY,
        half_extents: size / 2.0,
    }
}

impl SceneBuilder<'_> {
    /// How far the box of this name has carried what is attached to it.
    pub(crate) fn displacement(&self, attached_to: &str) -> Displacement {
        self.level()
            .displacement(attached_to, self.interpolated.ticks())
    }

    /// An object stands upright where its file puts it, and turns with the box that carries it.
    pub(super) fn stance(&self, position: Vec3, facing: f32, attached_to: &str) -> Stance {
        let carried = self.displacement(attached_to);
        Stance {
            position: carried.point(position),
            rotation: carried.rotation * self.level().orientation_at(position, facing),
        }
    }
}

/// The share of the screen's height that `size` metres take up, at the near side of a sphere.
pub(super) fn screen_size(camera: &Camera, size: f32, bounds: Sphere) -> f32 {
    let half_height = match camera.orthographic {
        Some(view) => view.half_height,
        None => (bounds.center.distance(camera.eye) - bounds.radius) * camera.half_view(1.0).y,
    };
    size / (2.0 * half_height).max(f32::EPSILON)
}
