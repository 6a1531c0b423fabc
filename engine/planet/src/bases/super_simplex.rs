//! SuperSimplex noise: the sum over four corners from each of two interleaved cubic lattices.

use super::cell::{Cell, FarSides, Points};
use super::gradients::surflet;
use fearless_simd::prelude::*;

/// The share of the sum of a point's coordinates that turns it half round the main diagonal.
const HALF_TURN: f64 = 2.0 / 3.0;
/// Half a cell, and enough whole cells that the two lattices' hashes are unrelated.
const SECOND_LATTICE_SHIFT: f64 = 512.5;
const RADIUS_SQUARED: f64 = 0.75;
/// Stretches the sum to span -1 to 1.
const SCALE: f64 = 1.0 / 0.086_766_400_165_536_9;

#[inline(always)]
pub(super) fn noise<S: Simd>(simd: S, keys: [u32; 3], [x, y, z]: Points<S>) -> S::f64s {
    let turn = (x + y + z) * HALF_TURN;
    let [x, y, z] = [turn - x, turn - y, turn - z];
    let sum = add_lattice(simd, keys, [x, y, z], S::f64s::splat(simd, 0.0));
    let shift = SECOND_LATTICE_SHIFT;
    add_lattice(simd, keys, [x + shift, y + shift, z + shift], sum) * SCALE
}

/// Adds to the sum the nearer end of each of the cell's four diagonals.
#[inline(always)]
fn add_lattice<S: Simd>(simd: S, keys: [u32; 3], points: Points<S>, sum: S::f64s) -> S::f64s {
    let cell = Cell::around(simd, keys, points);
    let local = cell.local(points);
    let [x, y, z] = local;
    let far_xyz = (x + y + z).simd_ge(1.5);
    let far_yz = (y - x + z).simd_ge(0.5);
    let far_xz = (x - y + z).simd_ge(0.5);
    let far_xy = (x + y - z).simd_ge(0.5);
    sum + contribution(simd, &cell, [far_xyz, far_xyz, far_xyz], local)
        + contribution(simd, &cell, [!far_yz, far_yz, far_yz], local)
        + contribution(simd, &cell, [far_xz, !far_xz, far_xz], local)
        + contribution(simd, &cell, [far_xy, far_xy, !far_xy], local)
}

#[inline(always)]
fn contribution<S: Simd>(
    simd: S,
    cell: &Cell<S>,
    far_sides: FarSides<S>,
    local: Points<S>,
) -> S::f64s {
    let (hash, offset) = cell.corner(far_sides, local);
    surflet(simd, hash, offset, RADIUS_SQUARED)
}
