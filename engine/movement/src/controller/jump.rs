//! The jump formula and its assists.

use super::state::Controller;
use crate::body::JumpState;
use crate::intent::{Button, Intent};
use crate::move_result::JumpRefusal;
use crate::time::{TICK, TICKS_PER_SECOND, ticks};

/// What becomes of a press of Jump in mid-air.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AirPress {
    AirJump,
    /// It stays in the jump buffer, for a jump from the ground.
    Buffer,
}

impl Controller<'_> {
    /// Works out the vertical speed for this tick.
    pub(super) fn jump(&mut self, intent: Intent, air_press: AirPress) {
        self.handle_jump_press(intent.pressed.has(Button::Jump), air_press);
        if self.body.is_grounded() {
            return;
        }
        self.drop_past_lift();
        self.cut_jump_if_released(intent.held.has(Button::Jump));
        let pulse = self.next_pulse();

        let jump = &self.feel.jump;
        let speed = jump.momentum * self.body.vertical_speed + pulse - self.speed_lost_to_gravity();
        self.body.vertical_speed = speed.max(-jump.max_fall_speed);
        self.body.lift.clearance += self.body.vertical_speed * TICK;
        self.result.pulse = pulse;
    }

    fn speed_lost_to_gravity(&self) -> f32 {
        let speed = self.body.vertical_speed;
        let mut loss = self.feel.gravity / TICKS_PER_SECOND;
        if speed < 0.0 {
            loss *= self.feel.jump.fall_multiplier;
        }
        let is_held = self
            .body
            .jump
            .is_some_and(|jump| !jump.released && jump.age > 1);
        if is_held && speed.abs() < self.feel.assist.hang_speed {
            loss *= self.feel.assist.hang_gravity;
        }
        loss
    }

    fn handle_jump_press(&mut self, pressed: bool, air_press: AirPress) {
        let assist = &self.feel.assist;
        if pressed {
            self.body.jump_buffer_ticks = 1 + ticks(assist.jump_buffer);
        }
        let can_jump_from_ground = self.body.can_jump_from_ground();
        self.body.coyote_ticks = self.body.coyote_ticks.saturating_sub(1);
        if self.body.jump_buffer_ticks == 0 {
            return;
        }
        if can_jump_from_ground {
            self.result.jumped = true;
            self.start_jump(1.0);
        } else if air_press == AirPress::AirJump {
            self.result.air_jumped = true;
            self.body.air_jumps_used += 1;
            self.start_jump(assist.air_jump_strength);
        } else {
            self.body.jump_buffer_ticks -= 1;
            self.result.jump_refusal = match (pressed, self.body.jump_buffer_ticks) {
                (true, 0) => Some(JumpRefusal::InAir),
                (true, _) => Some(JumpRefusal::Buffered),
                (false, 0) => Some(JumpRefusal::Expired),
                (false, _) => None,
            };
        }
    }

    fn start_jump(&mut self, strength: f32) {
        self.body.vertical_speed = 0.0;
        if self.body.is_grounded() {
            self.leave_ground();
        }
        self.body.jump = Some(JumpState {
            age: 0,
            strength,
            released: false,
        });
        self.body.jump_buffer_ticks = 0;
        self.body.coyote_ticks = 0;
    }

    /// Variable jump height.
    fn cut_jump_if_released(&mut self, held: bool) {
        let assist = &self.feel.assist;
        let Some(jump) = &mut self.body.jump else {
            return;
        };
        if held || jump.released || jump.age < ticks(assist.shortest_hold).max(1) {
            return;
        }
        jump.released = true;
        if assist.release_cut > 0.0 {
            jump.strength = 0.0;
            self.body.vertical_speed -= self.body.vertical_speed.max(0.0) * assist.release_cut;
        }
    }

    /// Worked out from the feel each tick, so that an edit acts in mid-air.
    fn next_pulse(&mut self) -> f32 {
        let settings = &self.feel.jump;
        let Some(jump) = &mut self.body.jump else {
            return 0.0;
        };
        let age = jump.age;
        jump.age += 1;
        if age < settings.pulse_count {
            jump.strength * settings.pulse * libm::powf(settings.decay, age as f32)
        } else {
            0.0
        }
    }
}
