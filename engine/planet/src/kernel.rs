//! The vector kernel that sums a layer's octaves.
//!
//! It uses only exactly rounded operations, and no fused multiply-add, so that every instruction
//! set gives the same bits.

use crate::LayerKind;
use crate::perlin::{AXIS_PRIMES, AXIS_SHIFT, CORNER_PRIME, Octave, THIRD};
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

/// Points handled together: few enough to stay in the first-level cache, and a whole number of
/// vectors on every CPU.
pub(crate) const BATCH: usize = 64;
pub(crate) type Batch = [f32; BATCH];

const SIGN: u32 = 1 << 31;
/// Stretches three-dimensional Perlin noise to span -1 to 1.
const SCALE: f32 = 1.154_700_5;

#[simd]
pub(crate) fn sum_octaves<S: Simd>(
    simd: S,
    octaves: &[Octave],
    kind: LayerKind,
    gain: f32,
    points: &[Batch; 3],
    sums: &mut Batch,
) {
    sums.fill(0.0);
    let mut ridges = [1.0; BATCH];
    let lanes = S::f32s::LEN;
    for octave in octaves {
        for start in (0..BATCH).step_by(lanes) {
            let span = start..start + lanes;
            let x = Axis::new(S::f32s::from_slice(simd, &points[0][span.clone()]), octave, 0);
            let y = Axis::new(S::f32s::from_slice(simd, &points[1][span.clone()]), octave, 1);
            let z = Axis::new(S::f32s::from_slice(simd, &points[2][span.clone()]), octave, 2);
            let noise = perlin::<S>(&x, &y, &z);
            let value = match kind {
                LayerKind::Smooth => (noise + 1.0) * 0.5,
                LayerKind::Ridged => {
                    let crest = -noise.abs() + 1.0;
                    let value = S::f32s::from_slice(simd, &ridges[span.clone()]) * crest * crest;
                    (value * gain).min(1.0).store_slice(&mut ridges[span.clone()]);
                    value
                }
            };
            let sum = S::f32s::from_slice(simd, &sums[span.clone()]) + value * octave.weight;
            sum.store_slice(&mut sums[span]);
        }
    }
}

/// One axis of a lattice cell: for its near and far side, the hash and the distance from it.
struct Axis<S: Simd> {
    hash: [S::u32s; 2],
    distance: [S::f32s; 2],
    fade: S::f32s,
}

impl<S: Simd> Axis<S> {
    #[inline(always)]
    fn new(direction: S::f32s, octave: &Octave, axis: usize) -> Self {
        let position = direction * octave.frequency + octave.offset[axis];
        let cell = position.floor();
        let t = position - cell;
        let near = cell.to_int::<S::i32s>().bitcast::<S::u32s>() * AXIS_PRIMES[axis] + octave.keys[axis];
        let far = near + AXIS_PRIMES[axis];
        Self {
            hash: [near ^ (near >> AXIS_SHIFT), far ^ (far >> AXIS_SHIFT)],
            distance: [t, t - 1.0],
            fade: t * t * t * (t * (t * 6.0 - 15.0) + 10.0),
        }
    }

    #[inline(always)]
    fn blend(&self, near: S::f32s, far: S::f32s) -> S::f32s {
        near + (far - near) * self.fade
    }
}

#[inline(always)]
fn perlin<S: Simd>(x: &Axis<S>, y: &Axis<S>, z: &Axis<S>) -> S::f32s {
    let near = y.blend(edge(x, y, z, 0, 0), edge(x, y, z, 0, 1));
    let far = y.blend(edge(x, y, z, 1, 0), edge(x, y, z, 1, 1));
    (x.blend(near, far) * SCALE).max(-1.0).min(1.0)
}

/// The blend along one of the cell's four edges that run along z.
#[inline(always)]
fn edge<S: Simd>(x: &Axis<S>, y: &Axis<S>, z: &Axis<S>, i: usize, j: usize) -> S::f32s {
    let hash = x.hash[i] ^ y.hash[j];
    let near = gradient::<S>(hash ^ z.hash[0], x.distance[i], y.distance[j], z.distance[0]);
    let far = gradient::<S>(hash ^ z.hash[1], x.distance[i], y.distance[j], z.distance[1]);
    z.blend(near, far)
}

#[inline(always)]
fn gradient<S: Simd>(corner: S::u32s, x: S::f32s, y: S::f32s, z: S::f32s) -> S::f32s {
    let hash = corner * CORNER_PRIME;
    let rest = (hash << 2).bitcast::<S::i32s>();
    let first = rest.simd_lt(THIRD).select(x, y).bitcast::<S::u32s>() ^ (hash & SIGN);
    let second = rest.simd_lt(-THIRD).select(y, z).bitcast::<S::u32s>() ^ ((hash << 1) & SIGN);
    first.bitcast::<S::f32s>() + second.bitcast::<S::f32s>()
}
