//! Measures frames, and turns their uneven lengths into fixed ticks.

use apsis_sim::TICKS_PER_SECOND;

/// After a stall, no more than this many seconds are caught up.
pub(super) const MAX_FRAME_SECONDS: f64 = 0.25;
/// While paused, a long frame means that the window was idle, and should move nothing far.
const MAX_PAUSED_FRAME_SECONDS: f32 = 0.05;
/// The weight of the newest frame in the running mean.
const SMOOTHING: f32 = 0.1;

/// A fixed-timestep accumulator.
#[derive(Default)]
pub struct Clock {
    /// The fraction of a tick that has passed and not been run.
    accumulator: f64,
}

impl Clock {
    /// The number of ticks due after `elapsed` real seconds, at a multiple of normal speed.
    pub fn advance(&mut self, elapsed: f64, speed: f32) -> u32 {
        self.accumulator +=
            elapsed.clamp(0.0, MAX_FRAME_SECONDS) * f64::from(TICKS_PER_SECOND * speed);
        let due = self.accumulator.floor();
        self.accumulator -= due;
        due as u32
    }

    /// How far to interpolate from the last tick but one toward the last, from 0 to 1.
    pub fn blend(&self) -> f32 {
        self.accumulator as f32
    }
}

/// The lengths of frames, in seconds.
pub struct FrameClock {
    /// The latest frame's, limited so that a stall makes nothing jump.
    pub delta: f32,
    /// The running mean of those in which the game ran.
    pub mean: f32,
    last_start: Option<f64>,
}

impl Default for FrameClock {
    fn default() -> Self {
        Self {
            delta: 0.0,
            mean: 1.0 / 60.0,
            last_start: None,
        }
    }
}

impl FrameClock {
    /// Returns the seconds since the last frame began, with no limit.
    pub fn begin_frame(&mut self, now: f64, is_paused: bool) -> f64 {
        let elapsed = self.last_start.map_or(0.0, |last| now - last);
        self.last_start = Some(now);
        let limit = if is_paused {
            MAX_PAUSED_FRAME_SECONDS
        } else {
            MAX_FRAME_SECONDS as f32
        };
        self.delta = (elapsed as f32).min(limit);
        if !is_paused && elapsed > 0.0 {
            self.mean += (self.delta - self.mean) * SMOOTHING;
        }
        elapsed
    }
}
