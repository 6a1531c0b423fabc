//! The convex shapes that a world hands to the controller.

use super::contact::{Contact, Solid};
use super::convex::Convex;
use super::cuboid::Cuboid;
use super::triangle::Triangle;
use glam::Vec3;

/// A convex part of a solid.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Cuboid(Cuboid),
    Convex(Convex),
    /// Either side is solid.
    Triangle([Vec3; 3]),
}

impl Shape {
    /// The contact with a capsule, however far apart. `None` for a triangle with no area.
    pub fn contact(
        &self,
        solid: Solid,
        segment: [Vec3; 2],
        radius: f32,
        up: Vec3,
    ) -> Option<Contact> {
        Some(match self {
            Self::Cuboid(cuboid) => cuboid.contact(solid, segment, radius, up),
            Self::Convex(convex) => convex.contact(solid, segment, radius, up),
            Self::Triangle(corners) => Triangle::new(*corners)?.contact(solid, segment, radius),
        })
    }

    /// It lies between these two heights over the plane through `origin`.
    pub fn heights_over(&self, origin: Vec3, normal: Vec3) -> [f32; 2] {
        let cuboid = match self {
            Self::Cuboid(cuboid) => *cuboid,
            Self::Convex(convex) => Cuboid {
                center: convex.bounds.center.as_vec3(),
                rotation: convex.bounds.rotation.as_quat(),
                half_extents: convex.bounds.half_extents.as_vec3(),
            },
            Self::Triangle(corners) => {
                let heights = Vec3::from(corners.map(|corner| (corner - origin).dot(normal)));
                return [heights.min_element(), heights.max_element()];
            }
        };
        let middle = (cuboid.center - origin).dot(normal);
        let half = (cuboid.rotation.conjugate() * normal)
            .abs()
            .dot(cuboid.half_extents);
        [middle - half, middle + half]
    }
}
