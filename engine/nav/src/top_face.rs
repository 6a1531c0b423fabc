//! The face of a box that can be stood on.

use apsis_level::{Level, Primitive};
use apsis_movement::{Cuboid, Solid};
use glam::Vec3;

/// The face of a box that points most nearly up.
#[derive(Clone, Copy)]
pub(crate) struct TopFace {
    pub cuboid: Cuboid,
    /// Which of the box's own axes it is across, and at which end: 1 or -1.
    pub axis: usize,
    sign: f32,
}

impl TopFace {
    pub fn of(level: &Level, cuboid: Cuboid) -> Self {
        let (axis, sign) = cuboid.axis_along(level.up(cuboid.center));
        Self { cuboid, axis, sign }
    }

    pub fn normal(&self) -> Vec3 {
        self.cuboid.rotation * Vec3::AXES[self.axis] * self.sign
    }

    /// Metres along each of its two sides.
    pub fn size(&self) -> [f32; 2] {
        let half = self.cuboid.half_extents;
        [
            2.0 * half[(self.axis + 1) % 3],
            2.0 * half[(self.axis + 2) % 3],
        ]
    }

    pub fn area(&self) -> f32 {
        4.0 * self.cuboid.half_extents.element_product() / self.cuboid.half_extents[self.axis]
    }

    /// A point in the world. `u` and `v` run from -1 to 1 along its sides. `height` is 0 at the box's
    /// centre and 1 on the face.
    pub fn point(&self, u: f32, v: f32, height: f32) -> Vec3 {
        let mut fractions = Vec3::splat(self.sign * height);
        fractions[(self.axis + 1) % 3] = u;
        fractions[(self.axis + 2) % 3] = v;
        self.cuboid.to_world(fractions * self.cuboid.half_extents)
    }

    /// Its nearest point to `point` that is `inset` metres in from its edges, in the box's own frame.
    pub fn nearest_local(&self, point: Vec3, inset: f32) -> Vec3 {
        let limit = (self.cuboid.half_extents - inset).max(Vec3::ZERO);
        let mut local = self.cuboid.to_local(point).clamp(-limit, limit);
        local[self.axis] = self.sign * self.cuboid.half_extents[self.axis];
        local
    }
}

pub(crate) fn is_static(level: &Level, solid: Solid) -> bool {
    level.top_speed(solid) == 0.0
}

/// Scenery collides, and is not meant to be stood on.
pub(crate) fn is_scenery(level: &Level, solid: Solid) -> bool {
    matches!(solid, Solid::Block(index) if level.layout().blocks[index].scenery)
}

/// Whether it is a wedge, stairs, a cylinder or a sphere, and so has no top face.
pub(crate) fn is_shaped(level: &Level, solid: Solid) -> bool {
    level.primitive(solid) != Primitive::Box
}

/// The shape of a solid, if it is a plain box that never moves.
pub(crate) fn static_box(level: &Level, solid: Solid) -> Option<Cuboid> {
    if !is_static(level, solid) || level.collision_mesh(solid).is_some() || is_shaped(level, solid)
    {
        return None;
    }
    level.cuboid(solid, 0.0)
}
