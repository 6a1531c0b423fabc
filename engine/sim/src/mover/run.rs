//! Running and dashing: from an intent to a velocity across the ground.

use super::Mover;
use crate::body::across;
use crate::{Button, Intent, TICK, ticks};
use glam::Vec3;

/// The share of its speed that a swimmer loses.
const SWIM_DRAG: f32 = 0.3;
/// The share of the input that must lie against the motion for it to count as pulling back, and not as a turn.
const BACKWARD: f32 = 0.01;

impl Mover<'_> {
    pub(super) fn steer(&mut self, intent: Intent) {
        let run = &self.feel.run;
        let dash = &self.feel.dash;
        let body = &mut *self.body;
        let forward = across(body.heading, body.up);
        let speed = run.speed * body.modifiers.speed * (1.0 - SWIM_DRAG * body.wading);
        let movement = intent.movement.clamp_length_max(1.0);
        let wish = forward * movement.y + forward.cross(body.up) * movement.x;

        if intent.pressed.has(Button::Dash)
            && body.dash_wait == 0
            && dash.speed > 0.0
            && ticks(dash.time) > 0
        {
            body.run = wish.normalize_or(forward) * dash.speed * body.modifiers.dash;
            body.dashing = ticks(dash.time) + 1;
            body.dash_wait = ticks(dash.time) + ticks(dash.cooldown);
            self.moved.dashed = true;
        }
        body.dash_wait = body.dash_wait.saturating_sub(1);
        if body.dashing > 0 {
            body.dashing -= 1;
            if body.dashing > 0 {
                return;
            }
            body.run = body.run.clamp_length_max(speed);
        }

        let after = |target: Vec3, time: f32, in_air: f32| {
            let grip = if body.is_grounded() {
                body.modifiers.grip
            } else {
                in_air
            };
            // Measured against the present speed too, so that a body whose top speed is lowered to 0 stops.
            let change = grip * speed.max(body.run.length()) * TICK / time.max(1e-6);
            body.run.move_towards(target, change)
        };
        let coasting = after(Vec3::ZERO, run.stop_time, run.air_friction);
        let mut steered = if wish == Vec3::ZERO {
            coasting
        } else {
            after(wish * speed, run.start_time, run.air_control)
        };
        if run.brakes && wish.dot(body.run) < -BACKWARD * wish.length() * body.run.length() {
            let way = body.run.normalize_or_zero();
            steered -= way * (steered - coasting).dot(way).max(0.0);
        }
        body.run = steered;
    }
}
