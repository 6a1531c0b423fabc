//! How a hop's two platforms lie at moments through their motion, and a quick test of whether a jump could span that.

use super::problem::Hop;
use crate::jump_policy::{ExtraMoves, JumpPolicy};
use apsis_movement::seconds;
use glam::Vec3;

/// How many moments in the platforms' motion are measured.
const TIME_SAMPLES: u32 = 48;
/// Motions of different periods are sampled over this many of the longer, since they line up differently each time.
const MIXED_PERIOD_CYCLES: u32 = 3;
/// The longest wait for a platform: two minutes.
const MAX_WAIT_TICKS: u32 = 7200;
/// Platforms that are within these metres horizontally lie one over the other.
const OVERLAP_DISTANCE: f32 = 0.05;
/// A drop makes a gap easier, up to these metres.
const MAX_HELPFUL_DROP: f32 = 2.0;

/// Between planets a jump has to rise this fraction of the way, less the body's height and
/// [`PLANET_HANDOVER_SLACK`] metres, since the other planet's gravity takes over near the middle.
const PLANET_HANDOVER_FRACTION: f32 = 0.4;
const PLANET_HANDOVER_SLACK: f32 = 2.0;
/// Ticks beyond coyote time for which a body may still be able to jump.
const LATE_JUMP_TICKS: u32 = 2;
/// The distance that the target moves during a flight, divided by this, is allowed as help.
const TARGET_MOTION_DIVISOR: f32 = 3.0;
/// An arc's distance is stretched by this before a gap is ruled out.
const ARC_DISTANCE_FACTOR: f32 = 1.05;

/// The shortest line between the platforms, for a jump at one moment.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub takeoff_tick: u32,
    /// An estimate.
    pub landing_tick: u32,
    pub takeoff: Vec3,
    pub landing: Vec3,
    /// The offset from the take-off to the landing, along the ground.
    pub horizontal: Vec3,
    /// Metres by which the landing is the higher.
    pub rise: f32,
    /// One platform lies over the other.
    pub is_vertical: bool,
}

impl Gap {
    /// Lower is easier.
    pub fn cost(&self) -> f32 {
        self.horizontal.length() + self.rise.max(-MAX_HELPFUL_DROP)
    }
}

impl Hop<'_> {
    /// The gap at moments through the platforms' motion. The first is one run-up after `earliest_tick`.
    pub(super) fn sample_gaps(&self, earliest_tick: u32, air_ticks: u32) -> Vec<Gap> {
        let from_period = self.from.period_ticks(self.level);
        let to_period = self.to.period_ticks(self.level);
        let are_mixed = from_period != to_period && from_period > 0 && to_period > 0;
        let cycles = if are_mixed { MIXED_PERIOD_CYCLES } else { 1 };
        let span = from_period
            .max(to_period)
            .saturating_mul(cycles)
            .min(MAX_WAIT_TICKS);
        let first_tick = earliest_tick + self.ticks_to_run(self.run_up_length());
        let samples = if span == 0 { 1 } else { TIME_SAMPLES };
        (0..samples)
            .map(|sample| self.gap_at(first_tick + span * sample / TIME_SAMPLES, air_ticks))
            .collect()
    }

    fn gap_at(&self, takeoff_tick: u32, air_ticks: u32) -> Gap {
        let level = self.level;
        let landing_tick = takeoff_tick + air_ticks;
        let [takeoff, landing] =
            self.from
                .closest_points(self.to, level, takeoff_tick, landing_tick);
        let takeoff = takeoff.position_at(level, takeoff_tick);
        let landing = landing.position_at(level, landing_tick);
        let gravity = level.gravity_at(takeoff);
        let horizontal = gravity.horizontal_offset(takeoff, landing);
        Gap {
            takeoff_tick,
            landing_tick,
            takeoff,
            landing,
            horizontal,
            rise: gravity.height_above(landing, takeoff),
            is_vertical: horizontal.length() < OVERLAP_DISTANCE
                || self.from.is_planet()
                || self.to.is_planet(),
        }
    }

    /// False only where even a jump in open air falls short.
    pub(super) fn might_cross(&self, gap: &Gap, moves: ExtraMoves) -> bool {
        let feel = self.feel;
        if self.changes_gravity(gap.takeoff, gap.landing) {
            let is_between_planets = self.from.is_planet() && self.to.is_planet();
            return !is_between_planets || self.might_reach_other_planet(gap, moves);
        }
        let air_ticks = gap.landing_tick - gap.takeoff_tick;
        let tolerance = self.landing_tolerance(air_ticks);
        let policy = JumpPolicy::fully_held(moves, gap.rise - tolerance.vertical);
        let Some(landing) = policy.open_air_landing(feel) else {
            return false;
        };
        let late_seconds = feel.assist.coyote_time + seconds(LATE_JUMP_TICKS);
        let past_edge = feel.body.radius + feel.run.speed.max(feel.dash.speed) * late_seconds;
        let target_motion =
            self.to.top_speed(self.level) * seconds(air_ticks) / TARGET_MOTION_DIVISOR;
        let slack = tolerance.horizontal + past_edge + target_motion;
        landing.distance * ARC_DISTANCE_FACTOR + slack >= gap.horizontal.length()
    }

    fn might_reach_other_planet(&self, gap: &Gap, moves: ExtraMoves) -> bool {
        let rise = PLANET_HANDOVER_FRACTION * gap.takeoff.distance(gap.landing)
            - self.feel.body.full_height()
            - PLANET_HANDOVER_SLACK;
        JumpPolicy::fully_held(moves, rise)
            .open_air_landing(self.feel)
            .is_some()
    }
}
