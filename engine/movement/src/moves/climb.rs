//! Climbing a surface that is marked for it.

use super::context::MoveContext;
use super::definition::{Move, MoveStart, Transition};
use super::wall::{LET_GO_TICKS, climb_along, pushes_into, try_start_climbing};
use crate::intent::Button;
use crate::move_kind::MoveKind;
use crate::routine::{Routine, Setting, Step, Travel, Until};
use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct Climb {
    /// Pushing into a `climbable` solid climbs it. Jump, or press Dive, to let go.
    pub enabled: bool,
    /// How fast it climbs, any way.
    #[param(default = 4.0, label = "Climb speed", unit = "m/s", limits = 0.05..=100.0, slider = 1.0..=10.0)]
    pub speed: f32,
}

impl Move for Climb {
    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        context
            .body
            .moves
            .touched_wall()
            .is_some_and(|wall| pushes_into(&wall, context.wish))
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        if !context
            .body
            .moves
            .wall
            .is_some_and(|wall| wall.is_climbable)
        {
            return Err("the wall is not marked as climbable");
        }
        try_start_climbing(context, self.speed)
    }

    fn tick(&self, context: &mut MoveContext<'_, '_>, _ticks_left: u32) -> Transition {
        if context.intent.pressed.has(Button::Dive) {
            context
                .body
                .moves
                .set_cooldown(MoveKind::Climb, LET_GO_TICKS);
            return Transition::End;
        }
        match context.body.moves.touched_wall() {
            Some(wall) if wall.is_climbable => climb_along(context, &wall, self.speed),
            _ => Transition::End,
        }
    }

    fn routines(&self) -> Vec<Routine> {
        let steps = [
            Step::FORWARD.until(Until::Started(MoveKind::Climb)),
            Step::FORWARD.until(Until::Landed),
        ];
        vec![
            Routine::of(MoveKind::Climb, "Push into a climbable wall.", steps)
                .after([Step::FORWARD.until(Until::Blocked)])
                .at(Setting::ClimbableWall)
                .going(Travel::Vertical)
                .solved_by(["climb.speed"]),
        ]
    }
}
