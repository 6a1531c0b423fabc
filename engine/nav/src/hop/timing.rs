//! Picks the moments at which to try a hop whose ends move.

use super::effort::Effort;
use super::gap::{Gap, Moment};
use crate::box_tree::distance_between;
use crate::navigator::{Navigator, Place};

/// A motion is sampled about this many ticks apart, within these counts.
const SAMPLE_SPACING: u32 = 15;
const MIN_SAMPLES: u32 = 16;
const MAX_SAMPLES: u32 = 160;
/// Motions of different periods are sampled over this many of the longer, since they line up differently each time.
const MIXED_PERIOD_CYCLES: u32 = 3;
/// The longest wait for a platform: half an hour.
pub(crate) const MAX_WAIT_TICKS: u32 = 108_000;
/// A moment is good enough with this share of a jump to spare, or within these metres of the best.
const EASY_SHARE: f32 = 0.35;
const NEARLY_BEST: f32 = 0.3;
/// A drop makes a gap easier, up to these metres.
const MAX_HELPFUL_DROP: f32 = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Preference {
    Easiest,
    /// So that a route neither waits long nor only just makes it.
    SoonestGood,
}

impl Navigator {
    /// The ticks after which two places lie as they did, or have lain every way. Zero if both stand still.
    pub(crate) fn cycle_ticks(&self, from: Place, to: Place) -> u32 {
        let [first, second] =
            [from, to].map(|place| self.anchor_of(place).period_ticks(&self.level));
        let cycles = if first != second && first > 0 && second > 0 {
            MIXED_PERIOD_CYCLES
        } else {
            1
        };
        first.max(second).saturating_mul(cycles)
    }

    /// The shortest gap at some moments through the places' motion, and its tick.
    pub(crate) fn closest_gap(&self, from: Place, to: Place, samples: u32) -> (Gap, u32) {
        let [first, second] =
            [from, to].map(|place| self.anchor_of(place).period_ticks(&self.level));
        let period = first.max(second);
        let gap_at = |tick: u32| {
            (
                self.gap_between(
                    from,
                    to,
                    Moment {
                        takeoff: tick,
                        landing: tick,
                    },
                ),
                tick,
            )
        };
        let mut closest = gap_at(0);
        for sample in 1..if period > 0 { samples } else { 1 } {
            let (gap, tick) = gap_at(period / samples * sample);
            if gap.near.distance(gap.far) < closest.0.near.distance(closest.0.far) {
                closest = (gap, tick);
            }
        }
        closest
    }

    /// Whether something lies across every short way from a region to a place. Terrain is not looked at.
    pub(crate) fn is_blocked(&self, from: usize, to: Place) -> bool {
        const SAMPLES: u32 = 8;
        let is_terrain = |region: usize| self.mesh.regions[region].planet().is_some();
        if is_terrain(from) && to.region().is_some_and(is_terrain) {
            return false;
        }
        let (gap, tick) = self.closest_gap(Place::Region(from), to, SAMPLES);
        // The two are back to back, as a ceiling's underside and its top are.
        if gap.rise < 0.0 && to.region().is_some() && self.turns_over(gap) {
            return true;
        }
        let crossings = self.crossings(
            from,
            to,
            Moment {
                takeoff: tick,
                landing: tick,
            },
            1,
            Effort::Quick,
        );
        !crossings.iter().any(|crossing| crossing.is_open)
    }

    /// For a take-off at a tick, with the air time of a level running jump.
    pub(crate) fn moment_at(&self, takeoff: u32) -> Moment {
        Moment {
            takeoff,
            landing: takeoff
                + self
                    .repertoire
                    .running_jump()
                    .arc
                    .falling_past(0.0)
                    .ticks
                    .min(600),
        }
    }

    /// The ticks after which two motions are as they were: the least common multiple of their periods.
    fn common_period(&self, from: Place, to: Place) -> u32 {
        let [first, second] =
            [from, to].map(|place| self.anchor_of(place).period_ticks(&self.level).max(1));
        let mut multiples = (1..=MAX_WAIT_TICKS / first).map(|count| count * first);
        multiples
            .find(|ticks| ticks % second == 0)
            .unwrap_or(u32::MAX)
    }

