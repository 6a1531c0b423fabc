//! One tick of the world, as a list of phases.

use super::data::{TickContext, World};
use crate::actor::Actor;
use crate::brain::{Perception, TeamIndex};
use crate::cast::Character;
use crate::event::{Event, EventKind};
use crate::fight::{Broadphase, FiredTrigger, PendingEffect, StompTargets};
use crate::nav_cache::NavCache;
use crate::parallel::flat_map_batches;
use crate::progress::Outcome;
use crate::rules::Rules;
use apsis_level::{Crumbling, Level, Paint, Role, SpentTriggers, StepContext, Team};
use apsis_movement::{Button, CollisionWorld, Intent, MoveKind, ticks};
use glam::Vec3;

/// The seconds for which an event stays in [`World::recent_events`], and how many may.
const EVENT_LIFETIME: f32 = 2.0;
const MAX_RECENT_EVENTS: usize = 400;
/// The actors that one core moves at a time.
const ACTORS_PER_BATCH: usize = 8;

impl World {
    pub(crate) fn step(
        &mut self,
        level: &Level,
        rules: &Rules,
        nav: &NavCache,
        player_intent: Intent,
    ) -> Vec<Event> {
        let level = &*self.crumbling.apply(level, self.tick);
        let mut tick = TickContext {
            level,
            rules,
            events: Vec::new(),
            is_over: self.progress.outcome != Outcome::Running,
        };
        if self.progress.offer.is_some() {
            self.cease_fire();
            self.update_offer(&mut tick, player_intent);
        } else {
            self.play(&mut tick, nav, player_intent);
        }
        self.keep_recent(&tick.events);
        self.tick += 1;
        tick.events
    }

    fn play(&mut self, tick: &mut TickContext<'_>, nav: &NavCache, player_intent: Intent) {
        self.switch_character(tick, player_intent);
        let mut intents = self.gather_intents(tick, nav, player_intent);
        self.update_combat_modes(tick, &mut intents);
        self.update_weather(tick);
        let moved = self.move_actors(tick, &intents);
        self.update_crumbling(tick);
        let broadphase = Broadphase::new(self, tick.rules);
        self.separate_actors(tick, &broadphase, &intents);
        if tick.is_over && !self.progress.is_playing(tick.level.layout()) {
            self.cease_fire();
            return;
        }
        let mut effects = moved.stomps;
        self.queue_charge_hits(tick, &broadphase, &intents, &mut effects);
        self.queue_strikes(tick, &broadphase, &moved.pounders, &mut effects);
        effects.extend(self.fire_weapons(tick, &intents));
        self.update_projectiles(tick, &broadphase, &mut effects);
        self.queue_trigger_effects(tick, &moved.fired_triggers, &mut effects);
        self.queue_harm(tick, &mut effects);
        self.apply_effects(tick, effects);
        self.respawn_actors(tick);
        if self.progress.outcome == Outcome::Running {
            self.update_objective(tick, player_intent);
            self.update_lesson(tick, player_intent);
        }
    }

    /// Next and Previous take over another astronaut, in the order of their ids.
    fn switch_character(&mut self, tick: &TickContext<'_>, intent: Intent) {
        let is_next = intent.pressed.has(Button::Next);
        if is_next == intent.pressed.has(Button::Previous) || !tick.level.layout().game.take_over {
            return;
        }
        let is_other_person = |actor: &&Actor| {
            actor.id != self.player
                && actor
                    .character(&tick.rules.cast)
                    .is_some_and(Character::is_person)
        };
        let ids = self
            .actors
            .iter()
            .filter(is_other_person)
            .map(|actor| actor.id);
        let steps_ahead = |id: &u32| id.wrapping_sub(self.player);
        let chosen = if is_next {
            ids.min_by_key(steps_ahead)
        } else {
            ids.max_by_key(steps_ahead)
        };
        self.player = chosen.unwrap_or(self.player);
    }

