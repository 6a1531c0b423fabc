//! Finds parameters that give a wanted jump.
//!
//! It takes Gauss-Newton steps on the real controller's curve, each the smallest that would do, so
//! the answer stays near where it began. Only if that fails does it change the pulse count, then the
//! momentum, and then start again from further off.

use crate::{Curve, Figures, Press};
use apsis_params::find;
use apsis_sim::{Feel, TICK, TICKS_PER_SECOND};
use glam::{DMat4, DVec4};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Height,
    RiseTime,
    FallTime,
    Distance,
}

impl Target {
    pub const ALL: [Self; 4] = [Self::Height, Self::RiseTime, Self::FallTime, Self::Distance];

    pub fn key(self) -> &'static str {
        ["height", "rise_time", "fall_time", "distance"][self as usize]
    }

    pub fn unit(self) -> &'static str {
        ["m", "s", "s", "m"][self as usize]
    }

    pub fn of(self, figures: &Figures) -> f32 {
        [
            figures.height,
            figures.rise_time,
            figures.fall_time,
            figures.distance,
        ][self as usize]
    }

    /// One tick of a time, and a hundredth of a length.
    fn tolerance(self, wanted: f32) -> f32 {
        if self.unit() == "s" {
            TICK * 1.001
        } else {
            (0.01 * wanted).max(1e-5)
        }
    }
}

/// What the solver may change, in the order of its knobs. The pulse count is stepped apart.
pub const SOLVER_KEYS: [&str; 8] = [
    "gravity",
    "jump.pulse",
    "jump.decay",
    "jump.fall_multiplier",
    "jump.max_fall_speed",
    "run.speed",
    "jump.momentum",
    "jump.pulse_count",
];
const KNOBS: usize = 7;
const SPEED: usize = 5;
const MOMENTUM: usize = 6;
const COUNT: usize = 7;
/// The most ticks that are spent on holding the figures that were not asked for.
const HOLDING_EFFORT: u32 = 250_000;
/// How willingly each knob moves.
const LOOSENESS: [f64; KNOBS] = [1.0, 1.0, 0.3, 1.0, 0.5, 1.0, 0.3];

#[derive(Clone, Debug, Default)]
pub struct Wish {
    pub targets: Vec<(Target, f32)>,
    /// Keys of the feel to leave alone.
    pub locked: BTreeSet<String>,
    /// The figures that the answer before this one met. They are held in place of measured ones, so that a run of
    /// wishes does not drift.
    pub standing: BTreeMap<Target, f32>,
}

#[derive(Clone, Debug)]
pub struct Answer {
    /// It meets the targets, or comes nearest.
    pub feel: Feel,
    /// Each target that it misses, in a sentence.
    pub misses: Vec<String>,
    /// The targets, and the other figures if those were held.
    pub standing: BTreeMap<Target, f32>,
}

struct Search<'a> {
    wish: &'a Wish,
    /// The ticks that may still be simulated.
    effort: i64,
    patience: u32,
    limits: [(f32, f32); 8],
    /// The feel that is least wrong so far, and its worst miss in tolerances.
    best: (f32, Feel),
}

fn knobs(feel: &mut Feel) -> [&mut f32; KNOBS] {
    let jump = &mut feel.jump;
    [
        &mut feel.gravity,
        &mut jump.pulse,
        &mut jump.decay,
        &mut jump.fall_multiplier,
        &mut jump.max_fall_speed,
        &mut feel.run.speed,
        &mut jump.momentum,
    ]
}

impl Wish {
    /// The rest of the curve stays as it is, if it can. `effort` is about how many ticks a search may simulate.
    pub fn solve(&self, feel: &Feel, effort: u32) -> Answer {
        let mut whole_curve = BTreeMap::new();
        if let Ok(figures) = Curve::measure(feel, Press::Held).figures() {
            whole_curve.extend(
                [Target::Height, Target::RiseTime, Target::FallTime]
                    .map(|one| (one, one.of(&figures))),
            );
        }
        whole_curve.extend(&self.standing);
        whole_curve.extend(self.targets.iter().copied());
        let holding = Self {
            targets: whole_curve.into_iter().collect(),
            ..self.clone()
        };
        let answer = holding.search(feel, effort.min(HOLDING_EFFORT));
        if answer.misses.is_empty() {
            answer
        } else {
            self.search(feel, effort)
        }
    }

