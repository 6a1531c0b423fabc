//! Performs the steps of a routine that come before a take-off.

use crate::input_sequence::{InputSequence, Runner};
use crate::maneuver::Takeoff;
use crate::steering::push_stick;
use apsis_movement::Intent;
use glam::Vec3;

/// The longest that a step of a windup may take.
const MAX_WINDUP_STEP_TICKS: u32 = 600;

/// Performs a take-off's windup along `direction`. `None` if that leaves the body unable to jump.
pub(crate) fn wind_up(
    runner: &Runner<'_>,
    before: &InputSequence,
    takeoff: &Takeoff,
    direction: Vec3,
) -> Option<InputSequence> {
    let mut inputs = before.continuation();
    for step in &takeoff.windup {
        for elapsed in 0.. {
            let intent = along(&inputs, step.intent_after(elapsed), direction);
            runner.step(&mut inputs, intent)?;
            if step.is_over(elapsed + 1, inputs.body(), runner.feel.run.speed) {
                break;
            }
            // A jump of a chain that comes down far below has missed the floor.
            let body = inputs.body();
            if elapsed > MAX_WINDUP_STEP_TICKS
                || body.gravity.height_above(body.feet, before.body().feet)
                    < -2.0 * runner.feel.body.full_height()
            {
                return None;
            }
        }
    }
    inputs.body().can_jump_from_ground().then_some(inputs)
}

/// A routine's intent, with `direction` for its forward.
pub(crate) fn along(inputs: &InputSequence, intent: Intent, direction: Vec3) -> Intent {
    let body = inputs.body();
    let forward = direction
        .reject_from_normalized(body.up)
        .normalize_or_zero();
    let stick = forward * intent.movement.y + forward.cross(body.up) * intent.movement.x;
    Intent {
        held: intent.held,
        pressed: intent.pressed,
        ..push_stick(body, stick, forward)
    }
}
