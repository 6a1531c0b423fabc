//! What every move defines.

use super::context::MoveContext;
use super::jump_arc::JumpArc;
use crate::body::Body;
use crate::move_kind::MoveKind;
use crate::routine::Routine;

/// The timers that a move starts with, in ticks.
#[derive(Clone, Copy, Default)]
pub(crate) struct MoveTimers {
    pub duration: u32,
    /// From this start to the earliest next one.
    pub cooldown: u32,
}

/// Its timers, or why it cannot start, in words that follow "did not start:".
pub(crate) type MoveStart = Result<MoveTimers, &'static str>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Transition {
    Continue,
    End,
}

pub(crate) trait Move {
    fn is_enabled(&self) -> bool;

    /// The move that it cannot be performed without.
    fn requires(&self) -> Option<MoveKind> {
        None
    }

    /// Whether the player asks for it on this tick. A jump is asked only while Jump is pressed.
    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool;

    /// Starts it. One that cannot start leaves the body as it is.
    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart;

    /// Whether it can take over from itself.
    fn restarts(&self) -> bool {
        false
    }

    /// Runs on each tick of a stance or an action, the first included. `ticks_left` is its duration on that one.
    fn tick(&self, _context: &mut MoveContext<'_, '_>, _ticks_left: u32) -> Transition {
        Transition::End
    }

    /// How a jump differs from the plain one.
    fn arc(&self) -> Option<&JumpArc> {
        None
    }

    /// Runs when a jump lands.
    fn land(&self, _body: &mut Body) {}

    /// What to press to perform it. The lab knows it by these alone.
    fn routines(&self) -> Vec<Routine>;
}
