//! Simplex noise: the sum over the four corners of the tetrahedron around a point.

use super::cell::{Cell, Points};
use super::gradients::{gradient_dot, length_squared};
use fearless_simd::prelude::*;

/// The share of the sum of a point's coordinates that shears it onto the cubic lattice.
const SKEW: f64 = 1.0 / 3.0;
/// And the share that shears it back.
const UNSKEW: f64 = 1.0 / 6.0;

#[inline(always)]
pub(super) fn noise<S: Simd>(simd: S, keys: [u32; 3], [x, y, z]: Points<S>) -> S::f64s {
    let skew = (x + y + z) * SKEW;
    let cell = Cell::around(simd, keys, [x + skew, y + skew, z + skew]);
    let [cell_x, cell_y, cell_z] = cell.origin;
    let unskew = (cell_x + cell_y + cell_z) * UNSKEW;
    let x = x - (cell_x - unskew);
    let y = y - (cell_y - unskew);
    let z = z - (cell_z - unskew);

    // The corners lie on a path across the cell that takes the axes from the largest offset to the
    // least. A tie goes to the earlier axis.
    let (x_over_y, x_over_z, y_over_z) = (x.simd_ge(y), x.simd_ge(z), y.simd_ge(z));
    let largest = [
        x_over_y & x_over_z,
        !x_over_y & y_over_z,
        !x_over_z & !y_over_z,
    ];
    let not_least = [
        x_over_y | x_over_z,
        !x_over_y | y_over_z,
        !x_over_z | !y_over_z,
    ];

    let mut sum = contribution(simd, cell.hash([0, 0, 0]), [x, y, z]);
    let (hash, offset) = cell.corner(largest, [x, y, z]);
    sum += contribution(simd, hash, unskewed::<S>(offset, 1.0));
    let (hash, offset) = cell.corner(not_least, [x, y, z]);
    sum += contribution(simd, hash, unskewed::<S>(offset, 2.0));
    let offset = [x - 1.0, y - 1.0, z - 1.0];
    sum + contribution(simd, cell.hash([1, 1, 1]), unskewed::<S>(offset, 3.0))
}

/// Corrects the offset from a corner for the shear of the steps that lead to it.
#[inline(always)]
fn unskewed<S: Simd>([x, y, z]: Points<S>, steps: f64) -> Points<S> {
    let shear = steps * UNSKEW;
    [x + shear, y + shear, z + shear]
}

#[inline(always)]
fn contribution<S: Simd>(simd: S, hash: S::u64s, offset: Points<S>) -> S::f64s {
    let falloff = (length_squared::<S>(offset) * -2.0 + 1.0).max(0.0);
    let squared = falloff * falloff;
    (squared * 2.0 + squared * squared) * gradient_dot(simd, hash, offset)
}
