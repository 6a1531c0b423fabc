//! The convex shapes that a world hands to the controller.

use super::convex::Convex;
use super::cuboid::Cuboid;
use glam::Vec3;

/// A convex part of a solid.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Cuboid(Cuboid),
    Convex(Convex),
    /// Either side is solid.
    Triangle([Vec3; 3]),
}
