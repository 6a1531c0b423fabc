//! Replays the inputs that a search found on an actor, so that they can be drawn or checked.

use apsis_sim::nav::InputSequence;
use apsis_sim::{Actor, Feel, Level, StepContext};

/// The actor at the start of a sequence, and after each of its ticks.
pub(crate) fn replay(inputs: &InputSequence, level: &Level, feel: &Feel) -> Vec<Actor> {
    let mut actor = Actor::new(inputs.start_body, inputs.start_tick);
    let mut states = vec![actor.clone()];
    for (tick, intent) in (inputs.start_tick..).zip(&inputs.intents) {
        actor.step(
            &StepContext::alone(level, feel, tick),
            *intent,
            None,
            |_| {},
        );
        states.push(actor.clone());
    }
    states
}
