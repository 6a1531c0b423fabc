//! Everything that changes during play.

use crate::{Body, Button, Feel, Gait, Hulls, Intent, Layout, Level, Moved, move_body, ticks};
use glam::{Vec2, Vec3};
use std::sync::Arc;

/// How long Respawn is held to restart the run.
const RESTART_HOLD: f32 = 0.6;

/// How long an event stays in [`World::recent`], and how many may.
const MEMORY: f32 = 2.0;
const MOST_REMEMBERED: usize = 400;

/// Everything that decides the game, and nothing that only decides its look.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    pub feel: Feel,
    pub layout: Arc<Layout>,
    pub hulls: Arc<Hulls>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct World {
    /// The number of ticks that have run, and so the number of the next.
    pub tick: u32,
    pub actors: Vec<Actor>,
    /// Which actor takes the player's intent.
    pub player: usize,
    pub progress: Progress,
    /// The last seconds' events, oldest first. Particles are worked out from them, and so rewind.
    pub recent: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Actor {
    pub body: Body,
    pub gait: Gait,
    pub checkpoint: Option<usize>,
    /// The tick at which it was last put somewhere rather than moving there.
    pub placed_at: u32,
}

/// The run, from the start to the goal.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub outcome: Outcome,
    /// Ticks on the clock, which starts with the first move and stops at the goal.
    pub clock: u32,
    pub falls: u32,
    /// The run was edited or helped along, so it sets no record.
    pub tuned: bool,
    respawn_held: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    #[default]
    Running,
    Won,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub tick: u32,
    pub actor: usize,
    pub position: Vec3,
    pub up: Vec3,
    /// The way that it was going.
    pub way: Vec3,
    pub what: Happening,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    Jumped,
    AirJumped,
    Dashed,
    /// It is still dashing. This comes every few ticks.
    Dashing,
    Landed {
        speed: f32,
    },
    HitCeiling,
    Splashed,
    /// It is on the move. This comes every few ticks.
    Strode,
    Checkpoint,
    Died,
    Won,
}

impl Actor {
    pub fn new(body: Body, checkpoint: Option<usize>, tick: u32) -> Self {
        Self { body, gait: Gait::new(&body), checkpoint, placed_at: tick }
    }

    /// One tick of an actor with the level alone: moving, checkpoints, and coming back from a fall.
    pub fn step(
        &mut self,
        level: &Level,
        feel: &Feel,
        intent: Intent,
        tick: u32,
        mut tell: impl FnMut(&Body, Happening),
    ) -> Moved {
        let before = self.body;
        let moved = move_body(level, feel, &mut self.body, intent, tick);
        self.gait.follow(&self.body, &moved);
        let starts = [(moved.jumped, Happening::Jumped), (moved.air_jumped, Happening::AirJumped)];
        starts.into_iter().filter(|(happened, _)| *happened).for_each(|(_, what)| tell(&before, what));
        if moved.dashed {
            tell(&Body { run: self.body.run, ..before }, Happening::Dashed);
        }
        if self.body.dashing % 6 == 5 {
            tell(&self.body, Happening::Dashing);
        }
        if moved.hit_ceiling {
            tell(&self.body, Happening::HitCeiling);
        }
        if moved.splashed {
            tell(&self.body, Happening::Splashed);
        }
        if tick.is_multiple_of(4) && self.body.velocity().length() > 1.5 {
            tell(&self.body, Happening::Strode);
        }
        if let Some(speed) = moved.landed {
            tell(&self.body, Happening::Landed { speed });
        }

        let touched =
            level.layout().checkpoints.iter().position(|point| self.touches(feel, point.position, point.radius));
        if touched.is_some() && touched != self.checkpoint {
            self.checkpoint = touched;
            tell(&self.body, Happening::Checkpoint);
        }
        let died = moved.crushed || level.has_fallen(&self.body);
        if died {
            tell(&self.body, Happening::Died);
        }
        if died || intent.pressed.has(Button::Respawn) {
            *self = Self::new(level.spawn(feel, self.checkpoint, tick + 1), self.checkpoint, tick + 1);
        }
        moved
    }

    fn touches(&self, feel: &Feel, center: Vec3, radius: f32) -> bool {
        feel.body.touches_ball(self.body.feet, self.body.axis, center, radius)
    }

