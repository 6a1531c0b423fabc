//! What-if: replays the taped inputs under other rules.

use apsis_sim::{
    Actor, Change, Intent, Rules, Solid, State, StepContext, StompForecast, Timeline, TriggerEffect,
};
use glam::Vec3;
use std::sync::Arc;

/// Leaving the ground for fewer ticks than this is a step off a kerb, and not the jump that is being looked at.
const MIN_FLIGHT_TICKS: usize = 8;

/// The player's trajectory from the tick that the timeline shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trajectory {
    pub first_tick: u32,
    /// The player at the first tick, and after each.
    pub actors: Vec<Actor>,
    /// The index into `actors` from which it first leaves the ground.
    pub takeoff: Option<usize>,
    /// The end of that flight.
    pub landing: Option<Landing>,
    /// It ends in a death.
    pub dies: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landing {
    /// Into the trajectory's `actors`.
    pub index: usize,
    /// What the player lands on.
    pub solid: Solid,
}

impl Trajectory {
    /// The most ticks that it covers: ten seconds.
    pub const MAX_TICKS: u32 = 600;

    fn empty(first_tick: u32) -> Self {
        Self {
            first_tick,
            ..Self::default()
        }
    }

    /// What did happen.
    pub fn taped(timeline: &Timeline) -> Self {
        let first_tick = timeline.tick();
        let end_tick = first_tick + TapedInputs::ahead_of(timeline).length;
        let mut actors = Vec::new();
        let last_state = timeline.resimulate(first_tick, end_tick, |state, _| {
            actors.push(state.world.player().clone());
        });
        actors.push(last_state.world.player().clone());

        let mut trajectory = Self::empty(first_tick);
        for actor in actors {
            let has_respawned = trajectory
                .actors
                .last()
                .is_some_and(|previous| previous.pawn.placed_at != actor.pawn.placed_at);
            if has_respawned {
                trajectory.dies = true;
                break;
            }
            trajectory.push(actor);
        }
        trajectory
    }

    /// What would have happened under other rules. The player moves alone, over the paint as it now
    /// lies and among enemies that stay where they are. Where the tape ends in mid-air the last keys
    /// stay held, so that the flight is seen to its end. It ends where the player would be put somewhere else.
    pub fn under_rules(timeline: &Timeline, rules: &Arc<Rules>) -> Self {
        Self::starting_in(timeline, &timeline.now().edited(rules))
    }

    /// The same, given the timeline's present state with the other rules already applied.
    pub fn starting_in(timeline: &Timeline, edited: &State) -> Self {
        let inputs = TapedInputs::ahead_of(timeline);
        let mut actor = edited.world.player().clone();
        let mut trajectory = Self::empty(timeline.tick());
        trajectory.push(actor.clone());
        if inputs.length == 0 {
            return trajectory;
        }
        let mut crumbling = edited.world.crumbling.clone();
        let mut enemies = StompForecast::new(&edited.world, &edited.rules);
        for elapsed in 0..Self::MAX_TICKS {
            if elapsed >= inputs.length && actor.pawn.body.is_grounded() {
                break;
            }
            let tick = timeline.tick() + elapsed;
            let intent = inputs.intent(elapsed);
            let targets = enemies.targets();
            let context = StepContext {
                crumbling: &crumbling,
                ..edited.player_step_context(&actor, tick, &targets)
            };
            let step = actor.step(&context, intent, None, |_| {});
            enemies.advance(tick, step.stomped, &actor.pawn.body);
            crumbling.advance_alone(
                &edited.level,
                tick + 1,
                &actor.pawn.body,
                edited.rules.feel.body,
            );
            trajectory.dies = step.is_lost;
            let mut effects = step
                .fired
                .iter()
                .filter_map(|fired| edited.level.triggers().get(*fired))
                .flat_map(|trigger| &trigger.effects);
            if step.is_lost
                || step.needs_respawn
                || effects.any(|effect| matches!(effect, TriggerEffect::Teleport(_)))
            {
                break;
            }
            trajectory.push(actor.clone());
        }
        trajectory
    }

    /// Adds the next tick, and notes the first take-off and its landing.
    fn push(&mut self, actor: Actor) {
        let index = self.actors.len();
        match (actor.pawn.body.ground, self.takeoff) {
            (None, None) => self.takeoff = Some(index.saturating_sub(1)),
            (Some(ground), Some(take_off)) if self.landing.is_none() => {
                // A flight that is under way at the first tick counts, however little of it is left.
                if take_off == 0 || index - take_off >= MIN_FLIGHT_TICKS {
                    self.landing = Some(Landing {
                        index,
                        solid: ground.solid,
                    });
                } else {
                    self.takeoff = None;
                }
            }
            _ => {}
        }
        self.actors.push(actor);
    }

    /// The feet at each tick.
    pub fn path(&self) -> Vec<Vec3> {
        self.actors
            .iter()
            .map(|actor| actor.pawn.body.feet)
            .collect()
    }

    /// Tapes what happens under these rules in place of what did, and seeks to its landing.
    pub fn commit(timeline: &mut Timeline, rules: Arc<Rules>) {
        let trajectory = Self::under_rules(timeline, &rules);
        let inputs = TapedInputs::ahead_of(timeline);
        let tick_count = trajectory.actors.len() as u32 - 1;
        let intents: Vec<_> = (0..tick_count)
            .map(|elapsed| inputs.intent(elapsed))
            .collect();
        timeline.change(Change::Edit(rules));
        for intent in intents {
            timeline.step(intent);
        }
        let ticks_to_landing = match trajectory.landing {
            Some(landing) => landing.index as u32,
            None => tick_count,
        };
        timeline.seek(trajectory.first_tick + ticks_to_landing);
    }
}

/// The intents on the tape from the timeline's present, for as long as nothing else moves the player.
struct TapedInputs<'a> {
    timeline: &'a Timeline,
    /// In ticks.
    length: u32,
}

impl<'a> TapedInputs<'a> {
    fn ahead_of(timeline: &'a Timeline) -> Self {
        let first_tick = timeline.tick();
        let limit = timeline.end().min(first_tick + Trajectory::MAX_TICKS);
        let interruption = (first_tick + 1..limit)
            .find(|tick| timeline.tape().changes_at(*tick).any(moves_player));
        Self {
            timeline,
            length: interruption.unwrap_or(limit) - first_tick,
        }
    }

    /// Past the end, the last intent's keys stay held, with no new press and no turn. The length must not be 0.
    fn intent(&self, elapsed: u32) -> Intent {
        let tick = self.timeline.tick() + elapsed.min(self.length - 1);
        let taped = self.timeline.tape().intents[tick as usize];
        if elapsed < self.length {
            taped
        } else {
            taped.sustained()
        }
    }
}

fn moves_player(change: &Change) -> bool {
    matches!(
        change,
        Change::Place { .. } | Change::Restart | Change::Stage(_)
    )
}
