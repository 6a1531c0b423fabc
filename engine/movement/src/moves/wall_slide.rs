//! Sliding down a wall that the player is pushing into.

use super::context::MoveContext;
use super::definition::{Move, MoveStart, MoveTimers, Transition};
use super::wall::pushes_into;
use crate::move_kind::MoveKind;
use crate::routine::{Routine, Setting, Step, Travel, Until};
use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct WallSlide {
    /// Pushing into a wall slows a fall.
    pub enabled: bool,
    /// The fastest slide. Low clings; high feels like no grip at all.
    #[param(default = 3.0, label = "Slip speed", unit = "m/s", limits = 0.05..=1000.0, slider = 0.5..=12.0)]
    pub speed: f32,
}

impl Move for WallSlide {
    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        let body = &*context.body;
        let is_falling = !body.is_grounded() && body.vertical_speed + body.lift.speed <= 0.0;
        is_falling
            && body
                .moves
                .touched_wall()
                .is_some_and(|wall| pushes_into(&wall, context.wish))
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        context.body.vertical_speed += context.body.lift.speed;
        context.body.lift.speed = 0.0;
        Ok(MoveTimers::default())
    }

    fn tick(&self, context: &mut MoveContext<'_, '_>, _ticks_left: u32) -> Transition {
        if !self.is_wanted(context) {
            return Transition::End;
        }
        context.effects.grips = true;
        context.limit_fall(self.speed);
        Transition::Continue
    }

    fn routines(&self) -> Vec<Routine> {
        vec![
            Routine::of(
                MoveKind::WallSlide,
                "Jump at a wall, and keep pushing into it.",
                [Step::FORWARD.jump()],
            )
            .after([Step::FORWARD.until(Until::Blocked)])
            .at(Setting::Wall)
            .going(Travel::Vertical)
            .solved_by(["wall_slide.speed"]),
        ]
    }
}
