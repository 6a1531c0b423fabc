//! Crouching: a shorter, slower body, which fits under low roofs.

use super::context::MoveContext;
use super::definition::{Move, MoveStart, MoveTimers, Transition};
use crate::collide::Capsule;
use crate::intent::Button;
use crate::move_kind::MoveKind;
use crate::move_state::CrouchStart;
use crate::routine::{Routine, Step, Travel, Until};
use crate::time::ticks;
use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct Crouch {
    /// Holding Dive on the ground crouches. The body stands up only where there is room.
    pub enabled: bool,
    /// The height of the crouched body. It is never less than its width, nor more than standing.
    #[param(default = 1.0, label = "Crouched height", unit = "m", limits = 0.2..=40.0, slider = 0.5..=2.0)]
    pub height: f32,
    /// Its top speed, against the run speed.
    #[param(default = 0.4, label = "Crouched speed", unit = "×", limits = 0.01..=20.0, slider = 0.1..=1.0)]
    pub speed: f32,
}

impl Crouch {
    pub fn capsule(&self, standing: Capsule) -> Capsule {
        Capsule {
            height: self.height.min(standing.height),
            ..standing
        }
    }

    /// Whether a jump now would be one from a crouch, and not from a dive into paint.
    pub(super) fn is_jumped_from(context: &MoveContext<'_, '_>) -> bool {
        context.intent.held.has(Button::Dive)
            && context.body.can_jump_from_ground()
            && !context.body.is_performing(MoveKind::Dive)
    }

    /// Whether Dive is held on ground that it can crouch on. A floating body cannot.
    pub(super) fn is_held(context: &MoveContext<'_, '_>) -> bool {
        const MAX_WADING: f32 = 0.7;
        let body = &*context.body;
        context.intent.held.has(Button::Dive) && body.is_grounded() && body.wading < MAX_WADING
    }
}

impl Move for Crouch {
    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        Self::is_held(context) || context.body.is_crouched
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        context.body.moves.crouch_start = Some(CrouchStart {
            speed_share: context.speed_share(),
            ticks_ago: 0,
        });
        Ok(MoveTimers::default())
    }

    fn tick(&self, context: &mut MoveContext<'_, '_>, _ticks_left: u32) -> Transition {
        context.effects.crouches = Self::is_held(context);
        if !context.effects.crouches && !context.body.is_crouched {
            return Transition::End;
        }
        if context.body.is_grounded() {
            context.effects.speed_factor = self.speed;
        }
        Transition::Continue
    }

    fn routines(&self) -> Vec<Routine> {
        let steps = [Step::FORWARD
            .pressing(Button::Dive)
            .until(Until::Ticks(ticks(1.0)))];
        vec![
            Routine::of(MoveKind::Crouch, "Hold Dive, and walk for a second.", steps)
                .going(Travel::Ground)
                .solved_by(["crouch.speed"]),
        ]
    }
}
