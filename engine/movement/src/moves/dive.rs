//! Swimming through ground that can be dived into, as a player does in their own paint.
//!
//! It has no parameters in the feel. The game gives its speed and grip, in the body's modifiers.

use super::definition::{Move, MoveContext, MoveTimers, Transition};
use crate::input_script::{Action, InputScript};
use crate::intent::Button;
use crate::modifiers::Traction;
use crate::move_state::{MoveKind, MoveLayer};
use crate::time::ticks;

pub(crate) struct Dive;

impl Dive {
    /// The traction of a dive, if the body can dive and the button is held.
    fn wanted(context: &MoveContext<'_>) -> Option<Traction> {
        if !context.intent.held.has(Button::Dive) {
            return None;
        }
        context.body.modifiers.dive_traction
    }
}

impl Move for Dive {
    fn layer(&self) -> MoveLayer {
        MoveLayer::Stance
    }

    fn allows_steering(&self) -> bool {
        true
    }

    fn inputs(&self) -> InputScript {
        let second = 0..ticks(1.0);
        InputScript::default()
            .hold(Action::FORWARD, second.clone())
            .hold(Action::Press(Button::Dive), second)
    }

    fn try_start(&self, context: &mut MoveContext<'_>) -> Option<MoveTimers> {
        Self::wanted(context)?;
        let body = &*context.body;
        if body.moves.is_performing(MoveKind::Dive)
            || !body.is_grounded()
            || !body.modifiers.on_diveable_ground
        {
            return None;
        }
        Some(MoveTimers::default())
    }

    fn tick(&self, context: &mut MoveContext<'_>, _ticks_left: u32) -> Transition {
        let Some(traction) = Self::wanted(context) else {
            return Transition::End;
        };
        let body = &mut *context.body;
        // It lasts through a jump, until the body lands on other ground.
        if body.is_grounded() && !body.modifiers.on_diveable_ground {
            return Transition::End;
        }
        body.modifiers.traction = traction;
        Transition::Continue
    }
}
