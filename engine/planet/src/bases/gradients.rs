//! The 32 gradients of the simplex and surflet bases, worked out from a hash with no table.
//!
//! Indices 0 to 11 point at a cube's edges, four each in the xy, xz and yz planes, and 12 to 23
//! repeat them. The last eight point at its corners. From the lowest, an index's bits are the signs
//! of the components that are not zero.

use super::cell::{HASH_BYTE_SHIFT, Points};
use fearless_simd::prelude::*;

const INDEX_MASK: u64 = 31;
const EDGES_PER_PLANE: i64 = 4;
const EDGES: i64 = 12;
const EDGE_COMPONENT: f64 = std::f64::consts::FRAC_1_SQRT_2;
/// 1 / √3, rounded up.
const CORNER_COMPONENT: f64 = 0.577_350_269_189_625_8;
const SIGN_BIT: u64 = 1 << 63;

/// The dot product of a corner's gradient with the offset from that corner.
#[inline(always)]
pub(super) fn gradient_dot<S: Simd>(simd: S, hash: S::u64s, [x, y, z]: Points<S>) -> S::f64s {
    let index = ((hash >> HASH_BYTE_SHIFT) & INDEX_MASK).bitcast::<S::i64s>();
    let is_corner = index.simd_gt(2 * EDGES - 1);
    let edge = index.simd_lt(EDGES).select(index, index - EDGES);
    let is_xy = edge.simd_lt(EDGES_PER_PLANE);
    let is_yz = (edge & -EDGES_PER_PLANE).simd_eq(2 * EDGES_PER_PLANE);

    let component = is_corner.select(
        S::f64s::splat(simd, CORNER_COMPONENT),
        S::f64s::splat(simd, EDGE_COMPONENT),
    );
    let first = signed::<S>(is_yz.select(y, x), hash, 0) * component;
    let second = signed::<S>((is_xy | is_corner).select(y, z), hash, 1) * component;
    let third = signed::<S>(z, hash, 2) * CORNER_COMPONENT;
    first + second + is_corner.select(third, S::f64s::splat(simd, 0.0))
}

/// Negates the lanes where this bit of the gradient's index is set.
#[inline(always)]
fn signed<S: Simd>(value: S::f64s, hash: S::u64s, bit: u32) -> S::f64s {
    let sign = (hash << (u64::BITS - 1 - HASH_BYTE_SHIFT - bit)) & SIGN_BIT;
    (value.to_bits() ^ sign).bitcast()
}

#[inline(always)]
pub(super) fn length_squared<S: Simd>([x, y, z]: Points<S>) -> S::f64s {
    x * x + y * y + z * z
}

/// A corner's gradient, faded to nothing at a radius by the fourth power of a parabola.
#[inline(always)]
pub(super) fn surflet<S: Simd>(
    simd: S,
    hash: S::u64s,
    offset: Points<S>,
    radius_squared: f64,
) -> S::f64s {
    let falloff = (S::f64s::splat(simd, radius_squared) - length_squared::<S>(offset)).max(0.0);
    let squared = falloff * falloff;
    squared * squared * gradient_dot(simd, hash, offset)
}
