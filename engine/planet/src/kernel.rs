//! The SIMD kernel that sums a layer's octaves of Perlin noise.
//!
//! It uses only exactly rounded operations, and no fused multiply-add, so that every instruction
//! set gives the same bits. Each octave is three short loops, so that the live values fit in registers.

use crate::layer::LayerKind;
use crate::perlin::{AXIS_PRIMES, AXIS_SHIFT, CORNER_PRIME, Octave, THIRD};
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::Vec3;
use std::ops::Range;

/// Points handled together: few enough to stay in the first-level cache, and a whole number of
/// vectors on every CPU.
pub(crate) const BATCH: usize = 64;
pub(crate) type Batch = [f32; BATCH];

/// One point of a batch that is stored as x, y and z arrays.
#[inline]
pub(crate) fn point_at([x, y, z]: &[Batch; 3], index: usize) -> Vec3 {
    Vec3::new(x[index], y[index], z[index])
}

const SIGN_BIT: u32 = 1 << 31;
/// Stretches three-dimensional Perlin noise to span -1 to 1.
const NOISE_SCALE: f32 = 1.154_700_5;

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
    let mut ridge_weights = [1.0; BATCH];
    let mut axes = [CellAxis::EMPTY; 3];
    let mut edges = [[0.0; BATCH]; 4];
    for octave in octaves {
        for (index, axis) in axes.iter_mut().enumerate() {
            axis.locate(simd, &points[index], octave, index);
        }
        for (index, edge) in edges.iter_mut().enumerate() {
            lerp_edge(simd, &axes, index / 2, index % 2, edge);
        }
        for lanes in vector_ranges::<S>() {
            let load = |batch: &Batch| S::f32s::from_slice(simd, &batch[lanes.clone()]);
            let x = load(&axes[0].fade);
            let y = load(&axes[1].fade);
            let near = lerp::<S>(load(&edges[0]), load(&edges[1]), y);
            let far = lerp::<S>(load(&edges[2]), load(&edges[3]), y);
            let noise = (lerp::<S>(near, far, x) * NOISE_SCALE).max(-1.0).min(1.0);
            let value = match kind {
                LayerKind::Smooth | LayerKind::Terraces | LayerKind::Craters | LayerKind::Image => {
                    (noise + 1.0) * 0.5
                }
                LayerKind::Billow => noise.abs(),
                LayerKind::Ridged => {
                    let crest = -noise.abs() + 1.0;
                    let value = load(&ridge_weights) * crest * crest;
                    (value * gain)
                        .min(1.0)
                        .store_slice(&mut ridge_weights[lanes.clone()]);
                    value
                }
            };
            (load(sums) + value * octave.weight).store_slice(&mut sums[lanes]);
        }
    }
}

/// The index ranges that cover a batch, one SIMD vector at a time.
#[inline(always)]
fn vector_ranges<S: Simd>() -> impl Iterator<Item = Range<usize>> {
    (0..BATCH / S::f32s::LEN).map(|index| index * S::f32s::LEN..(index + 1) * S::f32s::LEN)
}

/// One axis of each point's lattice cell: for its near and far side, the hash and the distance from it.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct CellAxis {
    hash: [[u32; BATCH]; 2],
    distance: [Batch; 2],
    fade: Batch,
}

impl CellAxis {
    const EMPTY: Self = Self {
        hash: [[0; BATCH]; 2],
        distance: [[0.0; BATCH]; 2],
        fade: [0.0; BATCH],
    };

    #[inline(always)]
    fn locate<S: Simd>(&mut self, simd: S, directions: &Batch, octave: &Octave, axis: usize) {
        for lanes in vector_ranges::<S>() {
            let position = S::f32s::from_slice(simd, &directions[lanes.clone()]) * octave.frequency
                + octave.offset[axis];
            let cell = position.floor();
            let t = position - cell;
            let near = cell.to_int::<S::i32s>().bitcast::<S::u32s>() * AXIS_PRIMES[axis]
                + octave.keys[axis];
            let far = near + AXIS_PRIMES[axis];
            (near ^ (near >> AXIS_SHIFT)).store_slice(&mut self.hash[0][lanes.clone()]);
            (far ^ (far >> AXIS_SHIFT)).store_slice(&mut self.hash[1][lanes.clone()]);
            t.store_slice(&mut self.distance[0][lanes.clone()]);
            (t - 1.0).store_slice(&mut self.distance[1][lanes.clone()]);
            // Perlin's quintic fade.
            (t * t * t * (t * (t * 6.0 - 15.0) + 10.0)).store_slice(&mut self.fade[lanes]);
        }
    }
}

#[inline(always)]
fn lerp<S: Simd>(near: S::f32s, far: S::f32s, fade: S::f32s) -> S::f32s {
    near + (far - near) * fade
}

/// Interpolates along one of the cell's four edges that run along z. A side is 0 for near, 1 for far.
#[inline(always)]
fn lerp_edge<S: Simd>(
    simd: S,
    [x, y, z]: &[CellAxis; 3],
    x_side: usize,
    y_side: usize,
    blended: &mut Batch,
) {
    for lanes in vector_ranges::<S>() {
        let load = |batch: &Batch| S::f32s::from_slice(simd, &batch[lanes.clone()]);
        let load_hash = |batch: &[u32; BATCH]| S::u32s::from_slice(simd, &batch[lanes.clone()]);
        let hash = load_hash(&x.hash[x_side]) ^ load_hash(&y.hash[y_side]);
        let x_offset = load(&x.distance[x_side]);
        let y_offset = load(&y.distance[y_side]);
        let near = gradient::<S>(
            hash ^ load_hash(&z.hash[0]),
            x_offset,
            y_offset,
            load(&z.distance[0]),
        );
        let far = gradient::<S>(
            hash ^ load_hash(&z.hash[1]),
            x_offset,
            y_offset,
            load(&z.distance[1]),
        );
        lerp::<S>(near, far, load(&z.fade)).store_slice(&mut blended[lanes]);
    }
}

/// The dot product of a corner's gradient with the offset from that corner.
#[inline(always)]
fn gradient<S: Simd>(corner: S::u32s, x: S::f32s, y: S::f32s, z: S::f32s) -> S::f32s {
    let hash = corner * CORNER_PRIME;
    let rest = (hash << 2).bitcast::<S::i32s>();
    let first = rest.simd_lt(THIRD).select(x, y).bitcast::<S::u32s>() ^ (hash & SIGN_BIT);
    let second = rest.simd_lt(-THIRD).select(y, z).bitcast::<S::u32s>() ^ ((hash << 1) & SIGN_BIT);
    first.bitcast::<S::f32s>() + second.bitcast::<S::f32s>()
}
