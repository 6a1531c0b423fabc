//! The jump formula and its assists.

use super::state::Controller;
use crate::body::JumpState;
use crate::intent::{Button, Intent};
use crate::move_kind::{MoveKind, MoveLayer};
use crate::move_result::JumpRefusal;
use crate::moves::{JumpArc, Jumping, MoveEffects};
use crate::time::{TICK, TICKS_PER_SECOND, ticks};
use glam::FloatExt;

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
        self.handle_jump_press(intent, air_press);
        self.body.coyote_ticks = self.body.coyote_ticks.saturating_sub(1);
        self.body.moves.has_spare_press &= intent.held.has(Button::Jump);
        if self.body.is_grounded() || !self.effects.falls {
            return;
        }
        self.drop_past_lift();
        self.cut_jump_if_released(intent.held.has(Button::Jump));
        let pulse = self.next_pulse();

        let jump = &self.feel.jump;
        let speed = jump.momentum * self.body.vertical_speed + pulse - self.speed_lost_to_gravity();
        self.body.vertical_speed = speed.max(-jump.max_fall_speed.min(self.effects.max_fall_speed));
        self.body.lift.clearance += self.body.vertical_speed * TICK;
        self.result.pulse = pulse;
    }

    /// Of the special jump that the body is in.
    pub(super) fn jump_arc(&self) -> Option<&JumpArc> {
        self.feel.get_move(self.body.jump?.kind?).arc()
    }

    /// One of that jump's factors, or 1 for a plain jump.
    fn arc_factor(&self, factor: fn(&JumpArc) -> f32) -> f32 {
        match (self.jump_arc(), self.body.jump) {
            (Some(arc), Some(jump)) => 1.0.lerp(factor(arc), jump.weight),
            _ => 1.0,
        }
    }

    fn speed_lost_to_gravity(&self) -> f32 {
        let speed = self.body.vertical_speed;
        let mut loss = self.feel.gravity / TICKS_PER_SECOND * self.arc_factor(|arc| arc.gravity);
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

    fn handle_jump_press(&mut self, intent: Intent, air_press: AirPress) {
        let assist = &self.feel.assist;
        let pressed = intent.pressed.has(Button::Jump);
        if pressed {
            self.body.jump_buffer_ticks = 1 + ticks(assist.jump_buffer);
        }
        let is_allowed = self.effects.jumping != Jumping::Blocked;
        let is_asked = self.body.jump_buffer_ticks > 0;
        if ((is_asked && is_allowed) || self.body.moves.is_bouncing)
            && self.try_special_jump(intent)
        {
            return;
        }
        if !is_asked {
            return;
        }
        let has_footing =
            self.body.can_jump_from_ground() || self.effects.jumping == Jumping::FromGrip;
        if is_allowed && has_footing {
            self.result.jumped = true;
            self.start_jump(1.0);
        } else if is_allowed && air_press == AirPress::AirJump {
            self.result.air_jumped = true;
            self.body.air_jumps_used += 1;
            self.start_jump(assist.air_jump_strength);
        } else {
            self.body.jump_buffer_ticks -= 1;
            self.body.moves.has_spare_press |= pressed;
            self.result.jump_refusal = match (pressed, self.body.jump_buffer_ticks) {
                (true, 0) => Some(JumpRefusal::InAir),
                (true, _) => Some(JumpRefusal::Buffered),
                (false, 0) => Some(JumpRefusal::Expired),
                (false, _) => None,
            };
        }
    }

    /// Returns whether one of the feel's special jumps started. It ends the body's action.
    fn try_special_jump(&mut self, intent: Intent) -> bool {
        let speed_share = self.move_context(intent).speed_share();
        let started = self.start_move(MoveLayer::Jump, None, intent);
        self.body.moves.is_bouncing = false;
        let Some(kind) = started.map(|started| started.kind) else {
            return false;
        };
        self.result.jumped = true;
        self.result.started_jump = Some(kind);
        self.start_jump(1.0);
        self.body.moves.action = None;
        if let Some(jump) = &mut self.body.jump {
            jump.kind = Some(kind);
            if kind == MoveKind::RunningJump {
                jump.weight = speed_share.min(1.0);
            }
        }
        true
    }

    fn start_jump(&mut self, strength: f32) {
        self.body.vertical_speed = 0.0;
        if self.body.is_grounded() {
            self.jump_off_platform();
        } else if self.body.moves.is_gripping {
            self.leave_ground();
            self.body.moves.is_gripping = false;
            self.body.moves.action = None;
        }
        self.body.jump = Some(JumpState {
            age: 0,
            strength,
            released: false,
            kind: None,
            weight: 1.0,
        });
        self.body.jump_buffer_ticks = 0;
        self.body.coyote_ticks = 0;
        self.body.moves.has_spare_press = false;
        self.body.moves.last_landing = None;
        self.effects = MoveEffects::NONE;
    }

    /// Variable jump height.
    fn cut_jump_if_released(&mut self, held: bool) {
        let assist = &self.feel.assist;
        let held = held || self.jump_arc().is_some_and(|arc| arc.full_height);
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
        let pulse = settings.pulse * self.arc_factor(|arc| arc.strength);
        let Some(jump) = &mut self.body.jump else {
            return 0.0;
        };
        let age = jump.age;
        jump.age += 1;
        if age < settings.pulse_count {
            jump.strength * pulse * libm::powf(settings.decay, age as f32)
        } else {
            0.0
        }
    }
}
