//! Pulling up over the edge of a ledge that the body hangs from or has climbed to. It is also called a mantle.

use super::context::{Jumping, MoveContext};
use super::definition::{Move, MoveStart, MoveTimers, Transition};
use super::wall::hold_on;
use crate::intent::Button;
use crate::move_kind::MoveKind;
use crate::routine::Routine;
use crate::time::{TICK, ticks};
use apsis_params::Params;

/// Metres that the feet rise past the ledge, so that they clear it.
const CLEARANCE: f32 = 0.02;
/// The seconds allowed for moving in and setting down, once the body is up.
const SETTING_DOWN_TIME: f32 = 0.3;
/// How fast it moves in over the edge, in radii of the body a second, and how fast it sets down, in m/s.
const INWARD_SPEED: f32 = 9.0;
const SETTING_DOWN_SPEED: f32 = 1.0;
/// The metres that a swimmer leaps over the ledge.
const LEAP_HEIGHT: f32 = 0.7;

#[derive(Clone, Debug, PartialEq, Params)]
pub struct PullUp {
    /// How fast the body rises over a ledge that it has grabbed or climbed to. Low is laboured.
    #[param(default = 5.0, label = "Pull-up speed", unit = "m/s", limits = 0.2..=100.0, slider = 1.0..=12.0)]
    pub speed: f32,
}

/// The speed of the game's wall swim, while Dive is held. Such a body keeps that speed, and leaps out.
fn swim_speed(context: &MoveContext<'_, '_>) -> Option<f32> {
    let is_swimming = context.intent.held.has(Button::Dive);
    context
        .body
        .modifiers
        .wall_swim_speed
        .filter(|_| is_swimming)
}

impl Move for PullUp {
    fn is_enabled(&self) -> bool {
        true
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        let body = &*context.body;
        let holds_ledge = [MoveKind::LedgeGrab, MoveKind::Climb, MoveKind::WallSwim]
            .into_iter()
            .any(|kind| body.moves.is_performing(kind));
        holds_ledge && body.moves.pull_up_height.is_some()
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        let height = context.body.moves.pull_up_height.unwrap_or(0.0) + CLEARANCE;
        context.body.moves.pull_up_height = Some(height);
        let speed = swim_speed(context).unwrap_or(self.speed);
        Ok(MoveTimers {
            duration: ticks(height / speed + SETTING_DOWN_TIME),
            cooldown: 0,
        })
    }

    fn tick(&self, context: &mut MoveContext<'_, '_>, ticks_left: u32) -> Transition {
        let moves = context.body.moves;
        let is_over =
            context.body.is_grounded() || ticks_left == 0 || context.body.reorient_ticks > 0;
        let (Some(wall), Some(height), false) = (moves.wall, moves.pull_up_height, is_over) else {
            context.body.moves.pull_up_height = None;
            return Transition::End;
        };
        let swim_speed = swim_speed(context);
        if height <= 0.0 && swim_speed.is_some() {
            context.body.vertical_speed = (2.0 * context.gravity * LEAP_HEIGHT).sqrt();
            context.body.moves.pull_up_height = None;
            return Transition::End;
        }
        hold_on(context, &wall);
        context.effects.jumping = Jumping::Blocked;
        let rise = height.min(swim_speed.unwrap_or(self.speed) * TICK);
        let body = &mut *context.body;
        body.moves.pull_up_height = Some(height - rise);
        body.vertical_speed = if rise > 0.0 {
            rise / TICK
        } else {
            -SETTING_DOWN_SPEED
        };
        body.ground_velocity = -wall.normal * INWARD_SPEED * context.shapes.capsule().radius;
        Transition::Continue
    }

    /// Those of the moves that lead to it perform it.
    fn routines(&self) -> Vec<Routine> {
        Vec::new()
    }
}
