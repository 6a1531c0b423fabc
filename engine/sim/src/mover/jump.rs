//! The jump formula and its assists.

use super::{AirPress, Mover, Refusal};
use crate::{Button, Intent, Jumping, TICK, TICKS_PER_SECOND, ticks};

impl Mover<'_> {
    /// Works out the vertical speed for this tick.
    pub(super) fn jump(&mut self, intent: Intent, in_air: AirPress) {
        self.take_press(intent.pressed.has(Button::Jump), in_air);
        if self.body.is_grounded() {
            return;
        }
        self.drop_past_lift();
        let jump = &self.feel.jump;
        let assist = &self.feel.assist;
        self.cut_if_released(intent.held.has(Button::Jump));
        let push = self.next_pulse();

        let speed = self.body.speed;
        let hanging = self
            .body
            .jump
            .is_some_and(|jump| !jump.released && jump.age > 1)
            && speed.abs() < assist.hang_speed;
        let mut pull = self.feel.gravity / TICKS_PER_SECOND;
        if speed < 0.0 {
            pull *= jump.fall_multiplier;
        }
        if hanging {
            pull *= assist.hang_gravity;
        }
        self.body.speed = (jump.momentum * speed + push - pull).max(-jump.max_fall_speed);
        self.moved.pulse = push;
        self.body.lift.clearance += self.body.speed * TICK;
    }

    fn take_press(&mut self, pressed: bool, in_air: AirPress) {
        let assist = &self.feel.assist;
        if pressed {
            self.body.buffer = 1 + ticks(assist.jump_buffer);
        }
        let has_footing = self.body.has_footing();
        self.body.coyote = self.body.coyote.saturating_sub(1);
        if self.body.buffer == 0 {
            return;
        }
        if has_footing {
            self.moved.jumped = true;
            self.start_jump(1.0);
        } else if in_air == AirPress::AirJump {
            self.moved.air_jumped = true;
            self.body.air_jumps_used += 1;
            self.start_jump(assist.air_jump_strength);
        } else {
            self.body.buffer -= 1;
            self.moved.refusal = match (pressed, self.body.buffer) {
                (true, 0) => Some(Refusal::InAir),
                (true, _) => Some(Refusal::Buffered),
                (false, 0) => Some(Refusal::Expired),
                (false, _) => None,
            };
        }
    }

    fn start_jump(&mut self, strength: f32) {
        self.body.speed = 0.0;
        if self.body.is_grounded() {
            self.leave_ground();
        }
        self.body.jump = Some(Jumping {
            age: 0,
            strength,
            released: false,
        });
        self.body.buffer = 0;
        self.body.coyote = 0;
    }

    fn cut_if_released(&mut self, held: bool) {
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
            self.body.speed -= self.body.speed.max(0.0) * assist.release_cut;
        }
    }

    /// Worked out from the feel each tick, so that an edit acts in mid-air.
    fn next_pulse(&mut self) -> f32 {
        let feel = &self.feel.jump;
        let Some(jump) = &mut self.body.jump else {
            return 0.0;
        };
        let pulsing = jump.age < feel.pulse_count;
        let push = if pulsing {
            jump.strength * feel.pulse * libm::powf(feel.decay, jump.age as f32)
        } else {
            0.0
        };
        jump.age += 1;
        push
    }
}