    fn search(&self, feel: &Feel, effort: u32) -> Answer {
        let asked = |target: Target| {
            self.targets
                .iter()
                .filter(|(own, _)| *own == target)
                .map(|(_, value)| *value)
                .fold(0.0, f32::max)
        };
        let patience = (1800.0
            + 4.0 * TICKS_PER_SECOND * (asked(Target::RiseTime) + asked(Target::FallTime)))
        .min(36_000.0) as u32;
        let limits = SOLVER_KEYS.map(|key| {
            find(&mut feel.clone(), key).map_or((0.0, 0.0), |field| {
                (
                    *field.spec.limits.start() as f32,
                    *field.spec.limits.end() as f32,
                )
            })
        });
        let mut search = Search {
            wish: self,
            effort: effort.into(),
            patience,
            limits,
            best: (f32::MAX, feel.clone()),
        };
        search.run(feel);
        let feel = search.tidied(feel);
        let figures = Curve::measure(&feel, Press::Held).figures();
        let miss = |&(target, wanted): &(Target, f32)| {
            let key = target.key();
            let unit = target.unit();
            match figures.map(|figures| target.of(&figures)) {
                Ok(got) if (got - wanted).abs() <= target.tolerance(wanted) => None,
                Ok(got) => Some(format!(
                    "{key} cannot be {wanted} {unit}; the nearest is {got:.3} {unit}"
                )),
                Err(_) => Some(format!(
                    "{key} cannot be {wanted} {unit}; with these locks the jump never lands"
                )),
            }
        };
        Answer {
            misses: self.targets.iter().filter_map(miss).collect(),
            standing: self.targets.iter().copied().collect(),
            feel,
        }
    }

    fn is_free(&self, knob: usize) -> bool {
        !self.locked.contains(SOLVER_KEYS[knob])
    }
}

