//! The SIMD kernels that sum a layer's octaves in the bases other than Perlin.
//!
//! They give the same bits as [`Layer::reference_sum`] on every instruction set, and saved planets
//! depend on that. So they work in `f64` with no fused multiply-add, and no sum or product may be
//! regrouped. Only the sign of a zero noise can differ, and every layer kind discards it.

mod cell;
mod gradients;
mod simplex;
mod super_simplex;
mod surflet;
mod value;

use crate::kernel::{BATCH, Batch, point_at};
use crate::layer::{Basis, Layer, LayerKind};
use crate::perlin::{Octave, SUPER_SIMPLEX_SPREAD, VALUE_SPREAD};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use fearless_simd_macros::simd;
use std::ops::Range;

/// The kernels cost the same however few of a batch's points are used. Under this many, one point
/// at a time is about as quick with AVX-512, and quicker without.
pub(crate) const MIN_KERNEL_POINTS: usize = 4;

type WideBatch = [f64; BATCH];

/// The sum of the octaves at the first `count` points. The other sums mean nothing.
pub(crate) fn sum(
    simd_level: Level,
    layer: &Layer,
    octaves: &[Octave],
    points: &[Batch; 3],
    count: usize,
) -> Batch {
    let mut sums = [0.0; BATCH];
    if count < MIN_KERNEL_POINTS {
        for (index, sum) in sums[..count].iter_mut().enumerate() {
            *sum = layer.reference_sum(octaves, point_at(points, index));
        }
    } else {
        dispatch!(simd_level, simd => sum_octaves(simd, layer, octaves, points, &mut sums));
    }
    sums.map(|sum| sum as f32)
}

#[simd]
pub(crate) fn sum_octaves<S: Simd>(
    simd: S,
    layer: &Layer,
    octaves: &[Octave],
    points: &[Batch; 3],
    sums: &mut WideBatch,
) {
    sums.fill(0.0);
    let mut ridge_weights = [1.0; BATCH];
    let mut positions = [[0.0; BATCH]; 3];
    let mut noises = [0.0; BATCH];
    for octave in octaves {
        for (axis, positions) in positions.iter_mut().enumerate() {
            // The definition scales and shifts in `f32`, and only then widens.
            for (position, direction) in positions.iter_mut().zip(&points[axis]) {
                *position = f64::from(direction * octave.frequency + octave.offset[axis]);
            }
        }
        sample(simd, layer.basis, octave.keys, &positions, &mut noises);
        for lanes in vector_ranges::<S>() {
            let load = |batch: &WideBatch| S::f64s::from_slice(simd, &batch[lanes.clone()]);
            let noise = load(&noises).max(-1.0).min(1.0);
            let value = match layer.kind {
                LayerKind::Smooth | LayerKind::Terraces | LayerKind::Craters | LayerKind::Image => {
                    (noise + 1.0) * 0.5
                }
                LayerKind::Billow => noise.abs(),
                LayerKind::Ridged => {
                    let crest = -noise.abs() + 1.0;
                    let value = load(&ridge_weights) * crest * crest;
                    (value * f64::from(layer.gain))
                        .max(0.0)
                        .min(1.0)
                        .store_slice(&mut ridge_weights[lanes.clone()]);
                    value
                }
            };
            (load(sums) + value * f64::from(octave.weight)).store_slice(&mut sums[lanes]);
        }
    }
}

/// One octave's noise at each position, not yet clamped.
#[inline(always)]
fn sample<S: Simd>(
    simd: S,
    basis: Basis,
    keys: [u32; 3],
    [x, y, z]: &[WideBatch; 3],
    noises: &mut WideBatch,
) {
    for lanes in vector_ranges::<S>() {
        let load = |batch: &WideBatch| S::f64s::from_slice(simd, &batch[lanes.clone()]);
        let points = [load(x), load(y), load(z)];
        let noise = match basis {
            Basis::Perlin => unreachable!("Perlin noise has its own kernel"),
            Basis::Simplex => simplex::noise(simd, keys, points),
            Basis::SuperSimplex => super_simplex::noise(simd, keys, points) * SUPER_SIMPLEX_SPREAD,
            Basis::Surflet => surflet::noise(simd, keys, points),
            Basis::Value => value::noise(simd, keys, points) * VALUE_SPREAD,
        };
        noise.store_slice(&mut noises[lanes]);
    }
}

/// The index ranges that cover a batch, one vector of `f64` at a time.
#[inline(always)]
fn vector_ranges<S: Simd>() -> impl Iterator<Item = Range<usize>> {
    (0..BATCH / S::f64s::LEN).map(|index| index * S::f64s::LEN..(index + 1) * S::f64s::LEN)
}
