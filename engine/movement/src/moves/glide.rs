//! Gliding: a slow, steady fall while Jump is held.

use super::context::MoveContext;
use super::definition::{Move, MoveStart, MoveTimers, Transition};
use crate::intent::Button;
use crate::move_kind::MoveKind;
use crate::routine::{Routine, Step};
use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct Glide {
    /// Pressing Jump in the air with no jump left, and holding it, glides.
    pub enabled: bool,
    /// How fast it sinks.
    #[param(default = 2.0, label = "Sink speed", unit = "m/s", limits = 0.05..=1000.0, slider = 0.5..=8.0)]
    pub fall_speed: f32,
    /// Its top speed, against the run speed.
    #[param(default = 1.2, label = "Glide speed", unit = "×", limits = 0.0..=20.0, slider = 0.5..=2.5)]
    pub speed: f32,
}

impl Move for Glide {
    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        context.body.moves.has_spare_press && context.intent.held.has(Button::Jump)
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        if context.body.vertical_speed > 0.0 {
            return Err("it is still rising");
        }
        // Slowing the fall would make a press that was meant for the landing run out before it.
        if context.is_about_to_land() {
            return Err("it was about to land, and the press was kept for a jump");
        }
        Ok(MoveTimers::default())
    }

    fn tick(&self, context: &mut MoveContext<'_, '_>, _ticks_left: u32) -> Transition {
        if !self.is_wanted(context) {
            return Transition::End;
        }
        context.limit_fall(self.fall_speed);
        context.effects.speed_factor = self.speed;
        Transition::Continue
    }

    fn routines(&self) -> Vec<Routine> {
        let steps = [Step::FORWARD.jump_to_apex(), Step::FORWARD.jump()];
        vec![
            Routine::of(
                MoveKind::Glide,
                "Jump, then press Jump again in the air and hold it.",
                steps,
            )
            .after([Step::RUN_UP])
            .solved_by(["glide.fall_speed", "glide.speed"]),
        ]
    }
}
