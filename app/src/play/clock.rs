//! Turns uneven frames into even ticks.

use apsis_sim::TICKS_PER_SECOND;

/// After a stall, no more than this many seconds are caught up.
const LONGEST_FRAME: f64 = 0.25;

#[derive(Default)]
pub struct Clock {
    /// The part of a tick that has passed and not been run.
    spare: f64,
}

impl Clock {
    /// The number of ticks due after `elapsed` real seconds, at a share of normal speed.
    pub fn advance(&mut self, elapsed: f64, speed: f32) -> u32 {
        self.spare += elapsed.clamp(0.0, LONGEST_FRAME) * f64::from(TICKS_PER_SECOND * speed);
        let due = self.spare.floor();
        self.spare -= due;
        due as u32
    }

    /// How far to draw from the last tick but one toward the last.
    pub fn blend(&self) -> f32 {
        self.spare as f32
    }
}