    /// An intent for each actor, or `None` for one that does nothing at all in this tick.
    fn gather_intents(
        &mut self,
        tick: &mut TickContext<'_>,
        nav: &NavCache,
        player_intent: Intent,
    ) -> Vec<Option<Intent>> {
        let is_playing = self.progress.is_playing(tick.level.layout());
        let holds_bots = self.progress.holds_bots(tick.level.layout());
        let teams = TeamIndex::new(self);
        let mut intents = Vec::with_capacity(self.actors.len());
        for index in 0..self.actors.len() {
            let actor = &self.actors[index];
            let fell_after_the_end =
                tick.is_over && actor.fighter.is_some() && tick.level.has_fallen(&actor.pawn.body);
            intents.push(if actor.is_down() || fell_after_the_end {
                None
            } else if actor.id == self.player && (is_playing || self.cheats.frozen) {
                Some(player_intent)
            } else if actor.id == self.player {
                // Outside play the player can only look round.
                Some(Intent {
                    turn: player_intent.turn,
                    pitch: player_intent.pitch,
                    ..Intent::default()
                })
            } else if self.cheats.frozen || actor.fighter.is_none() {
                None
            } else if is_playing && !holds_bots {
                self.think(tick, nav, &teams, index)
            } else {
                Some(Intent::default())
            });
        }
        intents
    }

    fn think(
        &mut self,
        tick: &mut TickContext<'_>,
        nav: &NavCache,
        teams: &TeamIndex,
        index: usize,
    ) -> Option<Intent> {
        // The brain is taken out, so that it can change while it looks at the world.
        let mut brain = std::mem::take(&mut self.actors[index].fighter.as_mut()?.brain);
        let was_idle = brain.target_id().is_none();
        let intent = brain.think(&Perception::new(
            self, tick.level, tick.rules, nav, teams, index,
        ));
        let actor = &mut self.actors[index];
        let is_woken = was_idle && brain.target_id().is_some();
        if is_woken && actor.character(&tick.rules.cast)?.swarm().is_some() {
            tick.events.push(actor.event(self.tick, EventKind::Alerted));
        }
        actor.fighter.as_mut()?.brain = brain;
        intent
    }

    /// Moves each actor without regard to the others, and returns the triggers that they set
    /// off, their stomps and their ground pounds.
    fn move_actors(
        &mut self,
        tick: &mut TickContext<'_>,
        intents: &[Option<Intent>],
    ) -> MoveOutput {
        let layout = tick.level.layout();
        let phase = MovePhase {
            level: tick.level,
            rules: tick.rules,
            paint: &self.paint,
            spent_triggers: &self.spent_triggers,
            crumbling: &self.crumbling,
            stomp_targets: [Team::First, Team::Second]
                .map(|team| StompTargets::of(self, tick.rules, team)),
            now: self.tick,
            player: self.player,
            player_role: Self::player_role(layout),
            are_gates_open: self.are_gates_open(layout),
            is_over: tick.is_over,
        };
        let active_count = intents.iter().flatten().count();
        let outputs = flat_map_batches(
            &mut self.actors,
            ACTORS_PER_BATCH,
            active_count,
            |first, actors| {
                let mut output = MoveOutput::default();
                for (actor, intent) in actors.iter_mut().zip(&intents[first..]) {
                    if let Some(intent) = intent {
                        phase.move_actor(actor, *intent, &mut output);
                    }
                }
                vec![output]
            },
        );
        let mut joined = MoveOutput::default();
        for output in outputs {
            tick.events.extend(output.events);
            joined.fired_triggers.extend(output.fired_triggers);
            joined.stomps.extend(output.stomps);
            joined.pounders.extend(output.pounders);
        }
        joined
    }

    /// Ends every projectile and every pull of a trigger.
    fn cease_fire(&mut self) {
        self.projectiles.clear();
        for fighter in self
            .actors
            .iter_mut()
            .filter_map(|actor| actor.fighter.as_mut())
        {
            fighter.loadout.firing = None;
        }
    }

