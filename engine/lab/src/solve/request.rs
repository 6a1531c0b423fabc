//! What the solver is asked for, and what it answers.

use super::objective::Objective;
use super::restarts::search_with_restarts;
use super::target::Target;
use super::variables::SearchSpace;
use crate::jump_curve::{JumpCurve, JumpMetrics, NeverLands, Press};
use apsis_sim::Feel;
use std::collections::{BTreeMap, BTreeSet};

/// The measurements that are kept as they are, if they can be, when they are not asked for.
const PRESERVED: [Target; 3] = [Target::Height, Target::RiseTime, Target::FallTime];
/// The most ticks that are simulated in trying to keep them.
const MAX_PRESERVING_TICKS: u32 = 250_000;

/// A request to the solver.
#[derive(Clone, Debug, Default)]
pub struct SolveRequest {
    /// Each with its wanted value.
    pub targets: Vec<(Target, f32)>,
    /// Keys of the feel to leave alone.
    pub locked: BTreeSet<String>,
    /// The values that the previous solution was solved for. They are kept in place of measured
    /// ones, so that a series of requests does not drift.
    pub previous_targets: BTreeMap<Target, f32>,
}

#[derive(Clone, Debug)]
pub struct Solution {
    /// It meets the targets, or comes nearest.
    pub feel: Feel,
    /// A sentence for each target that it misses.
    pub misses: Vec<String>,
    /// The values that it was solved for: the targets, and the other measurements if those were kept.
    pub solved_targets: BTreeMap<Target, f32>,
}

impl SolveRequest {
    /// Meets the targets, and keeps the rest of the curve as it is if it can. `budget_ticks` is about
    /// how many ticks one search may simulate.
    pub fn solve(&self, feel: &Feel, budget_ticks: u32) -> Solution {
        let whole_curve = self.targets_preserving_curve(feel);
        let solution = self.solve_for(&whole_curve, feel, budget_ticks.min(MAX_PRESERVING_TICKS));
        if solution.misses.is_empty() {
            return solution;
        }
        self.solve_for(&self.targets, feel, budget_ticks)
    }

    /// The targets, with the jump's other measurements as they stand.
    fn targets_preserving_curve(&self, feel: &Feel) -> Vec<(Target, f32)> {
        let mut targets = BTreeMap::new();
        if let Ok(figures) = JumpCurve::measure(feel, Press::Held).metrics() {
            for target in PRESERVED {
                targets.insert(target, target.of(&figures));
            }
        }
        targets.extend(&self.previous_targets);
        targets.extend(self.targets.iter().copied());
        targets.into_iter().collect()
    }

    fn solve_for(&self, targets: &[(Target, f32)], start: &Feel, budget_ticks: u32) -> Solution {
        let space = SearchSpace::new(&self.locked);
        let mut objective = Objective::new(targets, space, start, budget_ticks);
        search_with_restarts(&mut objective, start);
        let feel = objective.into_rounded_best(start);
        let figures = JumpCurve::measure(&feel, Press::Held).metrics();
        let misses = targets
            .iter()
            .filter_map(|&(target, wanted)| describe_miss(target, wanted, figures))
            .collect();
        Solution {
            feel,
            misses,
            solved_targets: targets.iter().copied().collect(),
        }
    }
}

/// `None` if the target is met.
fn describe_miss(
    target: Target,
    wanted: f32,
    figures: Result<JumpMetrics, NeverLands>,
) -> Option<String> {
    let key = target.key();
    let unit = target.unit();
    let Ok(figures) = figures else {
        return Some(format!(
            "{key} cannot be {wanted} {unit}; with these locks the jump never lands"
        ));
    };
    if target.error(&figures, wanted) <= target.tolerance(wanted) {
        return None;
    }
    let nearest = target.of(&figures);
    Some(format!(
        "{key} cannot be {wanted} {unit}; the nearest is {nearest:.3} {unit}"
    ))
}
