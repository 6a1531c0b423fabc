//! Places to put a new object: on a box, or beside one.

use super::object_ref::ObjectRef;
use super::placement::Placement;
use apsis_sim::{HandleBounds, Layout, Level, ObjectKind};
use glam::{Vec3, vec3};

pub const PLATFORM_SIZE: Vec3 = vec3(4.0, 0.5, 4.0);
/// Metres between a new object and the one before it.
pub const SPACING: f32 = 2.5;

/// A place to put something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    pub point: Vec3,
    pub heading: Vec3,
    /// The point is on something that can be stood on.
    pub on_floor: bool,
}

/// Whichever of an object's four sides lies most along `view`.
pub fn side_toward(placement: Placement, level: &Level, view: Vec3) -> Vec3 {
    let frame = placement.frame(level.up(placement.position));
    let mut best = frame * Vec3::X;
    for side in [Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        if (frame * side).dot(view) >= best.dot(view) {
            best = frame * side;
        }
    }
    best
}

impl ObjectRef {
    /// Metres from a box's or a model's middle to its side, along a direction. Anything else counts as a point.
    pub(super) fn half_extent_along(self, layout: &Layout, level: &Level, direction: Vec3) -> f32 {
        let is_solid = matches!(self.kind, ObjectKind::Block | ObjectKind::Model);
        if is_solid
            && self.handle == 0
            && let Some(object) = self.get(layout)
            && let HandleBounds::Box(bounds) = object.bounds(0, level.meshes())
        {
            (bounds.rotation.conjugate() * direction)
                .abs()
                .dot(bounds.half_extents)
        } else {
            0.0
        }
    }

    /// The middle of its top. `None` for anything but a box.
    pub fn site_on_top(self, layout: &Layout, level: &Level, view: Vec3) -> Option<Site> {
        if self.kind != ObjectKind::Block || self.handle != 0 {
            return None;
        }
        let placement = self.placement(layout, level)?;
        let up = level.up(placement.position);
        Some(Site {
            point: placement.position + up * self.half_extent_along(layout, level, up),
            heading: side_toward(placement, level, view),
            on_floor: true,
        })
    }

    /// Where the next platform of a course would go. `None` for anything but a box.
    pub fn site_beyond(self, layout: &Layout, level: &Level, view: Vec3) -> Option<Site> {
        let top = self.site_on_top(layout, level, view)?;
        let side = top.heading;
        let distance =
            self.half_extent_along(layout, level, side) + SPACING + PLATFORM_SIZE.x / 2.0;
        Some(Site {
            point: level
                .gravity_at(top.point)
                .step_horizontally(top.point, side * distance),
            heading: side,
            on_floor: false,
        })
    }
}
