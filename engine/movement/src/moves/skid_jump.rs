//! The skid jump, or side flip: a high jump the other way, out of a skid.

use super::context::MoveContext;
use super::definition::{Move, MoveStart, MoveTimers};
use super::jump_arc::{JumpArc, solver_keys};
use crate::move_kind::MoveKind;
use crate::routine::{Routine, Step, Until};
use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct SkidJump {
    /// Jumping during a skid flips high, the new way. It needs `skid`.
    pub enabled: bool,
    #[param(flatten, default = JumpArc { full_height: true, ..JumpArc::new(1.3, 0.7) })]
    pub arc: JumpArc,
}

impl Move for SkidJump {
    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn requires(&self) -> Option<MoveKind> {
        Some(MoveKind::Skid)
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        context.body.can_jump_from_ground() && context.body.is_performing(MoveKind::Skid)
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        self.arc.set_off(context, context.wish.normalize_or_zero());
        Ok(MoveTimers::default())
    }

    fn arc(&self) -> Option<&JumpArc> {
        Some(&self.arc)
    }

    fn routines(&self) -> Vec<Routine> {
        vec![
            Routine::of(
                MoveKind::SkidJump,
                "Pull back at top speed, and jump during the skid.",
                [Step::BACK.jump()],
            )
            .after([Step::RUN_UP, Step::BACK.until(Until::Ticks(2))])
            .solved_by(solver_keys("skid_jump")),
        ]
    }
}
