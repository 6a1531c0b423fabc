//! Swimming through ground that can be dived into, as a player does in their own paint.
//!
//! It has no parameters in the feel. The game gives its speed and grip, in the body's modifiers.

use super::context::MoveContext;
use super::definition::{Move, MoveStart, MoveTimers, Transition};
use crate::intent::Button;
use crate::modifiers::Traction;
use crate::routine::Routine;

pub(crate) struct Dive;

impl Dive {
    /// The traction of a dive, if the body can dive and the button is held.
    fn traction(context: &MoveContext<'_, '_>) -> Option<Traction> {
        if !context.intent.held.has(Button::Dive) {
            return None;
        }
        context.body.modifiers.dive_traction
    }
}

impl Move for Dive {
    fn is_enabled(&self) -> bool {
        true
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        Self::traction(context).is_some() && context.body.is_grounded()
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        if !context.body.modifiers.on_diveable_ground {
            return Err("the ground is not in its own paint");
        }
        Ok(MoveTimers::default())
    }

    /// The cast has its figures, so the lab has nothing to measure.
    fn routines(&self) -> Vec<Routine> {
        Vec::new()
    }

    fn tick(&self, context: &mut MoveContext<'_, '_>, _ticks_left: u32) -> Transition {
        let Some(traction) = Self::traction(context) else {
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
