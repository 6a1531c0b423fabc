//! Stomping: bouncing off an enemy that the body comes down on. The game finds the enemy.

use super::context::MoveContext;
use super::definition::{Move, MoveStart, MoveTimers};
use super::jump_arc::{JumpArc, solver_keys};
use crate::intent::Button;
use crate::move_kind::MoveKind;
use crate::routine::{Routine, Setting, Step, Until};
use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct Stomp {
    /// Landing on an enemy hurts it, and bounces. Holding Jump bounces higher.
    pub enabled: bool,
    /// The damage that it deals. A ground pound deals twice this.
    #[param(default = 100.0, label = "Stomp damage", limits = 0.0..=1000000.0, slider = 0.0..=400.0)]
    pub damage: f32,
    #[param(flatten, default = JumpArc::new(1.1, 1.0))]
    pub arc: JumpArc,
}

impl Move for Stomp {
    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        context.body.moves.is_bouncing
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        context.body.restore_air_moves();
        self.arc.carry_run(context);
        Ok(MoveTimers::default())
    }

    fn arc(&self) -> Option<&JumpArc> {
        Some(&self.arc)
    }

    fn routines(&self) -> Vec<Routine> {
        vec![
            Routine::of(
                MoveKind::Stomp,
                "Land on an enemy, with Jump held.",
                [Step::FORWARD.holding(Button::Jump).until(Until::Landed)],
            )
            .after([
                Step::RUN_UP,
                Step::FORWARD.pressing(Button::Jump).until(Until::Bounced),
            ])
            .at(Setting::Enemy)
            .solved_by(solver_keys("stomp")),
        ]
    }
}
