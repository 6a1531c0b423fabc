//! A jump that grows with the speed of the run: the plain jump from a stand, and this one at top speed.

use super::context::MoveContext;
use super::definition::{Move, MoveStart, MoveTimers};
use super::jump_arc::JumpArc;
use crate::routine::Routine;
use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct RunningJump {
    /// A jump is stronger the faster the run. These values are those at top speed.
    pub enabled: bool,
    #[param(flatten, default = JumpArc::new(1.15, 1.0))]
    pub arc: JumpArc,
}

impl Move for RunningJump {
    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        context.body.can_jump_from_ground() && context.speed_share() > 0.0
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        self.arc.carry_run(context);
        Ok(MoveTimers::default())
    }

    fn arc(&self) -> Option<&JumpArc> {
        Some(&self.arc)
    }

    /// The plain jump's own routine performs it.
    fn routines(&self) -> Vec<Routine> {
        Vec::new()
    }
}
