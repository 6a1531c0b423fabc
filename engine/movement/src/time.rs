//! The fixed timestep.

pub const TICKS_PER_SECOND: f32 = 60.0;
/// The length of a tick, in seconds.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND;

/// The nearest whole number of ticks.
pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND).round() as u32
}

pub fn seconds(ticks: u32) -> f32 {
    ticks as f32 / TICKS_PER_SECOND
}
