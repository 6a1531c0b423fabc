//! The function that the solver minimises: how far a feel's measured jump is from the targets.

use super::target::Target;
use super::variables::{SearchSpace, Variable};
use crate::jump_curve::{JumpCurve, JumpMetrics, MAX_JUMP_TICKS, Press};
use apsis_sim::{Feel, TICK, TICKS_PER_SECOND};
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
    pub space: SearchSpace<'a>,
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
        space: SearchSpace<'a>,
        start: &Feel,
        budget_ticks: u32,
    ) -> Self {
        let air_seconds =
            largest_wanted(targets, Target::RiseTime) + largest_wanted(targets, Target::FallTime);
        let max_trial_ticks = BASE_TRIAL_TICKS + TRIAL_TIME_FACTOR * TICKS_PER_SECOND * air_seconds;
        Self {
            targets,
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

    /// The residual of each target, in tolerances, at index `target as usize`. `None` if the jump never lands.
    pub fn residuals(&mut self, feel: &Feel) -> Option<DVec4> {
        let curve = JumpCurve::measure_up_to(feel, Press::Held, self.max_trial_ticks);
        self.budget_ticks -= curve.heights.len() as i64 + TRIAL_OVERHEAD_TICKS;
        let mut measured = curve.metrics().ok()?;
        let mut smooth = smoothed(&curve, measured, feel.run.speed);
        let mut feel = feel.clone();
        if let Some(run_speed) = self.run_speed_for_distance(measured.air_time) {
            feel.run.speed = run_speed;
            measured.distance = run_speed * measured.air_time;
            smooth.distance = measured.distance;
        }

        let mut residuals = DVec4::ZERO;
        let mut largest_error = 0.0_f32;
        for &(target, wanted) in self.targets {
            let tolerance = target.tolerance(wanted);
            largest_error = largest_error.max(target.error(&measured, wanted) / tolerance);
            residuals[target as usize] = log_residual(target.of(&smooth), wanted, tolerance).into();
        }
        if largest_error < self.best_error {
            self.best_error = largest_error;
            self.best_feel = feel;
        }
        Some(residuals)
    }

    /// Where the run speed is free, it alone meets a distance, with no search.
    fn run_speed_for_distance(&self, air_time: f32) -> Option<f32> {
        if !self.space.is_free(Variable::RunSpeed) {
            return None;
        }
        let (_, distance) = self
            .targets
            .iter()
            .find(|(target, _)| *target == Target::Distance)?;
        Some(
            self.space
                .bounds(Variable::RunSpeed)
                .clamp(distance / air_time),
        )
    }

    /// The best feel, with what was changed rounded to four significant figures if that costs next to nothing.
    pub fn into_rounded_best(self, original: &Feel) -> Feel {
        let mut original = original.clone();
        let mut rounded = self.best_feel.clone();
        for variable in Variable::ALL {
            let value = variable.value_mut(&mut rounded);
            if value != variable.value_mut(&mut original) {
                *value = format!("{value:.3e}").parse().unwrap_or(*value);
            }
        }
        let curve = JumpCurve::measure_up_to(&rounded, Press::Held, self.max_trial_ticks);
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
fn smoothed(curve: &JumpCurve, measured: JumpMetrics, run_speed: f32) -> JumpMetrics {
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
        distance: run_speed * air_ticks * TICK,
        ..measured
    }
}

/// Near `wanted` it is the error in tolerances. Far off it grows as a logarithm, as the variables' steps do.
fn log_residual(value: f32, wanted: f32, tolerance: f32) -> f32 {
    let floor = tolerance * LOG_FLOOR_TOLERANCES;
    (value.max(floor) / wanted.max(floor)).ln() * wanted.max(tolerance) / tolerance
}
