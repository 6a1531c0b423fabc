//! The vector kernel that sums a layer's octaves.
//!
//! It uses only exactly rounded operations, and no fused multiply-add, so that every instruction
//! set gives the same bits. Each octave is three short loops, so that few values are in hand at once.

use crate::LayerKind;
use crate::perlin::{AXIS_PRIMES, AXIS_SHIFT, CORNER_PRIME, Octave, THIRD};
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use std::ops::Range;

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
    let mut axes = [Axis::EMPTY; 3];
    let mut edges = [[0.0; BATCH]; 4];
    for octave in octaves {
        for (index, axis) in axes.iter_mut().enumerate() {
            axis.locate(simd, &points[index], octave, index);
        }
        for (index, edge) in edges.iter_mut().enumerate() {
            blend_edge(simd, &axes, [index / 2, index % 2], edge);
        }
        for span in spans::<S>() {
            let load = |batch: &Batch| S::f32s::from_slice(simd, &batch[span.clone()]);
            let x = load(&axes[0].fade);
            let y = load(&axes[1].fade);
            let near = blend::<S>(load(&edges[0]), load(&edges[1]), y);
            let far = blend::<S>(load(&edges[2]), load(&edges[3]), y);
            let noise = (blend::<S>(near, far, x) * SCALE).max(-1.0).min(1.0);
            let value = match kind {
                LayerKind::Smooth | LayerKind::Terraces | LayerKind::Craters => (noise + 1.0) * 0.5,
                LayerKind::Billow => noise.abs(),
                LayerKind::Ridged => {
                    let crest = -noise.abs() + 1.0;
                    let value = load(&ridges) * crest * crest;
                    (value * gain)
                        .min(1.0)
                        .store_slice(&mut ridges[span.clone()]);
                    value
                }
            };
            (load(sums) + value * octave.weight).store_slice(&mut sums[span]);
        }
    }
}

/// A batch, one vector at a time.
#[inline(always)]
fn spans<S: Simd>() -> impl Iterator<Item = Range<usize>> {
    (0..BATCH / S::f32s::LEN).map(|index| index * S::f32s::LEN..(index + 1) * S::f32s::LEN)
}

/// One axis of each point's lattice cell: for its near and far side, the hash and the distance from it.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Axis {
    hash: [[u32; BATCH]; 2],
    distance: [Batch; 2],
    fade: Batch,
}

impl Axis {
    const EMPTY: Self = Self {
        hash: [[0; BATCH]; 2],
        distance: [[0.0; BATCH]; 2],
        fade: [0.0; BATCH],
    };

    #[inline(always)]
    fn locate<S: Simd>(&mut self, simd: S, directions: &Batch, octave: &Octave, axis: usize) {
        for span in spans::<S>() {
            let position = S::f32s::from_slice(simd, &directions[span.clone()]) * octave.frequency
                + octave.offset[axis];
            let cell = position.floor();
            let t = position - cell;
            let near = cell.to_int::<S::i32s>().bitcast::<S::u32s>() * AXIS_PRIMES[axis]
                + octave.keys[axis];
            let far = near + AXIS_PRIMES[axis];
            (near ^ (near >> AXIS_SHIFT)).store_slice(&mut self.hash[0][span.clone()]);
            (far ^ (far >> AXIS_SHIFT)).store_slice(&mut self.hash[1][span.clone()]);
            t.store_slice(&mut self.distance[0][span.clone()]);
            (t - 1.0).store_slice(&mut self.distance[1][span.clone()]);
            (t * t * t * (t * (t * 6.0 - 15.0) + 10.0)).store_slice(&mut self.fade[span]);
        }
    }
}

#[inline(always)]
fn blend<S: Simd>(near: S::f32s, far: S::f32s, fade: S::f32s) -> S::f32s {
    near + (far - near) * fade
}

/// The blend along one of the cell's four edges that run along z.
#[inline(always)]
fn blend_edge<S: Simd>(simd: S, [x, y, z]: &[Axis; 3], [i, j]: [usize; 2], blended: &mut Batch) {
    for span in spans::<S>() {
        let load = |batch: &Batch| S::f32s::from_slice(simd, &batch[span.clone()]);
        let bits = |batch: &[u32; BATCH]| S::u32s::from_slice(simd, &batch[span.clone()]);
        let hash = bits(&x.hash[i]) ^ bits(&y.hash[j]);
        let across = load(&x.distance[i]);
        let along = load(&y.distance[j]);
        let near = gradient::<S>(hash ^ bits(&z.hash[0]), across, along, load(&z.distance[0]));
        let far = gradient::<S>(hash ^ bits(&z.hash[1]), across, along, load(&z.distance[1]));
        blend::<S>(near, far, load(&z.fade)).store_slice(&mut blended[span]);
    }
}

#[inline(always)]
fn gradient<S: Simd>(corner: S::u32s, x: S::f32s, y: S::f32s, z: S::f32s) -> S::f32s {
    let hash = corner * CORNER_PRIME;
    let rest = (hash << 2).bitcast::<S::i32s>();
    let first = rest.simd_lt(THIRD).select(x, y).bitcast::<S::u32s>() ^ (hash & SIGN);
    let second = rest.simd_lt(-THIRD).select(y, z).bitcast::<S::u32s>() ^ ((hash << 1) & SIGN);
    first.bitcast::<S::f32s>() + second.bitcast::<S::f32s>()
}
