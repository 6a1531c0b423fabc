//! Where and when a hop might be made: a line to run along, and a spot to aim for.

use super::trip::way_between;
use super::{Hop, Spot};
use crate::{TICK, ticks};
use glam::{Quat, Vec3};

/// How far in from its edge a landing is aimed, where there is room.
const INSET: f32 = 1.0;
/// Metres to the side of the shortest line, to get round what stands in it.
const SIDESTEPS: [f32; 5] = [0.0, 1.5, -1.5, 4.0, -4.0];
/// How many moments in the motion of two platforms are looked at.
const MOMENTS: u32 = 48;
/// The longest wait for a platform: two minutes.
const LONGEST_WAIT: u32 = 7200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lane {
    pub start: Spot,
    /// Where the run-up ends.
    pub edge: Spot,
    pub aim: Spot,
    /// When the run-up begins, and about when it ends.
    pub ticks: [u32; 2],
}

/// How two patches lie at one moment.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    /// The tick of the take-off, and about that of the landing.
    pub ticks: [u32; 2],
    pub ends: [Vec3; 2],
    pub across: Vec3,
    pub rise: f32,
    /// One lies over the other.
    pub overlaps: bool,
}

impl Gap {
    pub fn cost(&self) -> f32 {
        self.across.length() + self.rise.max(-2.0)
    }
}

impl Hop<'_> {
    /// Metres that reach top speed and leave a choice of take-offs.
    fn run_up(&self) -> f32 {
        let run = &self.feel.run;
        (run.speed * (run.start_time / 2.0 + 0.35) + 0.5).min(200.0)
    }

    fn run_up_ticks(&self, length: f32) -> u32 {
        ticks(length / self.feel.run.speed.max(0.1) + self.feel.run.start_time / 2.0)
    }

    pub(super) fn gap(&self, tick: u32, air_ticks: u32) -> Gap {
        let ticks = [tick, tick + air_ticks];
        let [from, to] = self.from.facing(self.to, self.level, ticks);
        let ends @ [from, to] = [from.at(self.level, ticks[0]), to.at(self.level, ticks[1])];
        let planet = self.level.planet_pulling(from, None);
        let across = way_between(self.level, from, to, planet);
        let overlaps = across.length() < 0.05 || self.from.is_planet() || self.to.is_planet();
        Gap {
            ticks,
            ends,
            across,
            rise: self.level.height_above(to, from, planet),
            overlaps,
        }
    }

    pub(super) fn is_timed(&self) -> bool {
        self.from.period(self.level).max(self.to.period(self.level)) > 0
    }

    /// The gap at moments through the platforms' motion, the first a run-up after `tick`.
    pub(super) fn gaps_after(&self, tick: u32, air_ticks: u32) -> Vec<Gap> {
        let periods = [self.from, self.to].map(|patch| patch.period(self.level));
        // Two motions of different lengths need more than one lap to show their best.
        let laps = if periods[0] != periods[1] && !periods.contains(&0) {
            3
        } else {
            1
        };
        let span = periods[0]
            .max(periods[1])
            .saturating_mul(laps)
            .min(LONGEST_WAIT);
        let first = tick + self.run_up_ticks(self.run_up());
        let moments = if span == 0 { 1 } else { MOMENTS };
        (0..moments)
            .map(|moment| self.gap(first + span * moment / MOMENTS, air_ticks))
            .collect()
    }

    /// The plainest first.
    pub(super) fn lanes(&self, gap: &Gap) -> Vec<Lane> {
        let up = self.level.up(gap.ends[0]);
        let mut lanes: Vec<_> = if gap.overlaps {
            // Any side of the upper one may be the open one. Those that face the lower one's middle come first.
            let middle = self.from.ball(self.level, gap.ticks[0]).0;
            let inward =
                (self.to.ball(self.level, gap.ticks[1]).0 - middle).reject_from_normalized(up);
            let first = inward
                .try_normalize()
                .filter(|_| inward.length() > 0.1)
                .unwrap_or(up.any_orthonormal_vector());
            let turned = |eighths: u8| {
                Quat::from_axis_angle(up, f32::from(eighths) * std::f32::consts::FRAC_PI_4) * first
            };
            [0, 2, 6, 4, 1, 7, 3, 5]
                .map(|eighths| self.lane_past(gap, turned(eighths)))
                .into()
        } else {
            let direction = gap.across.normalize();
            let shifted = |side: f32| gap.ends.map(|end| end + direction.cross(up) * side);
            SIDESTEPS
                .map(|side| self.lane(gap, shifted(side), direction))
                .into()
        };
        let mut seen = Vec::new();
        lanes.retain(|lane| {
            !seen.contains(lane) && {
                seen.push(*lane);
                true
            }
        });
        lanes
    }

    fn lane(&self, gap: &Gap, [edge, landing]: [Vec3; 2], direction: Vec3) -> Lane {
        let level = self.level;
        let tick = gap.ticks[0];
        let edge = self.from.nearest(level, edge, tick, 0.0);
        let start = self.from.nearest(
            level,
            edge.at(level, tick) - direction * self.run_up(),
            tick,
            0.0,
        );
        let aim = self
            .to
            .nearest(level, landing + direction * 0.2, gap.ticks[1], INSET);
        let lead = self.run_up_ticks(start.at(level, tick).distance(edge.at(level, tick)));
        Lane {
            start,
            edge,
            aim,
            ticks: [tick.saturating_sub(lead), tick],
        }
    }

    /// A lane along `direction` that passes the rim of whichever patch lies over the other.
    fn lane_past(&self, gap: &Gap, direction: Vec3) -> Lane {
        let [from, to] = gap.ends;
        let clearance = self.feel.body.radius + 0.3 + self.feel.run.speed * 6.0 * TICK;
        let rim = |patch: &super::Patch, near: Vec3, way: Vec3, tick: u32| {
            let beyond = near
                + way
                    * if patch.is_planet() {
                        0.0
                    } else {
                        2.0 * patch.ball(self.level, tick).1
                    };
            patch
                .nearest(self.level, beyond, tick, 0.0)
                .at(self.level, tick)
        };
        if self.from.is_planet() && (self.to.is_planet() || self.to.is_goal()) {
            self.lane(gap, gap.ends, direction)
        } else if gap.rise > 0.0 && !self.to.is_planet() || self.from.is_planet() {
            let rim = rim(self.to, to, -direction, gap.ticks[1]);
            self.lane(gap, [rim - direction * clearance, rim], direction)
        } else {
            let rim = rim(self.from, from, direction, gap.ticks[0]);
            self.lane(gap, [rim, rim + direction * 2.0 * clearance], direction)
        }
    }
}
