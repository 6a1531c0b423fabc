//! A body driven by intents, which are kept so that they can be played again.

use crate::body::across;
use crate::{Actor, Body, Feel, Intent, Level, TICK, move_body};
use glam::{Vec2, Vec3};

/// Radians a tick. The view follows the heading, so it turns as a person's would.
const TURN_RATE: f32 = 0.09;

/// Radians above the heading: a little down, where the next platform is.
const GAZE: f32 = -0.2;

#[derive(Clone, Debug, PartialEq)]
pub struct Trip {
    pub start: Body,
    pub start_tick: u32,
    pub intents: Vec<Intent>,
    /// After the last intent.
    pub body: Body,
}

impl Trip {
    pub fn new(body: Body, tick: u32) -> Self {
        Self {
            start: body,
            start_tick: tick,
            intents: Vec::new(),
            body,
        }
    }

    /// The number of the next tick.
    pub fn tick(&self) -> u32 {
        self.start_tick + self.intents.len() as u32
    }

    /// Whoever makes the trip: at the start, and after each tick.
    pub fn actors(&self, level: &Level, feel: &Feel) -> Vec<Actor> {
        let first = Actor::new(self.start, None, self.start_tick);
        let mut actor = first.clone();
        let later = (self.start_tick..)
            .zip(&self.intents)
            .map(|(tick, intent)| {
                actor.step(level, feel, *intent, tick, |_| {});
                actor.clone()
            });
        [first].into_iter().chain(later).collect()
    }

    /// An empty trip from where this one ends.
    pub(super) fn onward(&self) -> Self {
        Self::new(self.body, self.tick())
    }

    pub(super) fn then(mut self, onward: &Self) -> Self {
        self.intents.extend(&onward.intents);
        self.body = onward.body;
        self
    }

    /// `None` if the body is lost.
    pub(super) fn step(&mut self, level: &Level, feel: &Feel, intent: Intent) -> Option<()> {
        let tick = self.tick();
        let moved = move_body(level, feel, &mut self.body, intent, tick);
        self.intents.push(intent);
        (!moved.crushed && !level.has_fallen(&self.body)).then_some(())
    }

    /// The way across the ground to a point, as long as the distance across the ground.
    pub(super) fn way_to(&self, level: &Level, point: Vec3) -> Vec3 {
        way_between(level, self.body.feet, point, self.body.planet)
    }

    /// The keys that ask for a velocity, with the mouse turning toward `facing`.
    pub(super) fn steer(&self, feel: &Feel, velocity: Vec3, facing: Vec3) -> Intent {
        let mut body = self.body;
        let off = if facing.length() > 0.5 {
            body.turn_toward(facing)
        } else {
            0.0
        };
        let turn = (off * 0.2).clamp(-TURN_RATE, TURN_RATE);
        body.turn(turn);
        let forward = across(body.heading, body.up);
        let movement = Vec2::new(velocity.dot(forward.cross(body.up)), velocity.dot(forward))
            / feel.run.speed.max(1e-3);
        Intent {
            turn,
            pitch: GAZE,
            ..Intent::moving(movement.clamp_length_max(1.0))
        }
    }
}

pub(crate) fn way_between(level: &Level, from: Vec3, to: Vec3, planet: Option<usize>) -> Vec3 {
    let flat = (to - from).reject_from_normalized(level.up_at(from, planet));
    if planet.is_none() {
        return flat;
    }
    let rise = level.height_above(to, from, planet);
    flat.normalize_or_zero() * (from.distance_squared(to) - rise * rise).max(0.0).sqrt()
}

/// The fastest velocity along `way` from which the body can still stop at its end.
pub(super) fn braking(feel: &Feel, way: Vec3) -> Vec3 {
    let (direction, distance) = way.normalize_and_length();
    let stoppable = (1.4 * distance * feel.run.speed / feel.run.start_time.max(TICK)).sqrt();
    direction * stoppable.min(distance / (3.0 * TICK))
}
