//! Navigation for the player of a scenario: their feel, and the start of their run.

use apsis_sim::nav::{CancelCheck, InputSequence, Navigator, Pilot, PlaceGraph, RunState};
use apsis_sim::{Feel, Intent, Level, Rules};
use std::sync::Arc;

/// Reach and the autopilot both plan with one, and so find the same way.
pub(crate) struct Planner {
    pub rules: Arc<Rules>,
    pub navigator: Navigator,
    pub graph: PlaceGraph,
}

impl Planner {
    /// It keeps what it can of `earlier`.
    pub fn new(
        rules: &Arc<Rules>,
        level: &Level,
        earlier: Option<&Navigator>,
        is_cancelled: CancelCheck,
    ) -> Self {
        let navigator = Navigator::new(level, &player_feel(rules, level), earlier, is_cancelled);
        Self::of(rules, navigator, is_cancelled)
    }

    pub fn of(rules: &Arc<Rules>, navigator: Navigator, is_cancelled: CancelCheck) -> Self {
        let graph = PlaceGraph::new(&navigator, is_cancelled);
        Self {
            rules: rules.clone(),
            navigator,
            graph,
        }
    }
}

pub(crate) fn player_feel(rules: &Rules, level: &Level) -> Feel {
    let cast = &rules.cast;
    let kind = cast.character(&level.layout().player.character);
    rules
        .feel_of(kind.map(|kind| &cast.characters[kind]))
        .into_owned()
}

/// The ticks of a countdown, in which the player cannot move.
pub(crate) fn wait_out_countdown(pilot: &Pilot<'_>, start: &RunState, ticks: u32) -> InputSequence {
    pilot
        .runner
        .replay(start, &vec![Intent::default(); ticks as usize], |_| {})
}
