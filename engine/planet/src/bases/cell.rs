//! Finds the cell of a cubic lattice that holds each point, and hashes its corners.

use crate::perlin::{AXIS_PRIMES, AXIS_SHIFT, CORNER_PRIME};
use fearless_simd::prelude::*;

/// The x, y and z of one point in each lane.
pub(super) type Points<S> = [<S as Simd>::f64s; 3];

/// Added to a whole number within ±2^51, this leaves it in the low bits in two's complement, which
/// is quicker than a conversion before AVX-512. A layer's limits keep positions within ±2^26.
pub(super) const INTEGER_BIAS: f64 = (3_u64 << 51) as f64;
/// The bases use only the top byte of a corner's 32-bit hash, which starts at this bit.
pub(super) const HASH_BYTE_SHIFT: u32 = 24;

/// Along each axis, the lanes whose corner is on the far side of the cell.
pub(super) type FarSides<S> = [<S as Simd>::mask64s; 3];

/// One cell in each lane. A hash is the low half of its lane, and the high half means nothing.
pub(super) struct Cell<S: Simd> {
    simd: S,
    /// The corner with the least coordinates.
    pub origin: Points<S>,
    /// For each axis, the hash of the near side and of the far side.
    sides: [[S::u64s; 2]; 3],
}

impl<S: Simd> Cell<S> {
    #[inline(always)]
    pub fn around(simd: S, keys: [u32; 3], points: Points<S>) -> Self {
        let zero = S::f64s::splat(simd, 0.0);
        let mut origin = [zero; 3];
        let mut sides = [[zero.to_bits(); 2]; 3];
        for axis in 0..3 {
            // Not quite a floor: a whole number that is zero or less belongs to the cell below.
            let whole = points[axis].trunc();
            origin[axis] = points[axis].simd_le(0.0).select(whole - 1.0, whole);
            let index = (origin[axis] + INTEGER_BIAS).bitcast::<S::u32s>();
            let near = index * AXIS_PRIMES[axis] + keys[axis];
            let far = near + AXIS_PRIMES[axis];
            sides[axis] = [
                (near ^ (near >> AXIS_SHIFT)).bitcast(),
                (far ^ (far >> AXIS_SHIFT)).bitcast(),
            ];
        }
        Self {
            simd,
            origin,
            sides,
        }
    }

    /// The points relative to the origin, from 0 to 1.
    #[inline(always)]
    pub fn local(&self, [x, y, z]: Points<S>) -> Points<S> {
        [x - self.origin[0], y - self.origin[1], z - self.origin[2]]
    }

    /// The hash of the same corner in every lane. A side is 0 for near, 1 for far.
    #[inline(always)]
    pub fn hash(&self, [x_side, y_side, z_side]: [usize; 3]) -> S::u64s {
        let [x, y, z] = &self.sides;
        mix::<S>(x[x_side] ^ y[y_side] ^ z[z_side])
    }

    /// The hash of each lane's own corner, and an offset from the origin made one from that corner.
    #[inline(always)]
    pub fn corner(&self, far_sides: FarSides<S>, mut offset: Points<S>) -> (S::u64s, Points<S>) {
        let mut hash = S::u64s::splat(self.simd, 0);
        for axis in 0..3 {
            let [near, far] = self.sides[axis];
            hash ^= far_sides[axis].select(far, near);
            offset[axis] = far_sides[axis].select(offset[axis] - 1.0, offset[axis]);
        }
        (mix::<S>(hash), offset)
    }
}

#[inline(always)]
fn mix<S: Simd>(sides: S::u64s) -> S::u64s {
    (sides.bitcast::<S::u32s>() * CORNER_PRIME).bitcast()
}
