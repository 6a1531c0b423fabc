//! Which cutscenes a game calls for, from what can be seen of it.

use super::crash::Crash;
use super::death::{self, Death, Sequel};
use super::entrance::Entrance;
use super::finish::Finish;
use super::fleet::Fleet;
use super::flight::Flight;
use super::moment::Moment;
use super::playing::Cutscene;
use apsis_sim::{EndCamera, Objective, Outcome, State};

impl Cutscene {
    /// The crash, if the level has one and the run has yet to begin.
    pub fn opening(state: &State) -> Option<Self> {
        let progress = &state.world.progress;
        if !is_staged(Moment::Crash, state) || progress.clock > 0 || progress.stage > 0 {
            return None;
        }
        Self::new(Moment::Crash, Crash::new(state)?, state)
    }

    /// A copy of the state before a tick, if its level has any cutscene that [`Self::between`] could give.
    pub fn copy_if_staged(state: &State) -> Option<State> {
        let moments = [
            Moment::Flight,
            Moment::Entrance,
            Moment::Death,
            Moment::Fleet,
        ];
        let is_needed = moments.into_iter().any(|moment| is_staged(moment, state));
        is_needed.then(|| state.clone())
    }

    /// Those that one tick calls for, in order.
    pub fn between(before: &State, after: &State) -> Vec<Self> {
        let (earlier, later) = (&before.world.progress, &after.world.progress);
        let is_restart = later.clock < earlier.clock || later.stage < earlier.stage;
        if is_restart || earlier.outcome != Outcome::Running || later.outcome == Outcome::Lost {
            return Vec::new();
        }
        let has_left = later.stage > earlier.stage;
        let mut cutscenes = Vec::new();
        if later.has_met_boss && !earlier.has_met_boss {
            cutscenes.extend(Self::entrance(after));
        }
        let has_boss_fallen = if has_left {
            before.level.layout().teleporters.is_empty()
        } else {
            after.world.boss(&after.rules.cast).is_none()
        };
        if has_boss_fallen {
            cutscenes.extend(Self::death(before, after));
        }
        if has_left {
            cutscenes.extend(Self::flight(before, after));
        }
        cutscenes.extend(Self::fleet(after));
        cutscenes
    }

    /// The finish, if a course has been won and its camera stays with the player.
    pub fn finish(state: &State) -> Option<Self> {
        let game = &state.level.layout().game;
        let is_due = game.objective == Objective::Course
            && game.rules().end_camera == EndCamera::Player
            && state.world.progress.outcome == Outcome::Won;
        if !is_due {
            return None;
        }
        Self::new(Moment::Finish, Finish::new(state)?, state)
    }

    pub(super) fn flight(before: &State, after: &State) -> Option<Self> {
        Self::new(Moment::Flight, Flight::new(before, after)?, after)
    }

    pub(super) fn entrance(state: &State) -> Option<Self> {
        Self::new(Moment::Entrance, Entrance::new(state)?, state)
    }

    pub(super) fn death(before: &State, after: &State) -> Option<Self> {
        let has_left = after.world.progress.stage > before.world.progress.stage;
        let sequel = if has_left || has_fleet(after) {
            Sequel::Cutscene
        } else if after.world.progress.outcome == Outcome::Won {
            Sequel::Results
        } else {
            Sequel::Play
        };
        let cutscene = Self::new(Moment::Death, Death::new(before, sequel)?, after)?;
        Some(match sequel {
            Sequel::Play => cutscene.cut_short(death::BLAST),
            Sequel::Results | Sequel::Cutscene => cutscene,
        })
    }

    pub(super) fn fleet(state: &State) -> Option<Self> {
        if !has_fleet(state) {
            return None;
        }
        Self::new(Moment::Fleet, Fleet::new(state), state)
    }
}

fn is_staged(moment: Moment, state: &State) -> bool {
    moment.length(&state.level.layout().staging) > 0.0
}

fn has_fleet(state: &State) -> bool {
    is_staged(Moment::Fleet, state)
        && state.level.layout().game.objective == Objective::Expedition
        && state.world.progress.outcome == Outcome::Won
}
