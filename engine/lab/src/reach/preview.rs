//! Quick answers after an edit, for a level that is too large to analyse again at once.

use super::analysis::Reach;
use super::hop_report::HopReport;
use crate::planner::{Planner, player_feel};
use apsis_sim::nav::{BoundingVolume, CancelCheck, Navigator, Route, RunState, Runner};
use apsis_sim::{Level, Rules};
use std::sync::Arc;

/// A replay is looked at every so many ticks, and given up once it is these metres off its old path.
const REPLAY_STRIDE: usize = 600;
const MAX_REPLAY_DRIFT: f32 = 2.0;

impl Reach {
    /// The analysis of the part of an edited level that is round one of this one's hops. It knows nothing of the rest.
    pub fn part_around(
        &self,
        report: &HopReport,
        rules: &Arc<Rules>,
        level: &Level,
        is_cancelled: CancelCheck,
    ) -> Self {
        let earlier = self.navigator();
        let bounds = report.bounds.loosened(earlier.generous_range());
        let feel = player_feel(rules, level);
        let navigator = Navigator::within(level, &feel, bounds, earlier, is_cancelled);
        Self::with_planner(Planner::of(rules, navigator, is_cancelled))
    }

    /// For a hop of the whole level, by the names that it has there. `None` if this part does not hold it.
    pub fn measure_again(&self, old: &HopReport, is_cancelled: CancelCheck) -> Option<HopReport> {
        let bounds = self.navigator().mesh.bounds();
        if bounds.is_some_and(|bounds| !bounds.contains(&old.bounds)) {
            return None;
        }
        Some(HopReport {
            from: old.from.clone(),
            to: old.to.clone(),
            ..self.measure(self.same_hop(old)?, is_cancelled)
        })
    }
}

/// Whether the inputs of a route from before an edit still get to the goal. A false says nothing about other ways.
pub fn still_wins(route: &Route, rules: &Rules, level: &Level, is_cancelled: CancelCheck) -> bool {
    let feel = player_feel(rules, level);
    let runner = Runner::new(level, &feel, is_cancelled);
    let mut state = RunState::at_start(level, &feel);
    let intents = route.inputs.intents.chunks(REPLAY_STRIDE);
    for (intents, old_path) in intents.zip(route.inputs.path.chunks(REPLAY_STRIDE)) {
        let replay = runner.replay(&state, intents, |_| {});
        if replay.has_touched_the_goal() {
            return true;
        }
        let drift = replay
            .body()
            .feet
            .distance(old_path[intents.len() - 1].feet);
        if drift > MAX_REPLAY_DRIFT || is_cancelled() {
            break;
        }
        state = replay.end;
    }
    false
}
