//! A bot that plays in the player's place.

use crate::replay::replay;
use apsis_sim::nav::{Graph, InputSequence, route};
use apsis_sim::{Actor, Brain, Intent, Rules, Senses, Sides, State};
use std::sync::Arc;

/// A fighter is played by the same brain as a bot. A runner presses the buttons of a proved route to the
/// goal, or with no such route goes as far as it can, and stands there.
#[derive(Default)]
pub struct Autopilot {
    plan: Option<Plan>,
    /// With the tick at which its body was last put somewhere.
    brain: Option<(u32, Brain)>,
}

struct Plan {
    rules: Arc<Rules>,
    trip: InputSequence,
    /// Where the player should be before each intent.
    actors: Vec<Actor>,
}

impl Autopilot {
    pub fn intent(&mut self, state: &State) -> Intent {
        let world = &state.world;
        let player = state.world.player();
        let (Some(index), Some(_)) = (world.index_of(world.player), &player.fighter) else {
            return self.run(state);
        };
        self.brain
            .take_if(|(placed_at, _)| *placed_at != player.placed_at);
        let (_, brain) = self.brain.get_or_insert_with(|| {
            (
                player.placed_at,
                Brain::new(&player.body, state.level.layout().difficulty),
            )
        });
        brain
            .think(&Senses::new(
                world,
                &state.level,
                &state.rules,
                &Sides::new(world),
                index,
            ))
            .unwrap_or_default()
    }

    /// Plans afresh whenever the rules have changed or the body is not where the plan put it.
    fn run(&mut self, state: &State) -> Intent {
        let body = state.world.player().body;
        let tick = state.world.tick;
        let holds = |plan: &Plan| {
            let expected = tick
                .checked_sub(plan.trip.start_tick)
                .map(|age| plan.actors.get(age as usize));
            Arc::ptr_eq(&plan.rules, &state.rules)
                && expected
                    .is_some_and(|expected| expected.is_none_or(|expected| expected.body == body))
        };
        let plan = self.plan.take().filter(holds).unwrap_or_else(|| {
            let level = &state.level;
            let feel = &state.rules.feel;
            let trip = route(level, feel, &Graph::new(level), body, tick, &|| false).trip;
            Plan {
                rules: state.rules.clone(),
                actors: replay(&trip, level, feel),
                trip,
            }
        });
        let plan = self.plan.insert(plan);
        plan.trip
            .intents
            .get((tick - plan.trip.start_tick) as usize)
            .copied()
            .unwrap_or_default()
    }
}
