//! The global search: runs the local one from starting points that are ever further from the user's feel.

use super::levenberg_marquardt::{Momentum, minimize};
use super::objective::Objective;
use super::variables::{MOMENTUM_KEY, SearchSpace};
use apsis_sim::Feel;
use fastrand::Rng;

/// The other pulse counts that are tried, as multiples of the feel's, the nearest first. No count is under 1.
const PULSE_COUNT_FACTORS: [f32; 8] = [1.5, 0.67, 2.5, 0.4, 6.0, 0.15, 20.0, 0.0];
const MAX_RANDOM_RESTARTS: usize = 200;
/// Fixed, so that one request always gets one answer.
const RESTART_SEED: u64 = 1;

/// Searches until the targets are met or the budget is spent. The objective keeps the best feel.
pub(super) fn search_with_restarts(objective: &mut Objective<'_>, feel: &Feel) {
    let starts = pulse_count_variants(objective.space, feel);
    for momentum in [Momentum::Fixed, Momentum::Free] {
        if momentum == Momentum::Free && objective.space.variable(MOMENTUM_KEY).is_none() {
            break;
        }
        for start in &starts {
            if objective.is_finished() {
                return;
            }
            minimize(objective, start.clone(), momentum);
        }
    }
    let mut random = Rng::with_seed(RESTART_SEED);
    for start in starts.iter().cycle().take(MAX_RANDOM_RESTARTS) {
        if objective.is_finished() {
            return;
        }
        let start = randomized(objective.space, start, &mut random);
        minimize(objective, start, Momentum::Free);
    }
}

/// The feel itself, and then copies with other pulse counts if the count is free.
fn pulse_count_variants(space: &SearchSpace, feel: &Feel) -> Vec<Feel> {
    let mut variants = vec![feel.clone()];
    if let Some(max_count) = space.max_pulse_count {
        for factor in PULSE_COUNT_FACTORS {
            let count = (feel.jump.pulse_count as f32 * factor).round();
            let mut variant = feel.clone();
            variant.jump.pulse_count = count.clamp(1.0, max_count) as u32;
            variants.push(variant);
        }
    }
    variants
}

/// Draws each free variable log-uniformly from its restart range.
fn randomized(space: &SearchSpace, feel: &Feel, random: &mut Rng) -> Feel {
    let mut feel = feel.clone();
    for variable in &space.variables {
        if let Some((min, max)) = variable.restart_range().map(|range| range.into_inner()) {
            variable.set(&mut feel, min * f32::powf(max / min, random.f32()));
        }
    }
    feel
}
