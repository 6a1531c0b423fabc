//! Proposes where and when a hop might be made: a line to run along, and a point to land on.

use super::gap::Gap;
use super::problem::Hop;
use crate::anchored_point::AnchoredPoint;
use crate::platform::Platform;
use crate::steering::turned_by_eighths;
use apsis_movement::TICK;
use glam::Vec3;

/// Metres in from its edges at which a landing is aimed, on a platform that is large enough.
const LANDING_INSET: f32 = 1.0;
/// Metres beyond the nearest point at which the landing is looked for, so that it falls on the target's side of a seam.
const LANDING_OVERSHOOT: f32 = 0.2;
/// Metres to the side of the shortest line, to get round what stands in it.
const SIDE_OFFSETS: [f32; 5] = [0.0, 1.5, -1.5, 4.0, -4.0];
/// The directions tried where one platform is over the other, in eighths of a turn: the sides, and then the corners.
const VERTICAL_DIRECTIONS: [u8; 8] = [0, 2, 6, 4, 1, 7, 3, 5];
/// Platforms whose centres are within these metres horizontally have no direction between them.
const MIN_CENTER_OFFSET: f32 = 0.1;
/// A jump clears the upper platform's rim by the body's radius, these metres, and the distance run in these ticks.
const RIM_CLEARANCE: f32 = 0.3;
const RIM_CLEARANCE_TICKS: f32 = 6.0;

/// A run-up and the landing that it aims for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Approach {
    pub start: AnchoredPoint,
    /// Where the run-up ends.
    pub edge: AnchoredPoint,
    pub landing: AnchoredPoint,
    pub start_tick: u32,
    /// About when the run-up ends.
    pub takeoff_tick: u32,
}

impl Hop<'_> {
    /// The distinct approaches to a gap, the most natural first.
    pub(super) fn approaches(&self, gap: &Gap) -> Vec<Approach> {
        let candidates = if gap.is_vertical {
            self.vertical_approaches(gap)
        } else {
            self.horizontal_approaches(gap)
        };
        let mut distinct = Vec::new();
        for approach in candidates {
            if !distinct.contains(&approach) {
                distinct.push(approach);
            }
        }
        distinct
    }

    fn horizontal_approaches(&self, gap: &Gap) -> Vec<Approach> {
        let direction = gap.horizontal.normalize();
        let sideways = direction.cross(self.level.up(gap.takeoff));
        let mut approaches = Vec::new();
        for offset in SIDE_OFFSETS {
            let shift = sideways * offset;
            approaches.push(self.approach(
                gap,
                gap.takeoff + shift,
                gap.landing + shift,
                direction,
            ));
        }
        approaches
    }

    /// Any side of the upper platform may be the open one. The direction between the two centres comes first.
    fn vertical_approaches(&self, gap: &Gap) -> Vec<Approach> {
        let up = self.level.up(gap.takeoff);
        let from_center = self
            .from
            .bounding_sphere(self.level, gap.takeoff_tick)
            .center;
        let to_center = self.to.bounding_sphere(self.level, gap.landing_tick).center;
        let center_offset = (to_center - from_center).reject_from_normalized(up);
        let first_direction = match center_offset.try_normalize() {
            Some(direction) if center_offset.length() > MIN_CENTER_OFFSET => direction,
            _ => up.any_orthonormal_vector(),
        };
        let mut approaches = Vec::new();
        for eighths in VERTICAL_DIRECTIONS {
            let direction = turned_by_eighths(first_direction, up, eighths);
            approaches.push(self.approach_past_rim(gap, direction));
        }
        approaches
    }

    /// An approach along `direction` that clears the rim of whichever platform is the upper one.
    fn approach_past_rim(&self, gap: &Gap, direction: Vec3) -> Approach {
        if self.from.is_planet() && (self.to.is_planet() || self.to.is_goal()) {
            return self.approach(gap, gap.takeoff, gap.landing, direction);
        }
        let clearance = self.feel.body.radius
            + RIM_CLEARANCE
            + self.feel.run.speed * RIM_CLEARANCE_TICKS * TICK;
        let climbs = self.from.is_planet() || (gap.rise > 0.0 && !self.to.is_planet());
        if climbs {
            let rim = self.rim_of(self.to, gap.landing, -direction, gap.landing_tick);
            self.approach(gap, rim - direction * clearance, rim, direction)
        } else {
            let rim = self.rim_of(self.from, gap.takeoff, direction, gap.takeoff_tick);
            self.approach(gap, rim, rim + direction * 2.0 * clearance, direction)
        }
    }

    /// The edge of a platform in a direction from a point on it. A planet has none, and gives the point.
    fn rim_of(&self, platform: &Platform, point: Vec3, direction: Vec3, tick: u32) -> Vec3 {
        let diameter = if platform.is_planet() {
            0.0
        } else {
            2.0 * platform.bounding_sphere(self.level, tick).radius
        };
        platform.nearest_position(self.level, point + direction * diameter, tick)
    }

    /// Fits a wanted take-off and landing onto the platforms, with a run-up along `direction`.
    fn approach(&self, gap: &Gap, takeoff: Vec3, landing: Vec3, direction: Vec3) -> Approach {
        let level = self.level;
        let tick = gap.takeoff_tick;
        let edge = self.from.nearest_point(level, takeoff, tick, 0.0);
        let edge_position = edge.position_at(level, tick);
        let wanted_start = edge_position - direction * self.run_up_length();
        let start = self.from.nearest_point(level, wanted_start, tick, 0.0);
        let wanted_landing = landing + direction * LANDING_OVERSHOOT;
        let run_up_ticks =
            self.ticks_to_run(start.position_at(level, tick).distance(edge_position));
        Approach {
            start,
            edge,
            landing: self
                .to
                .nearest_point(level, wanted_landing, gap.landing_tick, LANDING_INSET),
            start_tick: tick.saturating_sub(run_up_ticks),
            takeoff_tick: tick,
        }
    }
}