impl Search<'_> {
    fn is_done(&self) -> bool {
        self.best.0 <= 1.0 || self.effort < 0
    }

    fn run(&mut self, feel: &Feel) {
        self.descend(feel.clone(), false);
        let own = feel.jump.pulse_count as f32;
        let counts = [1.5, 0.67, 2.5, 0.4, 6.0, 0.15, 20.0, 0.0]
            .map(|factor| (own * factor).round().clamp(1.0, self.limits[COUNT].1) as u32);
        let with_count = |count: u32| {
            let mut other = feel.clone();
            other.jump.pulse_count = count;
            other
        };
        let starts: Vec<_> = [feel.clone()]
            .into_iter()
            .chain(
                counts
                    .into_iter()
                    .filter(|_| self.wish.is_free(COUNT))
                    .map(with_count),
            )
            .collect();
        for (start, with_momentum) in starts[1..]
            .iter()
            .map(|start| (start, false))
            .chain(starts.iter().map(|start| (start, true)))
        {
            if !self.is_done() {
                self.descend(start.clone(), with_momentum);
            }
        }
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..200 {
            if self.is_done() {
                break;
            }
            let mut start = starts[round % starts.len()].clone();
            let spans = [
                (3.0, 150.0),
                (1.0, 20.0),
                (0.6, 1.0),
                (0.6, 3.0),
                (10.0, 100.0),
                (3.0, 10.0),
                (0.7, 1.3),
            ];
            for (knob, (low, high)) in spans
                .into_iter()
                .enumerate()
                .filter(|(knob, _)| self.wish.is_free(*knob) && *knob != SPEED)
            {
                *knobs(&mut start)[knob] =
                    (low * f32::powf(high / low, random.f32())).min(self.limits[knob].1);
            }
            self.descend(start, true);
        }
    }

    /// Turns a knob by a step on a scale that suits it: a factor, or for a share, a factor of what it lacks of 1.
    fn turned(&self, feel: &Feel, steps: [f64; KNOBS]) -> Feel {
        let mut feel = feel.clone();
        for ((value, (low, high)), step) in knobs(&mut feel)
            .into_iter()
            .zip(self.limits)
            .zip(steps)
            .filter(|(_, step)| *step != 0.0)
        {
            let factor = step.exp() as f32;
            *value = if high == 1.0 {
                1.02 - (1.02 - *value) / factor
            } else {
                value.max(1e-3) * factor
            }
            .clamp(low, high);
        }
        feel
    }

    /// How far off each target a feel is, in tolerances, with the ticks smoothed out. It also notes the best feel.
    fn errors(&mut self, feel: &Feel) -> Option<DVec4> {
        let curve = Curve::measure_for(feel, Press::Held, self.patience);
        self.effort -= curve.heights.len() as i64 + 10;
        let mut figures = curve.figures().ok()?;
        let top = curve.top();
        let end = curve.heights.len() - 1;
        let before = curve.speeds[top];
        let after = curve.speeds[(top + 1).min(end)];
        let rise = top as f32 + (before / (before - after).max(1e-6)).clamp(0.0, 1.0) - 0.5;
        let air = end as f32 - 0.5
            + (curve.heights[end - 1] / (-curve.speeds[end] * TICK).max(1e-6)).clamp(0.0, 1.0);

        // A distance is met exactly by the run speed alone, where that is free.
        let mut feel = feel.clone();
        let mut smooth = Figures {
            rise_time: rise * TICK,
            fall_time: (air - rise) * TICK,
            ..figures
        };
        if let Some((_, distance)) = self
            .wish
            .targets
            .iter()
            .find(|(target, _)| *target == Target::Distance)
            .filter(|_| self.wish.is_free(SPEED))
        {
            feel.run.speed =
                (distance / figures.air_time).clamp(self.limits[SPEED].0, self.limits[SPEED].1);
            figures.distance = feel.run.speed * figures.air_time;
            smooth.distance = figures.distance;
        } else {
            smooth.distance = feel.run.speed * air * TICK;
        }
        let mut errors = DVec4::ZERO;
        let mut worst = 0.0_f32;
        for &(target, wanted) in &self.wish.targets {
            let tolerance = target.tolerance(wanted);
            worst = worst.max((target.of(&figures) - wanted).abs() / tolerance);
            let floor = tolerance * 0.1;
            errors[target as usize] = f64::from(
                (target.of(&smooth).max(floor) / wanted.max(floor)).ln() * wanted.max(tolerance)
                    / tolerance,
            );
        }
        if worst < self.best.0 {
            self.best = (worst, feel);
        }
        Some(errors)
    }

    fn descend(&mut self, mut feel: Feel, with_momentum: bool) -> Option<()> {
        let mut errors = self.errors(&feel)?;
        for _ in 0..30 {
            if errors.length() < 0.02 || self.effort < 0 {
                break;
            }
            let mut slopes = [DVec4::ZERO; KNOBS];
            for knob in (0..KNOBS).filter(|knob| {
                self.wish.is_free(*knob) && *knob != SPEED && (with_momentum || *knob != MOMENTUM)
            }) {
                let [less, more] = [-0.02, 0.02].map(|step| {
                    let turned = self.turned(
                        &feel,
                        std::array::from_fn(|own| if own == knob { step } else { 0.0 }),
                    );
                    self.errors(&turned).unwrap_or(errors)
                });
                slopes[knob] = (more - less) / 0.04;
            }
            let outer = |(slope, looseness): (&DVec4, f64)| {
                DMat4::from_cols_array_2d(
                    &slope
                        .to_array()
                        .map(|part| (*slope * part * looseness).to_array()),
                )
            };
            let normal: DMat4 = slopes.iter().zip(LOOSENESS).map(outer).sum();
            let tries = [(1e-3, 1.0), (1.0, 0.5), (30.0, 0.3), (1e3, 0.1)]
                .into_iter()
                .find_map(|(damping, share)| {
                    let pull = (normal + DMat4::IDENTITY * damping).inverse() * -errors;
                    let steps: [f64; KNOBS] =
                        std::array::from_fn(|knob| LOOSENESS[knob] * slopes[knob].dot(pull));
                    let longest = steps
                        .iter()
                        .fold(1.0, |longest, step| step.abs().max(longest));
                    let next = self.turned(&feel, steps.map(|step| step * share / longest));
                    self.errors(&next)
                        .filter(|after| after.length() < errors.length() * 0.999)
                        .map(|after| (next, after))
                });
            (feel, errors) = tries?;
        }
        Some(())
    }

    /// The best feel, with what was changed rounded to four figures if that costs nothing.
    fn tidied(&mut self, original: &Feel) -> Feel {
        let (worst, best) = self.best.clone();
        let mut rounded = best.clone();
        let mut original = original.clone();
        for (new, _) in knobs(&mut rounded)
            .into_iter()
            .zip(knobs(&mut original))
            .filter(|(new, old)| new != old)
        {
            *new = format!("{new:.3e}").parse().unwrap_or(*new);
        }
        let figures = Curve::measure_for(&rounded, Press::Held, self.patience).figures();
        let holds = |figures: Figures| {
            self.wish.targets.iter().all(|&(target, wanted)| {
                (target.of(&figures) - wanted).abs()
                    <= target.tolerance(wanted) * (worst + 0.1).min(worst.max(1.0))
            })
        };
        if figures.is_ok_and(holds) {
            rounded
        } else {
            best
        }
    }
}
