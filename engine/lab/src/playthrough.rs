//! Lets the autopilot play a whole game, to measure its balance and to catch bots that get stuck.

use crate::autopilot::Autopilot;
use apsis_sim::{
    Button, Character, Event, EventKind, Objective, Outcome, Progress, Rules, State, Timeline,
    ticks,
};
use glam::Vec3;
use std::collections::BTreeMap;
use std::sync::Arc;

/// An astronaut is stuck after staying within these metres for these seconds, and hurting nobody.
const STUCK_RADIUS: f32 = 4.0;
const STUCK_SECONDS: f32 = 20.0;
/// A scout is also stuck, however far it runs, after these seconds in which its expedition has got no further.
const STALLED_SECONDS: f32 = 180.0;

/// How a game went.
#[derive(Clone, Debug)]
pub struct Playthrough {
    pub progress: Progress,
    /// The fraction of the ground that each team has painted.
    pub coverage: [f32; 2],
    /// The damage that the player took, on each stage that was begun.
    pub damage: Vec<f32>,
    /// The first time that an astronaut got stuck.
    pub stuck: Option<Stuck>,
}

/// Where and when an astronaut was found to be stuck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stuck {
    pub position: Vec3,
    pub tick: u32,
}

/// Plays until the game ends, or for `max_ticks`. The player never presses `banned_button`.
pub fn play_through(
    rules: Arc<Rules>,
    banned_button: Option<Button>,
    max_ticks: u32,
) -> Playthrough {
    let mut timeline = Timeline::new(rules);
    let mut autopilot = Autopilot::default();
    let mut stuck_detector = StuckDetector::default();
    let mut damage = Vec::new();
    while timeline.tick() < max_ticks && timeline.world().progress.outcome == Outcome::Running {
        let mut intent = autopilot.intent(timeline.now());
        if let Some(button) = banned_button {
            intent.held = intent.held.without(button);
            intent.pressed = intent.pressed.without(button);
        }
        let stage = timeline.world().progress.stage;
        let damage_before = timeline.world().progress.damage_taken;
        let events = timeline.step(intent);
        damage.resize(stage + 1, 0.0);
        damage[stage] += timeline.world().progress.damage_taken - damage_before;
        stuck_detector.check_activity(timeline.now(), &events);
        // One that lacks a button can be that slow without being stuck.
        if banned_button.is_none() {
            stuck_detector.check_milestone(timeline.now());
        }
    }
    let State { world, level, .. } = timeline.now();
    Playthrough {
        progress: world.progress.clone(),
        coverage: world.paint.coverage(level.paint_surfaces()),
        damage,
        stuck: stuck_detector.first_stuck,
    }
}

#[derive(Default)]
struct StuckDetector {
    /// By the astronaut's id.
    last_activity: BTreeMap<u32, Activity>,
    /// With the tick at which it was reached.
    last_milestone: Option<(Milestone, u32)>,
    first_stuck: Option<Stuck>,
}

/// How far an expedition has got.
#[derive(Clone, Copy, PartialEq)]
struct Milestone {
    stage: usize,
    objectives_left: usize,
    boss_health: Option<f32>,
}

/// Where and when an astronaut last moved on, or hurt someone.
#[derive(Clone, Copy)]
struct Activity {
    position: Vec3,
    tick: u32,
}

impl StuckDetector {
    fn check_milestone(&mut self, state: &State) {
        if state.level.layout().game.objective != Objective::Expedition {
            return;
        }
        let world = &state.world;
        let boss = world.boss(&state.rules.cast);
        let current = Milestone {
            stage: world.progress.stage,
            objectives_left: world.objectives_left(),
            boss_health: boss.and_then(|boss| Some(boss.fighter.as_ref()?.health)),
        };
        self.last_milestone.take_if(|(last, _)| *last != current);
        let (_, since) = *self.last_milestone.get_or_insert((current, world.tick));
        if world.tick > since + ticks(STALLED_SECONDS) {
            self.first_stuck.get_or_insert(Stuck {
                position: world.player().pawn.body.feet,
                tick: world.tick,
            });
        }
    }

    fn check_activity(&mut self, state: &State, events: &[Event]) {
        let now = state.world.tick;
        for actor in &state.world.actors {
            if !actor
                .character(&state.rules.cast)
                .is_some_and(Character::is_person)
            {
                continue;
            }
            let current = Activity {
                position: actor.pawn.body.feet,
                tick: now,
            };
            let last = self.last_activity.entry(actor.id).or_insert(current);
            let dealt_damage = events
                .iter()
                .any(|event| matches!(event.kind, EventKind::Hurt { by, .. } if by == actor.id));
            let moved =
                (current.position - last.position).reject_from_normalized(actor.pawn.body.up);
            if dealt_damage || moved.length() > STUCK_RADIUS {
                *last = current;
            }
            if self.first_stuck.is_none() && now > last.tick + ticks(STUCK_SECONDS) {
                self.first_stuck = Some(Stuck {
                    position: last.position,
                    tick: now,
                });
            }
        }
    }
}
