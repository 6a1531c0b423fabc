//! A bot that plays in the player's place.

use crate::replay::replay;
use apsis_sim::nav::{InputSequence, PlatformGraph, find_route};
use apsis_sim::{Actor, Brain, Intent, Perception, Rules, State, TeamIndex};
use std::sync::Arc;

/// A fighter is played by the same brain as a bot. A runner replays a proved route to the goal, or
/// with no such route goes as far as it can, and stands there.
#[derive(Default)]
pub struct Autopilot {
    route: Option<PlannedRoute>,
    bot: Option<Bot>,
}

struct Bot {
    brain: Brain,
    /// The tick at which the body was last placed. A respawn or a teleport starts a new brain.
    placed_at: u32,
}

struct PlannedRoute {
    /// The rules that it was planned under.
    rules: Arc<Rules>,
    inputs: InputSequence,
    /// Where the player should be before each intent.
    expected: Vec<Actor>,
}

impl Autopilot {
    /// The player's intent for the next tick.
    pub fn intent(&mut self, state: &State) -> Intent {
        let world = &state.world;
        match world.index_of(world.player) {
            Some(index) if world.player().fighter.is_some() => self.fight(state, index),
            _ => self.follow_route(state),
        }
    }

    fn fight(&mut self, state: &State, player_index: usize) -> Intent {
        let State {
            world,
            level,
            rules,
            nav,
        } = state;
        let player = world.player();
        let mut bot = match self.bot.take() {
            Some(bot) if bot.placed_at == player.pawn.placed_at => bot,
            _ => Bot {
                brain: Brain::new(&player.pawn.body, level.layout().difficulty),
                placed_at: player.pawn.placed_at,
            },
        };
        let teams = TeamIndex::new(world);
        let intent = bot.brain.think(&Perception::new(
            world,
            level,
            rules,
            nav,
            &teams,
            player_index,
        ));
        self.bot = Some(bot);
        intent.unwrap_or_default()
    }

    fn follow_route(&mut self, state: &State) -> Intent {
        let route = match self.route.take() {
            Some(route) if route.is_valid_for(state) => route,
            _ => PlannedRoute::new(state),
        };
        let elapsed = state.world.tick - route.inputs.start_tick;
        let intent = route.inputs.intents.get(elapsed as usize).copied();
        self.route = Some(route);
        intent.unwrap_or_default()
    }
}

impl PlannedRoute {
    fn new(state: &State) -> Self {
        let State {
            world,
            level,
            rules,
            ..
        } = state;
        let graph = PlatformGraph::new(level);
        let inputs = find_route(
            level,
            &rules.feel,
            &graph,
            world.player().pawn.body,
            world.tick,
            &|| false,
        )
        .inputs;
        Self {
            rules: rules.clone(),
            expected: replay(&inputs, level, &rules.feel),
            inputs,
        }
    }

    /// False after an edit, after a rewind to before its start, or if the body has left it.
    fn is_valid_for(&self, state: &State) -> bool {
        let Some(elapsed) = state.world.tick.checked_sub(self.inputs.start_tick) else {
            return false;
        };
        let is_on_route = match self.expected.get(elapsed as usize) {
            Some(expected) => expected.pawn.body == state.world.player().pawn.body,
            None => true,
        };
        is_on_route && Arc::ptr_eq(&self.rules, &state.rules)
    }
}
