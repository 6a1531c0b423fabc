//! The dash jump: a jump out of a dash along the ground, which carries its speed.

use super::context::MoveContext;
use super::definition::{Move, MoveStart, MoveTimers};
use super::jump_arc::{JumpArc, solver_keys};
use crate::intent::Button;
use crate::move_kind::MoveKind;
use crate::routine::{Routine, Step, Until};
use crate::time::ticks;
use apsis_params::Params;

/// Its routine jumps this many seconds into the dash, or on its last tick.
const ROUTINE_DELAY: f32 = 0.1;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct DashJump {
    /// Jumping during a dash on the ground leaps low and fast. It needs a dash.
    pub enabled: bool,
    #[param(flatten, default = JumpArc { steer_delay: 0.15, ..JumpArc::new(0.75, 2.2) })]
    pub arc: JumpArc,
}

impl Move for DashJump {
    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn requires(&self) -> Option<MoveKind> {
        Some(MoveKind::Dash)
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        context.body.is_performing(MoveKind::Dash)
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        if !context.body.can_jump_from_ground() {
            return Err("the dash was in the air");
        }
        let direction = context
            .body
            .ground_velocity
            .normalize_or(context.body.facing());
        self.arc.set_off(context, direction);
        Ok(MoveTimers::default())
    }

    fn arc(&self) -> Option<&JumpArc> {
        Some(&self.arc)
    }

    fn routines(&self) -> Vec<Routine> {
        vec![
            Routine::of(
                MoveKind::DashJump,
                "Dash on the ground, and jump during it.",
                [Step::FORWARD.jump()],
            )
            .after([Step::FORWARD
                .pressing(Button::Dash)
                .until(Until::Into(MoveKind::Dash, ticks(ROUTINE_DELAY)))])
            .solved_by(solver_keys("dash_jump")),
        ]
    }
}
