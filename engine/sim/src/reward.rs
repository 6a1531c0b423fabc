//! The rewards that are offered on leaving a planet.

use apsis_movement::ticks;
use serde::Serialize;

/// Seconds before a reward can be taken, so that a press that was meant for the fight takes none.
const GUARD_SECONDS: f32 = 0.7;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RewardOffer {
    /// The names of power-ups, from left to right.
    pub rewards: Vec<String>,
    /// The index of the one that a press would take.
    pub highlighted: usize,
    /// The tick at which it was made.
    pub since: u32,
    /// Which way the stick was pushed on the last tick: -1, 0 or 1.
    pub(crate) stick: i8,
    /// Radians that the player has looked to the right since the highlight last moved.
    pub(crate) turn: f32,
}

impl RewardOffer {
    pub fn can_be_taken(&self, tick: u32) -> bool {
        tick >= self.since + ticks(GUARD_SECONDS)
    }
}
