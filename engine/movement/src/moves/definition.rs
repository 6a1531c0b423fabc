//! What every move defines.

use crate::body::Body;
use crate::input_script::InputScript;
use crate::intent::Intent;
use crate::move_state::MoveLayer;

/// What a move works with. The body's position is relative to the floating origin.
pub(crate) struct MoveContext<'a> {
    pub body: &'a mut Body,
    pub intent: Intent,
    /// The run's top speed, with the body's modifiers as they were before this layer ran.
    pub top_speed: f32,
}

/// The timers that a move starts with, in ticks.
#[derive(Clone, Copy, Default)]
pub(crate) struct MoveTimers {
    pub duration: u32,
    /// From this start to the earliest next one.
    pub cooldown: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Transition {
    Continue,
    End,
}

pub(crate) trait Move {
    fn layer(&self) -> MoveLayer;

    /// Whether the keys still steer the body during it.
    fn allows_steering(&self) -> bool;

    /// What to press, from a stand on suitable ground, to perform it.
    fn inputs(&self) -> InputScript;

    /// Starts it if it should start now, in place of any move of its layer. It is asked on every tick
    /// outside its cooldown, even while it runs.
    fn try_start(&self, context: &mut MoveContext<'_>) -> Option<MoveTimers>;

    /// Runs on each of its ticks, the first included. `ticks_left` is its duration on that one.
    fn tick(&self, context: &mut MoveContext<'_>, ticks_left: u32) -> Transition;
}
