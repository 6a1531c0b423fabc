//! Running: from the movement keys to a horizontal velocity.

use super::state::Controller;
use crate::intent::{Button, Intent};
use crate::move_kind::MoveKind;
use crate::time::{TICK, ticks};
use glam::Vec3;

/// The share of its speed that a swimmer loses.
const SWIM_DRAG: f32 = 0.3;
/// The share of the input that must lie against the motion to count as pulling back, and not as a turn.
const MIN_BACKWARD: f32 = 0.01;
/// Speed over the top speed by less than this factor is rounding.
const MIN_OVERSPEED: f32 = 1.001;

impl Controller<'_> {
    /// Standing, on level ground.
    pub(super) fn top_speed(&self) -> f32 {
        self.feel.run.speed * self.body.modifiers.speed() * (1.0 - SWIM_DRAG * self.body.wading)
    }

    pub(super) fn steer(&mut self, intent: Intent) {
        if !self.feel.turning.enabled {
            self.body.facing = None;
        }
        if !self.effects.steers || self.is_steering_delayed() {
            return;
        }
        let mut wish = self.body.wish_direction(intent);
        let top_speed = self.top_speed()
            * self.effects.speed_factor
            * self.feel.slopes.speed_factor(self.hill_normal(), wish);
        if self.feel.turning.enabled {
            let has_grip = self.footing.slide_time == 0.0;
            wish = self.feel.turning.turn(self.body, wish, top_speed, has_grip);
        }
        let velocity = self.body.ground_velocity;
        self.body.ground_velocity = if self.is_air_strafing(intent) {
            self.feel.air_strafe.accelerate(velocity, wish, top_speed)
        } else {
            self.run_toward(wish, top_speed)
        };
    }

    fn is_steering_delayed(&self) -> bool {
        match (self.jump_arc(), self.body.jump) {
            (Some(arc), Some(jump)) => jump.age < ticks(arc.steer_delay),
            _ => false,
        }
    }

    /// A tick on which the body jumps counts as one in the air, so that hopping loses no speed.
    fn is_air_strafing(&self, intent: Intent) -> bool {
        let will_jump = intent.pressed.has(Button::Jump) || self.body.jump_buffer_ticks > 0;
        self.feel.air_strafe.enabled && (!self.body.is_grounded() || will_jump)
    }

    /// The velocity after one tick. On ice it takes at least the ice's time to stop, or to reach top speed.
    fn run_toward(&self, wish: Vec3, top_speed: f32) -> Vec3 {
        let run = &self.feel.run;
        let velocity = self.body.ground_velocity;
        let slide_time = self.footing.slide_time;
        // The present speed counts too, so that a body whose top speed is lowered to 0 still stops.
        let speed = velocity.length();
        let coasting = self.accelerate_toward(
            Vec3::ZERO,
            run.friction_speed(speed, top_speed),
            run.stop_time.max(slide_time),
            run.air_friction,
        );
        if wish == Vec3::ZERO {
            return coasting;
        }
        let start_time = run.start_time.max(slide_time);
        let is_pulling_back = wish.dot(velocity) < -MIN_BACKWARD * wish.length() * speed;
        if !is_pulling_back && let Some(kept) = self.kept_speed(speed, top_speed) {
            let target = wish.normalize_or_zero() * kept;
            return self
                .accelerate_toward(target, speed, start_time, run.air_control)
                .clamp_length_max(kept);
        }
        let mut steered = self.accelerate_toward(
            wish * top_speed,
            top_speed.max(speed),
            start_time,
            run.air_control,
        );
        if run.brakes && is_pulling_back {
            let direction = velocity.normalize_or_zero();
            steered -= direction * (steered - coasting).dot(direction).max(0.0);
        }
        steered
    }

    /// What is left of a speed over the top speed after this tick, if such speed is kept at all. A
    /// special jump keeps its own whatever the feel's momentum.
    fn kept_speed(&self, speed: f32, top_speed: f32) -> Option<f32> {
        let momentum = &self.feel.momentum;
        let fade = if self.body.is_crouched && self.body.moves.is_performing(MoveKind::Crouch) {
            return None;
        } else if momentum.enabled {
            momentum.fade(self.body)
        } else if self.jump_arc().is_some() {
            0.0
        } else {
            return None;
        };
        let kept = speed - fade * TICK;
        (kept > top_speed * MIN_OVERSPEED).then_some(kept)
    }

    /// The velocity after one tick of an acceleration that would gain `speed` in `time` seconds.
    fn accelerate_toward(&self, target: Vec3, speed: f32, time: f32, air_share: f32) -> Vec3 {
        let grip = if self.body.is_grounded() {
            self.body.modifiers.traction.grip
        } else {
            air_share
        };
        let change = grip * speed * TICK / time.max(1e-6);
        self.body.ground_velocity.move_towards(target, change)
    }
}