    /// Carries the actor over from the level as it was before an edit.
    pub fn adopt(&mut self, earlier: &Level, level: &Level, feel: &Feel, tick: u32) {
        let body = &mut self.body;
        body.feet = level.reseated(earlier, body.feet, body.planet).unwrap_or(body.feet);
        level.refit(feel, body, tick);
        self.checkpoint = self.checkpoint.filter(|index| *index < level.layout().checkpoints.len());
    }
}

impl World {
    pub(crate) fn new(level: &Level, feel: &Feel, tick: u32) -> Self {
        let player = Actor::new(level.spawn(feel, None, tick), None, tick);
        Self { tick, actors: vec![player], player: 0, progress: Progress::default(), recent: Vec::new() }
    }

    pub fn player(&self) -> &Actor {
        &self.actors[self.player]
    }

    /// Advances the world by one tick.
    pub(crate) fn step(&mut self, level: &Level, feel: &Feel, player: Intent) -> Vec<Event> {
        let mut events = self.move_actors(level, feel, player);
        self.judge(level, feel, player, &mut events);
        self.remember(&events);
        self.tick += 1;
        self.progress.respawn_held = if player.held.has(Button::Respawn) { self.progress.respawn_held + 1 } else { 0 };
        let again = self.progress.outcome != Outcome::Running && player.pressed.has(Button::Respawn);
        if again || self.progress.respawn_held == ticks(RESTART_HOLD) {
            *self = Self::new(level, feel, self.tick);
            self.progress.respawn_held = ticks(RESTART_HOLD);
        }
        events
    }

    fn remember(&mut self, events: &[Event]) {
        self.recent.extend(events);
        let old = self.recent.partition_point(|event| event.tick + ticks(MEMORY) < self.tick);
        self.recent.drain(..old.max(self.recent.len().saturating_sub(MOST_REMEMBERED)));
    }

    fn move_actors(&mut self, level: &Level, feel: &Feel, player: Intent) -> Vec<Event> {
        let (mut events, tick) = (Vec::new(), self.tick);
        for (index, actor) in self.actors.iter_mut().enumerate() {
            let intent = if index == self.player { player } else { Intent::default() };
            actor.step(level, feel, intent, tick, |body, what| {
                events.push(Event {
                    tick,
                    actor: index,
                    position: body.feet,
                    up: body.up,
                    way: body.run.normalize_or(body.heading),
                    what,
                });
            });
        }
        events
    }

    fn judge(&mut self, level: &Level, feel: &Feel, intent: Intent, events: &mut Vec<Event>) {
        if self.progress.outcome != Outcome::Running {
            return;
        }
        let own = events.iter().filter(|event| event.actor == self.player);
        self.progress.falls += own.filter(|event| event.what == Happening::Died).count() as u32;
        let moving =
            intent.movement != Vec2::ZERO || [Button::Jump, Button::Dash].iter().any(|b| intent.pressed.has(*b));
        self.progress.clock += u32::from(self.progress.clock > 0 || moving);
        if let Some(goal) =
            level.layout().goal.as_ref().filter(|goal| self.player().touches(feel, goal.center, goal.radius))
        {
            self.progress.outcome = Outcome::Won;
            let up = self.player().body.up;
            events.push(Event {
                tick: self.tick,
                actor: self.player,
                position: goal.center,
                up,
                way: up,
                what: Happening::Won,
            });
        }
    }

    pub(crate) fn adopt(&mut self, earlier: &Level, level: &Level, feel: &Feel) {
        // Before the clock starts, a player who stands at the start goes where it goes.
        let (old, new) = (&earlier.layout().player, &level.layout().player);
        let start_moved = old.start != new.start || old.facing != new.facing;
        if start_moved && self.progress == Progress::default() && level.layout().planets == earlier.layout().planets {
            *self = Self::new(level, feel, self.tick);
        }
        self.actors.iter_mut().for_each(|actor| actor.adopt(earlier, level, feel, self.tick));
        self.progress.tuned |= self.progress.clock > 0;
    }

    pub(crate) fn place_player(&mut self, level: &Level, feel: &Feel, feet: Vec3, heading: Vec3) {
        let body = level.place(feel, feet, heading, self.tick);
        self.actors[self.player] = Actor::new(body, self.player().checkpoint, self.tick);
        self.progress = Progress { tuned: true, ..Progress::default() };
    }

    /// Equal for equal worlds, on any machine.
    pub fn hash(&self) -> u64 {
        // Debug prints every field, and every float exactly, so no list of fields can go stale.
        crate::fingerprint(&format!("{self:?}"))
    }
}
