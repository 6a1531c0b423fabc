//! Value noise: a blend of random values at the eight corners around a point.

use super::cell::{Cell, HASH_BYTE_SHIFT, INTEGER_BIAS, Points};
use fearless_simd::prelude::*;

#[inline(always)]
pub(super) fn noise<S: Simd>(simd: S, keys: [u32; 3], points: Points<S>) -> S::f64s {
    let cell = Cell::around(simd, keys, points);
    let [x, y, z] = cell.local(points);
    let [x, y, z] = [fade::<S>(x), fade::<S>(y), fade::<S>(z)];
    let near = lerp::<S>(edge(&cell, 0, 0, x), edge(&cell, 1, 0, x), y);
    let far = lerp::<S>(edge(&cell, 0, 1, x), edge(&cell, 1, 1, x), y);
    lerp::<S>(near, far, z) * 2.0 - 1.0
}

/// Interpolates along one of the cell's four edges that run along x.
#[inline(always)]
fn edge<S: Simd>(cell: &Cell<S>, y_side: usize, z_side: usize, fade: S::f64s) -> S::f64s {
    let near = corner_value::<S>(cell.hash([0, y_side, z_side]));
    let far = corner_value::<S>(cell.hash([1, y_side, z_side]));
    lerp::<S>(near, far, fade)
}

/// From 0 to 1.
#[inline(always)]
fn corner_value<S: Simd>(hash: S::u64s) -> S::f64s {
    let byte = (hash >> HASH_BYTE_SHIFT) & u64::from(u8::MAX);
    let byte = (byte | INTEGER_BIAS.to_bits()).bitcast::<S::f64s>() - INTEGER_BIAS;
    // Multiplying by the reciprocal would round some bytes differently.
    byte / f64::from(u8::MAX)
}

/// Perlin's quintic fade.
#[inline(always)]
fn fade<S: Simd>(t: S::f64s) -> S::f64s {
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

/// Weights both ends, which rounds differently from the Perlin kernel's interpolation.
#[inline(always)]
fn lerp<S: Simd>(near: S::f64s, far: S::f64s, fade: S::f64s) -> S::f64s {
    near * (-fade + 1.0) + far * fade
}
