//! Surflet noise: the sum of a faded gradient from each of the eight corners around a point.

use super::cell::{Cell, Points};
use super::gradients::surflet;
use fearless_simd::prelude::*;

const RADIUS_SQUARED: f64 = 1.0;
/// Stretches the sum to span about -1 to 1.
const SCALE: f64 = 3.889_855_325_553_107_4;

#[inline(always)]
pub(super) fn noise<S: Simd>(simd: S, keys: [u32; 3], points: Points<S>) -> S::f64s {
    let cell = Cell::around(simd, keys, points);
    let [x, y, z] = cell.local(points);
    let mut sum = S::f64s::splat(simd, 0.0);
    for (z_side, z) in [z, z - 1.0].into_iter().enumerate() {
        for (y_side, y) in [y, y - 1.0].into_iter().enumerate() {
            let near = cell.hash([0, y_side, z_side]);
            let far = cell.hash([1, y_side, z_side]);
            sum += surflet(simd, near, [x, y, z], RADIUS_SQUARED);
            sum += surflet(simd, far, [x - 1.0, y, z], RADIUS_SQUARED);
        }
    }
    sum * SCALE
}
