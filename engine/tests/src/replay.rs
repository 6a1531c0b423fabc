//! Whether a run wins in the real game.

use apsis_lab::Autopilot;
use apsis_sim::{Intent, Outcome, Rules, State, Timeline};
use std::sync::Arc;

/// Whether these intents win on a fresh Timeline.
pub fn wins(rules: &Rules, intents: &[Intent]) -> bool {
    wins_within(rules, intents.len(), |state| {
        intents[state.world.tick as usize]
    })
}

pub fn autopilot_wins(rules: &Rules, max_ticks: usize) -> bool {
    let mut autopilot = Autopilot::default();
    wins_within(rules, max_ticks, |state| autopilot.intent(state))
}

fn wins_within(rules: &Rules, max_ticks: usize, mut play: impl FnMut(&State) -> Intent) -> bool {
    let mut timeline = Timeline::new(Arc::new(rules.clone()));
    for _ in 0..max_ticks {
        let intent = play(timeline.now());
        timeline.step(intent);
        if timeline.world().progress.outcome == Outcome::Won {
            return true;
        }
    }
    false
}
