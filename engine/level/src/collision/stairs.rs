//! A flight of stairs, as one box for each step. A query is given only the steps that matter to it.

use apsis_movement::{Convex, ConvexKind, Cuboid, PreciseCuboid, RayIntersection};
use glam::{DVec3, Vec3, dvec3};
use std::ops::RangeInclusive;

/// Equal steps that fill a box and rise toward its -Z. Step 0 is the lowest, and each reaches from
/// its nose down to the bottom and back to the far end. Points are in the frame of that box.
#[derive(Clone, Copy)]
pub struct Stairs {
    count: u32,
    half_extents: DVec3,
}

impl Stairs {
    pub fn new(count: u32, half_extents: Vec3) -> Self {
        Self {
            count,
            half_extents: half_extents.as_dvec3(),
        }
    }

    /// The height of one step.
    pub(super) fn riser(self) -> f64 {
        2.0 * self.half_extents.y / f64::from(self.count)
    }

    /// The depth of one step.
    pub(super) fn tread(self) -> f64 {
        2.0 * self.half_extents.z / f64::from(self.count)
    }

    /// The +X end of the edge between a step's riser and its tread.
    pub fn nose(self, step: u32) -> DVec3 {
        dvec3(
            self.half_extents.x,
            self.riser() * f64::from(step + 1) - self.half_extents.y,
            self.half_extents.z - self.tread() * f64::from(step),
        )
    }

    /// The step whose tread is at `z`, or the nearest.
    pub fn step_at_depth(self, z: f64) -> u32 {
        (((self.half_extents.z - z) / self.tread()) as u32).min(self.count - 1)
    }

    /// The step whose riser is at `y`, or the nearest.
    pub(super) fn step_at_height(self, y: f64) -> u32 {
        (((self.half_extents.y + y) / self.riser()) as u32).min(self.count - 1)
    }

    /// The step whose tread is at `z`, and those on either side of it.
    pub(super) fn steps_around(self, z: f64) -> RangeInclusive<u32> {
        let step = self.step_at_depth(z);
        step.saturating_sub(1)..=(step + 1).min(self.count - 1)
    }

    /// Steps that between them hold all of the stairs that lies between two corners.
    pub(super) fn steps_within(self, low: DVec3, high: DVec3) -> RangeInclusive<u32> {
        // There, this step holds all that come before it, and the next all that come after.
        let frontmost = self.step_at_depth(high.z);
        let highest = self.step_at_height(high.y).max(frontmost);
        frontmost.max(self.step_at_height(low.y))..=highest.min(self.step_at_depth(low.z))
    }

    /// The part of a step that is within `distance` of a point, or more of it.
    pub(super) fn step_near(
        self,
        bounds: &PreciseCuboid,
        step: u32,
        point: DVec3,
        distance: f32,
    ) -> Cuboid {
        bounds.part_near(-self.half_extents, self.nose(step), point, distance)
    }

    /// A ray that enters the wedge through all the noses can meet only the steps beside that place.
    pub(super) fn cast_ray(
        self,
        bounds: &PreciseCuboid,
        origin: Vec3,
        direction: Vec3,
        limit: f32,
    ) -> Option<RayIntersection> {
        let growth = dvec3(0.0, self.riser(), self.tread()) / 2.0;
        let hull = Convex {
            kind: ConvexKind::Wedge,
            bounds: PreciseCuboid {
                center: bounds.center + bounds.rotation * growth,
                rotation: bounds.rotation,
                half_extents: bounds.half_extents + growth,
            },
        };
        let to_hull = hull.cast_ray(origin, direction, limit)?.distance;
        let entry = bounds.to_local(origin + direction * to_hull);
        self.steps_around(entry.z)
            .filter_map(|step| {
                self.step_near(bounds, step, entry, limit)
                    .cast_ray(origin, direction, limit)
            })
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}
