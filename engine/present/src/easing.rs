//! Curves over time, for animation and smoothing.

/// An impulse curve: it rises from 0 to 1 at `peak` seconds, then decays.
pub(crate) fn impulse(seconds: f32, peak: f32) -> f32 {
    seconds / peak * (1.0 - seconds / peak).exp()
}

/// Falls linearly from 1 to 0 over `duration` seconds.
pub(crate) fn fade_out(seconds: f32, duration: f32) -> f32 {
    (1.0 - seconds / duration).clamp(0.0, 1.0)
}

/// Exponential smoothing: the share of a gap that is left after `elapsed` seconds.
pub(crate) fn decay(elapsed: f32, time_constant: f32) -> f32 {
    if time_constant <= 0.0 {
        return 0.0;
    }
    (-elapsed / time_constant).exp()
}

/// An S-curve from 0 at `from` to 1 at `to`.
pub(crate) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The angle, within one turn, of something that spins at `rate` radians a second.
pub(crate) fn spin_angle(seconds: f64, rate: f64) -> f32 {
    (seconds * rate).rem_euclid(std::f64::consts::TAU) as f32
}
