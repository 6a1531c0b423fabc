//! Sample-and-hold noise, which varies a bot's behaviour with no state to store.

use super::perception::Perception;

/// Ticks by which each actor's noise is offset from the last one's, so that they do not all change at once.
const STAGGER_TICKS: u32 = 37;

/// What a noise is for. The values go into the seeds, so recordings depend on them. They must be under 16.
#[derive(Clone, Copy)]
pub(super) enum Noise {
    /// Which way to circle a target.
    Strafe = 0,
    /// How far the aim is off to one side, or behind a target that runs.
    AimHorizontal = 1,
    AimVertical = 2,
    /// How far ahead to paint.
    PaintDistance = 3,
    /// Which way to go round an obstacle.
    Sidestep = 4,
    /// Whether it notices incoming projectiles.
    Attention = 5,
}

impl Perception<'_> {
    /// A random number from -1 to 1 that changes every `period_ticks`.
    pub(super) fn noise(&self, channel: Noise, period_ticks: u32) -> f32 {
        let sample = (self.now() + self.actor.id * STAGGER_TICKS) / period_ticks;
        let seed = (u64::from(self.level.layout().seed) << 40)
            ^ (u64::from(sample) << 16)
            ^ (u64::from(self.actor.id) << 4)
            ^ channel as u64;
        fastrand::Rng::with_seed(seed).f32() * 2.0 - 1.0
    }
}
