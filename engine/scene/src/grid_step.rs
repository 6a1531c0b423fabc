//! The spacing of the marks on a ruler, a plot or a grid.

/// The least of 1, 2 or 5 times a power of ten that is at least `min`.
pub fn round_step(min: f32) -> f32 {
    let power = 10.0_f32.powf(min.log10().floor());
    for factor in [1.0, 2.0, 5.0] {
        if factor * power >= min {
            return factor * power;
        }
    }
    power * 10.0
}
