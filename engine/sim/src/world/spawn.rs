//! Starting a run, and putting actors into the world.

use super::data::{Cheats, World};
use crate::actor::Actor;
use crate::beacons::Beacons;
use crate::brain::Brain;
use crate::event::EventKind;
use crate::fighter::Fighter;
use crate::progress::{Outcome, Progress};
use crate::rules::Rules;
use apsis_level::{ClockStart, Crumbling, Level, Paint, SpentTriggers, Team};
use apsis_movement::{Body, Button, Intent, ticks};
use glam::Vec3;

/// The seconds for which Respawn is held to restart the run.
const RESTART_HOLD: f32 = 0.6;

impl World {
    pub(crate) fn new(level: &Level, rules: &Rules, tick: u32) -> Self {
        let layout = level.layout();
        let body = level.spawn(&rules.feel, None, tick);
        let mut player = Actor {
            team: layout.player.team,
            ..Actor::new(body, tick)
        };
        if let Some(kind) = rules.cast.character(&layout.player.character) {
            player.fighter = Some(Fighter::new(
                &rules.cast,
                kind,
                false,
                Brain::new(&body, layout.difficulty),
            ));
        }
        let mut world = Self {
            tick,
            player: player.id,
            next_actor_id: player.id + 1,
            actors: vec![player],
            projectiles: Vec::new(),
            paint: Paint::default(),
            spent_triggers: SpentTriggers::default(),
            crumbling: Crumbling::default(),
            beacons: Beacons::new(layout),
            progress: Progress::new(layout),
            cheats: Cheats::default(),
            recent_events: Vec::new(),
        };
        for index in 0..layout.spawn_points.len() {
            world.spawn(level, rules, index);
        }
        world
    }

    /// Puts a spawn point's character at it, if the cast has one of that name.
    pub(super) fn spawn(&mut self, level: &Level, rules: &Rules, index: usize) {
        let point = &level.layout().spawn_points[index];
        let Some(kind) = rules.cast.character(&point.name) else {
            return;
        };
        let feel = rules.feel_of(Some(&rules.cast.characters[kind]));
        let body = level.place_facing(&feel, point.position, point.facing, self.tick);
        let brain = Brain::new(&body, point.skill.or(level.layout().difficulty));
        let mut fighter = Fighter {
            spawn_point: Some(index),
            elite: point.elite,
            ..Fighter::new(&rules.cast, kind, point.marked, brain)
        };
        fighter.health = fighter.max_health(&rules.cast);
        self.add_actor(point.team, body, fighter);
    }

    pub(crate) fn add_actor(&mut self, team: Team, body: Body, fighter: Fighter) {
        self.actors.push(Actor {
            id: self.next_actor_id,
            team,
            fighter: Some(fighter),
            ..Actor::new(body, self.tick)
        });
        self.next_actor_id += 1;
    }

    /// Returns whether Respawn asks for the run to start again: held, or pressed once it is over.
    pub(crate) fn update_restart_request(&mut self, intent: Intent) -> bool {
        let progress = &mut self.progress;
        if intent.held.has(Button::Respawn) {
            progress.respawn_held_ticks += 1;
        } else {
            progress.respawn_held_ticks = 0;
        }
        progress.respawn_held_ticks == ticks(RESTART_HOLD)
            || (progress.outcome != Outcome::Running && intent.pressed.has(Button::Respawn))
    }

    /// A new run, or with `stage` a later one of this run, which keeps the player's things and score.
    pub(crate) fn begin(&mut self, level: &Level, rules: &Rules, stage: Option<usize>) {
        let earlier = std::mem::replace(self, Self::new(level, rules, self.tick));
        self.cheats = earlier.cheats;
        // A key that is still held must not restart the new run too.
        if earlier.progress.respawn_held_ticks > 0 {
            self.progress.respawn_held_ticks = ticks(RESTART_HOLD);
        }
        let Some(stage) = stage else { return };
        if let (Some(kept), Some(fighter)) =
            (&earlier.player().fighter, &mut self.actors[0].fighter)
        {
            fighter.loadout.slots = kept.loadout.slots;
            fighter.power_up_counts = kept.power_up_counts;
            fighter.health = fighter.max_health(&rules.cast);
        }
        self.progress = Progress {
            stage,
            outcome: Outcome::Running,
            has_met_boss: false,
            offer: None,
            ..earlier.progress
        };
        self.recent_events
            .push(self.player().event(self.tick, EventKind::Teleported));
    }

    /// Puts the player somewhere by hand. A clock that waits for the player then starts afresh.
    pub(crate) fn place_player(&mut self, level: &Level, rules: &Rules, feet: Vec3, heading: Vec3) {
        let tick = self.tick;
        self.player_mut()
            .put(level.place(&rules.feel, feet, heading, tick), tick);
        if level.layout().game.rules().clock == ClockStart::Moving {
            self.progress = Progress {
                lesson: self.progress.lesson,
                ..Progress::default()
            };
        }
        self.progress.tuned = true;
    }
}
