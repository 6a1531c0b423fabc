//! What a move works with, and what it can change about a tick.

use crate::body::Body;
use crate::intent::Intent;
use crate::solver::{NearbyShapes, SlopeLimit};
use crate::time::{TICK, seconds};
use glam::Vec3;

/// How hard a glide or a wall slows a fall that is too fast for it, in m/s².
const FALL_BRAKING: f32 = 120.0;

/// The body's position, and those of the shapes, are relative to the floating origin.
pub(crate) struct MoveContext<'a, 'w> {
    pub body: &'a mut Body,
    pub intent: Intent,
    /// Where the movement keys point. It is horizontal, and at most 1 long.
    pub wish: Vec3,
    /// The run's top speed, with the body's modifiers as they were before this layer ran.
    pub top_speed: f32,
    /// The feel's, in m/s².
    pub gravity: f32,
    /// On ice, the least seconds that it takes to stop.
    pub slide_time: f32,
    pub slope: SlopeLimit,
    /// Of the ground during a slide, with stairs counted as level.
    pub hill_normal: Vec3,
    pub shapes: &'a mut NearbyShapes<'w>,
    pub effects: &'a mut MoveEffects,
}

impl MoveContext<'_, '_> {
    /// The body's speed over the ground, as a share of the top speed.
    pub fn speed_share(&self) -> f32 {
        self.body.ground_velocity.length() / self.top_speed.max(1e-6)
    }

    /// A braking in m/s², or what ice leaves of it.
    pub fn braking_on_ice(&self, braking: f32) -> f32 {
        braking.min(self.top_speed.max(1.0) / self.slide_time.max(1e-6))
    }

    /// Whether the body would meet a floor within these metres, straight down.
    pub fn has_floor_within(&mut self, distance: f32) -> bool {
        let mut below = self.shapes.sweep(self.body.feet, -self.body.up, distance);
        below.any(|hit| self.slope.is_floor(hit.contact.normal))
    }

    /// Whether a press of Jump will still be in the jump buffer at the landing.
    pub fn is_about_to_land(&mut self) -> bool {
        let time_left = seconds(self.body.jump_buffer_ticks.saturating_sub(1));
        let fall = -self.body.vertical_speed * time_left;
        fall > 0.0 && self.has_floor_within(fall)
    }

    /// Brakes a fall down to this speed.
    pub fn limit_fall(&mut self, speed: f32) {
        let braked = -self.body.vertical_speed - FALL_BRAKING * TICK;
        self.effects.max_fall_speed = speed.max(braked);
    }
}

/// What the moves change about the rest of one tick.
#[derive(Clone, Copy)]
pub(crate) struct MoveEffects {
    /// The keys steer the body.
    pub steers: bool,
    /// Gravity and a jump's pulses act on it.
    pub falls: bool,
    pub jumping: Jumping,
    /// It holds on to its wall.
    pub grips: bool,
    /// It keeps to the crouched height, even where there is room to stand.
    pub crouches: bool,
    /// On the top speed.
    pub speed_factor: f32,
    pub max_fall_speed: f32,
}

impl MoveEffects {
    pub const NONE: Self = Self {
        steers: true,
        falls: true,
        jumping: Jumping::AsUsual,
        grips: false,
        crouches: false,
        speed_factor: 1.0,
        max_fall_speed: f32::MAX,
    };
}

/// What a press of Jump does during a move.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Jumping {
    AsUsual,
    /// It jumps as it would from the ground.
    FromGrip,
    /// The press waits in the jump buffer.
    Blocked,
}
