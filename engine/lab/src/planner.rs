//! Navigation for the player of a scenario: their feel, and the start of their run.

use apsis_sim::nav::{CancelCheck, InputSequence, Navigator, Pilot, PlaceGraph, RunState};
use apsis_sim::{Intent, Level, Rules};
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
        let cast = &rules.cast;
        let kind = cast.character(&level.layout().player.character);
        let feel = rules.feel_of(kind.map(|kind| &cast.characters[kind]));
        Self::of(rules, Navigator::new(level, &feel, earlier, is_cancelled))
    }

    pub fn of(rules: &Arc<Rules>, navigator: Navigator) -> Self {
        let graph = PlaceGraph::new(&navigator, navigator.start().pawn.body.feet);
        Self {
            rules: rules.clone(),
            navigator,
            graph,
        }
    }
}

/// The ticks of a countdown, in which the player cannot move.
pub(crate) fn wait_out_countdown(pilot: &Pilot<'_>, start: &RunState, ticks: u32) -> InputSequence {
    pilot
        .runner
        .replay(start, &vec![Intent::default(); ticks as usize], |_| {})
}