    fn keep_recent(&mut self, events: &[Event]) {
        self.recent_events.extend(events);
        let expired = self
            .recent_events
            .partition_point(|event| event.tick + ticks(EVENT_LIFETIME) < self.tick);
        let excess = self.recent_events.len().saturating_sub(MAX_RECENT_EVENTS);
        self.recent_events.drain(..expired.max(excess));
    }
}

/// What every core reads while it moves actors.
struct MovePhase<'a> {
    level: &'a Level,
    rules: &'a Rules,
    paint: &'a Paint,
    spent_triggers: &'a SpentTriggers,
    crumbling: &'a Crumbling,
    /// For each team.
    stomp_targets: [StompTargets; 2],
    now: u32,
    player: u32,
    player_role: Role,
    are_gates_open: bool,
    is_over: bool,
}

#[derive(Default)]
struct MoveOutput {
    events: Vec<Event>,
    fired_triggers: Vec<FiredTrigger>,
    stomps: Vec<PendingEffect>,
    /// The ids of those whose ground pounds struck the ground or an enemy.
    pounders: Vec<u32>,
}

impl MovePhase<'_> {
    fn move_actor(&self, actor: &mut Actor, intent: Intent, output: &mut MoveOutput) {
        let character = actor.character(&self.rules.cast);
        if let Some(flight) = character.and_then(Character::flight) {
            actor.hold_altitude(self.level, flight, intent, self.now);
        }
        let body = &mut actor.pawn.body;
        let is_on_fixed_ground = || {
            body.ground.is_some_and(|ground| {
                !self.level.is_moving(ground.solid)
                    && !self.level.is_absent(ground.solid)
                    && self.level.footing(ground.solid, 0.0).belt_velocity == Vec3::ZERO
            })
        };
        // A turret needs no step, only to aim.
        if character.is_some_and(Character::is_turret) && is_on_fixed_ground() {
            body.turn(intent.turn);
            body.pitch = intent.pitch;
            actor.gait.facing = body.heading;
            return;
        }

        let role = if actor.id == self.player {
            self.player_role
        } else {
            Role::Bot
        };
        let targets = &self.stomp_targets[actor.team as usize];
        let context = StepContext {
            level: self.level,
            feel: &actor.feel(self.rules),
            tick: self.now,
            role,
            status: actor.status(&self.rules.cast, self.paint, self.now),
            spent_triggers: self.spent_triggers,
            crumbling: self.crumbling,
            are_gates_open: self.are_gates_open,
            enemies: &targets.hit_boxes,
        };
        let is_person = character.is_none_or(Character::is_person);
        let result = actor.step(&context, intent, None, |event| {
            let is_kept = match event.kind {
                EventKind::Fell => !self.is_over || role == Role::Runner,
                EventKind::Splashed | EventKind::Launched { .. } => true,
                // Robots' footsteps would crowd everything else out of the recent events.
                _ => is_person,
            };
            if is_kept {
                output.events.push(event);
            }
        });
        if let Some(index) = result.stomped {
            output
                .stomps
                .extend(targets.effects(index, actor, context.feel));
        }
        let has_struck = result.moved.landed.is_some() || result.stomped.is_some();
        if has_struck && actor.pawn.body.is_performing(MoveKind::GroundPound) {
            output.pounders.push(actor.id);
        }
        for &trigger in &result.fired {
            output.fired_triggers.push(FiredTrigger {
                actor: actor.id,
                trigger,
            });
        }
        if result.is_lost && role != Role::Runner {
            self.lose(actor);
        }
    }

    /// With no checkpoint to go back to, a fall kills a fighter, and sends anyone else to the start.
    fn lose(&self, actor: &mut Actor) {
        match &mut actor.fighter {
            Some(_) if self.is_over => {}
            Some(fighter) => fighter.health = 0.0,
            None => actor.put(
                self.level.spawn(&self.rules.feel, None, self.now + 1),
                self.now + 1,
            ),
        }
    }
}
