//! Running: from the movement keys to a horizontal velocity.

use super::state::Controller;
use crate::intent::Intent;
use crate::time::TICK;
use glam::Vec3;

/// The share of its speed that a swimmer loses.
const SWIM_DRAG: f32 = 0.3;
/// The share of the input that must lie against the motion to count as pulling back, and not as a turn.
const MIN_BACKWARD: f32 = 0.01;

impl Controller<'_> {
    pub(super) fn top_speed(&self) -> f32 {
        self.feel.run.speed * self.body.modifiers.speed() * (1.0 - SWIM_DRAG * self.body.wading)
    }

    /// It takes at least `slide_time` seconds to stop, or to reach top speed.
    pub(super) fn steer(&mut self, intent: Intent, slide_time: f32) {
        let run = &self.feel.run;
        let velocity = self.body.ground_velocity;
        let wish_direction = self.body.wish_direction(intent);
        let coasting =
            self.accelerate_toward(Vec3::ZERO, run.stop_time.max(slide_time), run.air_friction);
        let mut steered = if wish_direction == Vec3::ZERO {
            coasting
        } else {
            self.accelerate_toward(
                wish_direction * self.top_speed(),
                run.start_time.max(slide_time),
                run.air_control,
            )
        };
        if run.brakes
            && wish_direction.dot(velocity)
                < -MIN_BACKWARD * wish_direction.length() * velocity.length()
        {
            let direction = velocity.normalize_or_zero();
            steered -= direction * (steered - coasting).dot(direction).max(0.0);
        }
        self.body.ground_velocity = steered;
    }

    /// The velocity after one tick of an acceleration that would reach top speed in `time` seconds.
    fn accelerate_toward(&self, target: Vec3, time: f32, air_share: f32) -> Vec3 {
        let velocity = self.body.ground_velocity;
        let grip = if self.body.is_grounded() {
            self.body.modifiers.traction.grip
        } else {
            air_share
        };
        // The present speed counts too, so that a body whose top speed is lowered to 0 still stops.
        let change = grip * self.top_speed().max(velocity.length()) * TICK / time.max(1e-6);
        velocity.move_towards(target, change)
    }
}
