//! What a capsule or a ray has touched.

use glam::Vec3;
use serde::Serialize;

/// Something solid, by its index among the world's solids of that sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Solid {
    Block(usize),
    Model(usize),
    Landmark(usize),
    Planet(usize),
}

impl Solid {
    /// Terrain is one surface, with no faces hidden inside it and no other way to be cut into pieces.
    pub(crate) fn is_terrain(self) -> bool {
        matches!(self, Self::Planet(_))
    }
}

/// The nearest place on a solid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Contact {
    pub solid: Solid,
    pub point: Vec3,
    /// From the solid toward the body. At an edge it lies between the faces.
    pub normal: Vec3,
    /// The normal of the triangle that the point is on. On a box it is `normal`.
    pub face_normal: Vec3,
    /// Metres apart; negative is penetration.
    pub gap: f32,
}

impl Contact {
    /// Whether it lies in or behind the plane of another.
    pub(crate) fn is_behind(&self, other: &Self, tolerance: f32) -> bool {
        (self.point - other.point).dot(other.normal) < tolerance
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    pub solid: Solid,
    pub distance: f32,
    pub point: Vec3,
    pub normal: Vec3,
}

/// Where a ray meets one shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayIntersection {
    /// In lengths of the ray's direction.
    pub distance: f32,
    pub normal: Vec3,
}