    /// The most metres that a running jump could have to spare, by all the space that the two places ever take.
    fn spare_at_best(&self, from: Place, to: Place) -> f32 {
        let distance = distance_between(&self.bounds_of(from), &self.bounds_of(to));
        self.repertoire.running_jump().spare(distance, 0.0)
    }

    /// The metres that a running jump has to spare, for a take-off at each tick.
    fn spares_at(
        &self,
        from: Place,
        to: Place,
        ticks: impl Iterator<Item = u32>,
    ) -> Vec<(f32, Moment)> {
        let jump = self.repertoire.running_jump();
        let mut spares = Vec::new();
        for moment in ticks.map(|tick| self.moment_at(tick)) {
            let gap = self.gap_between(from, to, moment);
            let mut spare = jump.spare(gap.across.length(), gap.rise.max(-MAX_HELPFUL_DROP));
            // A lift that is right overhead, or underfoot, has to be gone round.
            if gap.across.length() < 0.01 && gap.rise.abs() > self.feel.body.full_height() {
                spare -= 1.0;
            }
            spares.push((spare, moment));
        }
        spares
    }

    /// Metres that a floor's own speed at the take-off adds to a jump from it.
    fn throw_toward(&self, from: Place, to: Place, moment: Moment) -> f32 {
        let gap = self.gap_between(from, to, moment);
        let next =
            self.anchor_of(from)
                .carry(&self.level, gap.near, moment.takeoff, moment.takeoff + 1);
        (next - gap.near).dot(gap.across.normalize_or_zero())
            * (moment.landing - moment.takeoff) as f32
    }

    /// Up to `count` moments from `earliest_tick` on, in the order to try them.
    pub(super) fn moments(
        &self,
        from: Place,
        to: Place,
        earliest_tick: u32,
        preference: Preference,
        count: usize,
    ) -> Vec<Moment> {
        let span = self.cycle_ticks(from, to).min(MAX_WAIT_TICKS);
        if span == 0 {
            return vec![self.moment_at(earliest_tick)];
        }
        let jump = self.repertoire.running_jump();
        let samples = (span / SAMPLE_SPACING).clamp(MIN_SAMPLES, MAX_SAMPLES);
        let ticks = (0..samples).map(|sample| earliest_tick + span * sample / samples);
        let mut ranked = self.spares_at(from, to, ticks);
        let best_of = |ranked: &[(f32, Moment)]| {
            ranked
                .iter()
                .map(|(spare, _)| *spare)
                .fold(f32::MIN, f32::max)
        };
        // Two motions that are nearly in step may take many cycles to come together.
        if count > 1 && best_of(&ranked) < self.spare_at_best(from, to).min(0.0) - NEARLY_BEST {
            let ticks = earliest_tick + span
                ..earliest_tick + self.common_period(from, to).min(MAX_WAIT_TICKS);
            ranked.extend(self.spares_at(from, to, ticks.step_by(SAMPLE_SPACING as usize)));
        }
        let best = best_of(&ranked);
        let good = match preference {
            Preference::Easiest => best,
            Preference::SoonestGood => (best - NEARLY_BEST).min(EASY_SHARE * jump.spare(0.0, 0.0)),
        };
        let first = ranked
            .iter()
            .find(|(spare, _)| *spare >= good)
            .map(|(_, moment)| *moment);
        ranked.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        // The rest are spread out, since neighbours fail alike.
        let mut moments = Vec::from_iter(first);
        // A gap that is always too wide may be crossed with the speed of a platform that has yet to stop.
        if best < 0.0 && count > 1 {
            let thrown =
                |(spare, moment): &(f32, Moment)| spare + self.throw_toward(from, to, *moment);
            let furthest = ranked.iter().max_by(|a, b| thrown(a).total_cmp(&thrown(b)));
            moments.extend(
                furthest
                    .map(|(_, moment)| *moment)
                    .filter(|moment| Some(*moment) != first),
            );
        }
        for (_, moment) in ranked {
            let is_distinct = moments
                .iter()
                .all(|other| other.takeoff.abs_diff(moment.takeoff) > span / MIN_SAMPLES);
            if moments.len() < count && is_distinct {
                moments.push(moment);
            }
        }
        moments
    }
}
