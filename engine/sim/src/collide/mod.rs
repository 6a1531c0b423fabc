//! What a capsule touches, and how it gets out.

mod cuboid;
mod planes;
mod surroundings;
mod triangle;

pub use cuboid::Cuboid;
pub use surroundings::{Notes, Push};
pub(crate) use surroundings::{Response, Surroundings, Upright};

use apsis_params::Params;
use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq, Params)]
pub struct Capsule {
    /// Half the body's width. Wide bodies catch ledges from further out, and fit through less.
    #[param(default = 0.4, unit = "m", limits = 0.1..=10.0, slider = 0.1..=1.5)]
    pub radius: f32,
    /// From the feet to the top of the head. At twice the radius or less the body is a sphere.
    #[param(default = 1.7, unit = "m", limits = 0.2..=40.0, slider = 0.2..=4.0)]
    pub height: f32,
}

impl Capsule {
    pub fn full_height(&self) -> f32 {
        self.height.max(2.0 * self.radius)
    }

    /// How deep its feet hang when it floats.
    pub fn draft(&self) -> f32 {
        0.58 * self.full_height()
    }

    /// The centres of its lower and upper ends.
    pub fn spine(&self, feet: Vec3, axis: Vec3) -> [Vec3; 2] {
        [
            feet + axis * self.radius,
            feet + axis * (self.full_height() - self.radius),
        ]
    }

    pub fn touches_ball(&self, feet: Vec3, axis: Vec3, center: Vec3, radius: f32) -> bool {
        let along = (center - feet).dot(axis).clamp(
            self.radius,
            (self.full_height() - self.radius).max(self.radius),
        );
        center.distance(feet + axis * along) <= radius + self.radius
    }
}

/// Something solid, by its place in the layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Solid {
    Block(usize),
    Model(usize),
    Planet(usize),
}

impl Solid {
    /// Terrain is one surface, with no faces hidden inside it and no other way to be cut into pieces.
    pub(crate) fn is_terrain(self) -> bool {
        matches!(self, Self::Planet(_))
    }
}

/// The nearest place on a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub solid: Solid,
    pub point: Vec3,
    /// From the solid toward the body. At an edge it lies between the faces.
    pub normal: Vec3,
    /// The normal of the triangle that the point is on. On a box it is `normal`.
    pub face: Vec3,
    /// Metres apart; negative is depth.
    pub gap: f32,
}

impl Contact {
    /// Whether it lies in or behind the plane of another.
    pub(crate) fn is_behind(&self, other: &Self, tolerance: f32) -> bool {
        (self.point - other.point).dot(other.normal) < tolerance
    }
}
