//! What the solver is asked for, and what it answers.

use super::objective::Objective;
use super::restarts::search_with_restarts;
use super::target::Target;
use super::variables::SearchSpace;
use crate::jump_curve::{JumpCurve, JumpMetrics, Unmeasurable};
use apsis_sim::{Feel, Routine, Travel, plain_jump};
use std::collections::{BTreeMap, BTreeSet};

/// The most ticks that are simulated in trying to keep them.
const MAX_PRESERVING_TICKS: u32 = 250_000;

/// A request to the solver.
#[derive(Clone, Debug)]
pub struct SolveRequest {
    /// The move that is solved for.
    pub routine: Routine,
    /// Each with its wanted value.
    pub targets: Vec<(Target, f32)>,
    /// Keys of the feel to leave alone.
    pub locked: BTreeSet<String>,
    /// The values that the previous solution was solved for. They are kept in place of measured
    /// ones, so that a series of requests does not drift.
    pub previous_targets: BTreeMap<Target, f32>,
}

/// For the plain jump.
impl Default for SolveRequest {
    fn default() -> Self {
        Self {
            routine: plain_jump(),
            targets: Vec::new(),
            locked: BTreeSet::new(),
            previous_targets: BTreeMap::new(),
        }
    }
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

    /// The measurements that are kept as they are, if they can be. None of them follows from a target.
    fn preserved(&self) -> Vec<Target> {
        let is_asked = |wanted: Target| self.targets.iter().any(|(target, _)| *target == wanted);
        let has_own_gravity = self
            .routine
            .solver_keys
            .iter()
            .any(|key| key.ends_with(".gravity"));
        let mut preserved = Vec::new();
        if self.routine.travel != Travel::Arc {
            return preserved;
        }
        if has_own_gravity {
            // A special jump has one gravity for its rise and its fall, and a speed of its own.
            preserved.push(Target::Height);
            if ![Target::RiseTime, Target::FallTime]
                .into_iter()
                .any(is_asked)
            {
                preserved.push(Target::Time);
            }
            if !is_asked(Target::TopSpeed) {
                preserved.push(Target::Distance);
            }
        } else if self.routine.solver_keys.iter().any(|key| key == "gravity") {
            preserved.push(Target::Height);
            if !is_asked(Target::Time) {
                preserved.extend([Target::RiseTime, Target::FallTime]);
            }
        }
        preserved
    }

    /// The targets, with the move's other measurements as they stand.
    fn targets_preserving_curve(&self, feel: &Feel) -> Vec<(Target, f32)> {
        let mut targets = BTreeMap::new();
        let preserved = self.preserved();
        if let Ok(figures) = JumpCurve::of_move(feel, &self.routine).metrics() {
            for &target in &preserved {
                targets.insert(target, target.of(&figures));
            }
        }
        for (&target, &value) in &self.previous_targets {
            if preserved.contains(&target) || target == Target::Distance {
                targets.insert(target, value);
            }
        }
        targets.extend(self.targets.iter().copied());
        targets.into_iter().collect()
    }

    fn solve_for(&self, targets: &[(Target, f32)], start: &Feel, budget_ticks: u32) -> Solution {
        let space = SearchSpace::new(start, &self.routine.solver_keys, &self.locked);
        let mut objective = Objective::new(targets, &self.routine, &space, start, budget_ticks);
        search_with_restarts(&mut objective, start);
        let feel = objective.into_rounded_best(start);
        let figures = JumpCurve::of_move(&feel, &self.routine).metrics();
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
    figures: Result<JumpMetrics, Unmeasurable>,
) -> Option<String> {
    let key = target.key();
    let unit = target.unit();
    let figures = match figures {
        Ok(figures) => figures,
        Err(Unmeasurable::NeverLands) => {
            return Some(format!(
                "{key} cannot be {wanted} {unit}; with these locks the jump never lands"
            ));
        }
        Err(why) => return Some(format!("{key} cannot be {wanted} {unit}; {why}")),
    };
    if target.error(&figures, wanted) <= target.tolerance(wanted) {
        return None;
    }
    let nearest = target.of(&figures);
    Some(format!(
        "{key} cannot be {wanted} {unit}; the nearest is {nearest:.3} {unit}"
    ))
}
