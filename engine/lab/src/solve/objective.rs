//! The function that the solver minimises: how far a feel's measured jump is from the targets.

use super::target::Target;
use super::variables::{RUN_SPEED_KEY, SearchSpace};
use crate::jump_curve::{JumpCurve, JumpMetrics, MAX_JUMP_TICKS};
use apsis_sim::{Feel, PLAIN_JUMP, Routine, TICK, TICKS_PER_SECOND, Travel};
use glam::DVec4;

/// A trial jump is given up after these ticks, plus [`TRIAL_TIME_FACTOR`] times the wanted time in the air.
const BASE_TRIAL_TICKS: f32 = 1800.0;
const TRIAL_TIME_FACTOR: f32 = 4.0;
/// What setting up a trial costs, in ticks of the budget.
const TRIAL_OVERHEAD_TICKS: i64 = 10;
/// Values are raised to this fraction of their tolerance before a logarithm is taken.
const LOG_FLOOR_TOLERANCES: f32 = 0.1;
/// Rounding the answer may add this many tolerances to its error, if that does not turn a hit into a miss.
const ROUNDING_ALLOWANCE: f32 = 0.1;

/// Measures feels against the targets within a budget, and remembers the best.
pub(super) struct Objective<'a> {
    targets: &'a [(Target, f32)],
    pub routine: &'a Routine,
    pub space: &'a SearchSpace,
    /// The ticks that may still be simulated.
    budget_ticks: i64,
    max_trial_ticks: u32,
    best_feel: Feel,
    /// The best feel's largest error, in tolerances. At 1 or less it meets every target.
    best_error: f32,
}

impl<'a> Objective<'a> {
    pub fn new(
        targets: &'a [(Target, f32)],
        routine: &'a Routine,
        space: &'a SearchSpace,
        start: &Feel,
        budget_ticks: u32,
    ) -> Self {
        let air_seconds = largest_wanted(targets, Target::RiseTime)
            + largest_wanted(targets, Target::FallTime)
            + largest_wanted(targets, Target::Time);
        let max_trial_ticks = BASE_TRIAL_TICKS + TRIAL_TIME_FACTOR * TICKS_PER_SECOND * air_seconds;
        Self {
            targets,
            routine,
            space,
            budget_ticks: budget_ticks.into(),
            max_trial_ticks: max_trial_ticks.min(MAX_JUMP_TICKS as f32) as u32,
            best_feel: start.clone(),
            best_error: f32::MAX,
        }
    }

    pub fn is_out_of_budget(&self) -> bool {
        self.budget_ticks < 0
    }

    pub fn is_finished(&self) -> bool {
        self.best_error <= 1.0 || self.is_out_of_budget()
    }

    /// The residual of each target, in tolerances, for the first four. `None` if the move cannot be measured.
    pub fn residuals(&mut self, feel: &Feel) -> Option<DVec4> {
        let (curve, ticks) = JumpCurve::of_move_up_to(feel, self.routine, self.max_trial_ticks);
        self.budget_ticks -= ticks as i64 + TRIAL_OVERHEAD_TICKS;
        let mut measured = curve.metrics().ok()?;
        let mut smooth = if self.routine.travel == Travel::Arc {
            smoothed(&curve, measured)
        } else {
            measured
        };
        let mut feel = feel.clone();
        let distance = self
            .targets
            .iter()
            .find(|(target, _)| *target == Target::Distance);
        if let Some((_, distance)) = distance
            && self.sets_run_speed(&feel)
            && let Some(run_speed) = self.space.variable(RUN_SPEED_KEY)
        {
            run_speed.set(&mut feel, distance / measured.air_time);
            measured.distance = feel.run.speed * measured.air_time;
            smooth.distance = measured.distance;
        }

        let mut residuals = DVec4::ZERO;
        let mut largest_error = 0.0_f32;
        for (index, &(target, wanted)) in self.targets.iter().enumerate() {
            let tolerance = target.tolerance(wanted);
            largest_error = largest_error.max(target.error(&measured, wanted) / tolerance);
            if let Some(residual) = residuals.as_mut().get_mut(index) {
                *residual = log_residual(target.of(&smooth), wanted, tolerance).into();
            }
        }
        if largest_error < self.best_error {
            self.best_error = largest_error;
            self.best_feel = feel;
        }
        Some(residuals)
    }

    /// The plain jump's distance is the run speed times its time, so that speed meets it with no search.
    pub fn sets_run_speed(&self, feel: &Feel) -> bool {
        let asks_for_speed = self
            .targets
            .iter()
            .any(|(target, _)| *target == Target::TopSpeed);
        self.routine.name == PLAIN_JUMP && !feel.running_jump.enabled && !asks_for_speed
    }

    /// The best feel, with what was changed rounded to four significant figures if that costs next to nothing.
    pub fn into_rounded_best(self, original: &Feel) -> Feel {
        let mut rounded = self.best_feel.clone();
        for variable in &self.space.variables {
            let value = variable.get(&rounded);
            if value != variable.get(original) {
                variable.set(
                    &mut rounded,
                    format!("{value:.3e}").parse().unwrap_or(value),
                );
            }
        }
        let (curve, _) = JumpCurve::of_move_up_to(&rounded, self.routine, self.max_trial_ticks);
        let Ok(figures) = curve.metrics() else {
            return self.best_feel;
        };
        let allowed_error = (self.best_error + ROUNDING_ALLOWANCE).min(self.best_error.max(1.0));
        let is_as_good = self.targets.iter().all(|&(target, wanted)| {
            target.error(&figures, wanted) <= target.tolerance(wanted) * allowed_error
        });
        if is_as_good { rounded } else { self.best_feel }
    }
}

/// Zero if that target is not asked for.
fn largest_wanted(targets: &[(Target, f32)], target: Target) -> f32 {
    let matching = targets.iter().filter(|(asked, _)| *asked == target);
    matching.map(|(_, wanted)| *wanted).fold(0.0, f32::max)
}

/// Measured times are whole ticks, and so have no gradient. This interpolates the apex and the landing between ticks.
fn smoothed(curve: &JumpCurve, measured: JumpMetrics) -> JumpMetrics {
    let apex = curve.apex_tick();
    let landing = curve.heights.len() - 1;
    let speed_before = curve.speeds[apex];
    let speed_after = curve.speeds[(apex + 1).min(landing)];
    let apex_fraction = speed_before / (speed_before - speed_after).max(1e-6);
    let last_fall = -curve.speeds[landing] * TICK;
    let landing_fraction = curve.heights[landing - 1] / last_fall.max(1e-6);
    // Taking off half a tick centres each on its measured value.
    let rise_ticks = apex as f32 + apex_fraction.clamp(0.0, 1.0) - 0.5;
    let air_ticks = landing as f32 - 0.5 + landing_fraction.clamp(0.0, 1.0);
    JumpMetrics {
        rise_time: rise_ticks * TICK,
        fall_time: (air_ticks - rise_ticks) * TICK,
        air_time: air_ticks * TICK,
        distance: measured.distance * air_ticks / landing as f32,
        ..measured
    }
}

/// Near `wanted` it is the error in tolerances. Far off it grows as a logarithm, as the variables' steps do.
fn log_residual(value: f32, wanted: f32, tolerance: f32) -> f32 {
    let floor = tolerance * LOG_FLOOR_TOLERANCES;
    (value.max(floor) / wanted.max(floor)).ln() * wanted.max(tolerance) / tolerance
}
