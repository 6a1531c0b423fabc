//! Looking ahead for a landing, so that a press just before one does not spend an air jump.

use super::move_body;
use crate::{Body, Button, Buttons, Feel, Intent, Level, ticks};

/// What becomes of a press of Jump in mid-air.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AirPress {
    AirJump,
    /// It stays in the jump buffer, for a jump from the ground.
    Buffer,
}

/// A buffered press is judged afresh on each tick, so it is an air jump as soon as the landing is missed.
pub(super) fn air_press(
    level: &Level,
    feel: &Feel,
    body: &Body,
    intent: Intent,
    tick: u32,
) -> AirPress {
    let buffer = if intent.pressed.has(Button::Jump) {
        1 + ticks(feel.assist.jump_buffer)
    } else {
        body.buffer
    };
    if buffer == 0 || body.air_jumps_used >= feel.assist.air_jumps {
        return AirPress::Buffer;
    }
    if !body.has_footing() && lands_within(level, feel, *body, intent, tick..tick + buffer - 1) {
        AirPress::Buffer
    } else {
        AirPress::AirJump
    }
}

/// With the keys held as they are, and no jump.
fn lands_within(
    level: &Level,
    feel: &Feel,
    mut body: Body,
    mut intent: Intent,
    ticks: std::ops::Range<u32>,
) -> bool {
    body.buffer = 0;
    intent.pressed = intent.pressed.without(Button::Jump);
    for tick in ticks {
        move_body(level, feel, &mut body, intent, tick);
        if body.is_grounded() {
            return true;
        }
        intent = Intent {
            pressed: Buttons::default(),
            turn: 0.0,
            ..intent
        };
    }
    false
}
