//! How two places lie to each other at one moment.

use crate::navigator::{Navigator, Place};
use apsis_movement::{Gravity, GravityDirection};
use glam::Vec3;

/// The search for two places' closest points stops after these rounds, or on moving less than these metres.
const MAX_CLOSEST_POINT_ROUNDS: usize = 8;
const CLOSEST_POINT_TOLERANCE: f32 = 1e-3;
/// Places that are within these metres horizontally lie one over the other.
pub(super) const OVERLAP_DISTANCE: f32 = 0.1;

/// The shortest line between two places.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    pub near: Vec3,
    pub far: Vec3,
    /// From the one to the other, along the ground.
    pub across: Vec3,
    /// Metres by which the far end is the higher.
    pub rise: f32,
}

/// The ticks of a take-off, and of its landing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Moment {
    pub takeoff: u32,
    pub landing: u32,
}

impl Navigator {
    pub(super) fn gap(&self, near: Vec3, far: Vec3) -> Gap {
        let gravity = self.floor_gravity(near);
        Gap {
            near,
            far,
            across: gravity.horizontal_offset(near, far),
            rise: gravity.height_above(far, near),
        }
    }

    /// That which holds a body on the floor at a point. The floor's rim may lie just inside a zone with another.
    pub(super) fn floor_gravity(&self, feet: Vec3) -> Gravity {
        const SAME_UP_COS: f32 = 0.7;
        let center = self.body_center_at(feet);
        let gravity = self.level.gravity_at(center);
        let up = (center - feet).normalize_or_zero();
        if up.dot(gravity.up_at(center)) > SAME_UP_COS {
            return gravity;
        }
        Gravity {
            field: None,
            direction: GravityDirection::Uniform { up },
        }
    }

    /// Whether a gap goes between a floor and a ceiling, which gravity zones make of it.
    pub(crate) fn turns_over(&self, gap: Gap) -> bool {
        let [near_up, far_up] = [gap.near, gap.far].map(|feet| self.body_center_at(feet) - feet);
        !self.level.layout().gravity_zones.is_empty() && near_up.dot(far_up) < 0.0
    }

    /// Of a body whose feet are at a point. A floor may lie on the very edge of its gravity zone.
    pub fn body_center_at(&self, feet: Vec3) -> Vec3 {
        let half_height = self.feel.body.full_height() / 2.0;
        if self.level.layout().gravity_zones.is_empty() {
            return feet + self.level.up(feet) * half_height;
        }
        let up = self
            .mesh
            .up_near(&self.level, feet)
            .unwrap_or_else(|| self.level.up(feet));
        feet + up * half_height
    }

    /// By alternating projection. Starting from the smaller place keeps it in the middle where two edges run side by side.
    pub(crate) fn gap_between(&self, from: Place, to: Place, moment: Moment) -> Gap {
        let [from_bounds, to_bounds] = [from, to].map(|place| self.bounds_of(place));
        let is_from_smaller = from_bounds.extents().length() < to_bounds.extents().length();
        let (smaller, tick) = if is_from_smaller {
            (from, moment.takeoff)
        } else {
            (to, moment.landing)
        };
        let mut near = self.middle_of(smaller, tick);
        let mut far = near;
        for _ in 0..MAX_CLOSEST_POINT_ROUNDS {
            far = self.nearest_point(to, near, moment.landing);
            let next = self.nearest_point(from, far, moment.takeoff);
            let has_settled = near.distance(next) < CLOSEST_POINT_TOLERANCE;
            near = next;
            if has_settled {
                break;
            }
        }
        let gap = self.gap(near, far);
        if gap.rise < gap.across.length() || gap.across.length() < OVERLAP_DISTANCE / 2.0 {
            return gap;
        }
        // On a slope the closest point is a little uphill of the one straight beneath.
        let beneath = self.gap(
            self.nearest_point(from, near + gap.across, moment.takeoff),
            far,
        );
        let beneath = self.gap(
            self.nearest_point(from, beneath.near + beneath.across, moment.takeoff),
            far,
        );
        if beneath.across.length() < gap.across.length() / 2.0 {
            beneath
        } else {
            gap
        }
    }

    pub fn middle_of(&self, place: Place, tick: u32) -> Vec3 {
        match place {
            Place::Region(region) => {
                let region = &self.mesh.regions[region];
                region.anchor.carry(&self.level, region.middle, 0, tick)
            }
            _ => self.nearest_point(place, self.bounds_of(place).center(), tick),
        }
    }

    /// Between the nearest points to a gap's ends at which a body fits. A floor's own rim may be inside a wall.
    pub(super) fn standing_gap(&self, from: usize, to: Place, gap: Gap, moment: Moment) -> Gap {
        let far = to.region().map_or(gap.far, |region| {
            self.standing_point(region, gap.far, moment.landing)
        });
        self.gap(self.standing_point(from, gap.near, moment.takeoff), far)
    }
}
