//! Any moment of a level without playing up to it, for the editor and the command line.

use super::boss::Boss;
use super::framing::{flattened, on_ground};
use super::moment::Moment;
use super::playing::Cutscene;
use apsis_sim::{Change, EventKind, Objective, Outcome, Rules, State, Timeline};
use glam::Vec3;
use std::sync::Arc;

/// Metres from the boss at which the hero is stood.
const BOSS_DISTANCE: f32 = 17.0;

impl Cutscene {
    /// `stage` is the one that a flight goes to, from 0. It is `None` if the level cannot have the moment.
    pub fn rehearse(moment: Moment, rules: &Arc<Rules>, stage: usize) -> Option<Self> {
        let mut timeline = Timeline::new(rules.clone());
        let last = rules.stage_count() - 1;
        match moment {
            Moment::Crash => Self::opening(timeline.now()),
            Moment::Flight => {
                let stage = stage.max(1).min(last);
                timeline.change(Change::Stage(stage.checked_sub(1)?));
                if let Some(pad) = timeline.now().level.layout().teleporters.first() {
                    let feet = pad.position;
                    stand(&mut timeline, feet, Vec3::X);
                }
                let mut before = timeline.now().clone();
                open_teleporters(&mut before);
                timeline.change(Change::Stage(stage));
                Self::flight(&before, timeline.now())
            }
            Moment::Entrance => Self::entrance(&facing_the_boss(timeline, last)),
            Moment::Death => {
                let before = facing_the_boss(timeline, last);
                let mut after = before.clone();
                if rules.layout.game.objective == Objective::Expedition {
                    win(&mut after);
                }
                Self::death(&before, &after)
            }
            Moment::Fleet => {
                let mut state = facing_the_boss(timeline, last);
                win(&mut state);
                Self::fleet(&state)
            }
            Moment::Finish => {
                let level = &timeline.now().level;
                let goal = level.goal_center(0.0)?;
                let heading = goal - level.layout().player.start;
                stand(&mut timeline, goal, heading);
                let mut state = timeline.now().clone();
                win(&mut state);
                Self::finish(&state)
            }
        }
    }
}

fn stand(timeline: &mut Timeline, feet: Vec3, heading: Vec3) {
    let heading = flattened(heading, timeline.now().level.up(feet));
    timeline.change(Change::Place { feet, heading });
}

/// A stage, with the hero in front of its boss if it has one.
fn facing_the_boss(mut timeline: Timeline, stage: usize) -> State {
    timeline.change(Change::Stage(stage));
    let state = timeline.now();
    if let Some(boss) = Boss::of(state) {
        let front = boss.front(state);
        let feet = on_ground(&state.level, boss.body.feet + front * BOSS_DISTANCE);
        stand(&mut timeline, feet, -front);
    }
    let mut state = timeline.now().clone();
    state.world.recent_events.clear();
    state.world.progress.has_met_boss = true;
    state
}

fn open_teleporters(state: &mut State) {
    let world = &mut state.world;
    world.beacons = Default::default();
    world
        .actors
        .retain(|actor| !actor.fighter.as_ref().is_some_and(|fighter| fighter.marked));
}

fn win(state: &mut State) {
    let world = &mut state.world;
    world.progress.outcome = Outcome::Won;
    world
        .recent_events
        .push(world.player().event(world.tick, EventKind::Won));
}
