//! Tests that the kernels of the other bases give the same bits as the `noise` crate.

use super::support::{radii, random_directions, reference_shape};
use crate::bases::{MIN_KERNEL_POINTS, sum_octaves};
use crate::kernel::{BATCH, Batch};
use crate::perlin::{Octave, octaves};
use crate::{Basis, HeightField, Layer, LayerKind};
use fearless_simd::{Level, Simd, dispatch};
use glam::Vec3;

const BASES: [Basis; 4] = [
    Basis::Simplex,
    Basis::SuperSimplex,
    Basis::Surflet,
    Basis::Value,
];
const KINDS: [LayerKind; 4] = [
    LayerKind::Smooth,
    LayerKind::Ridged,
    LayerKind::Billow,
    LayerKind::Terraces,
];

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    {
        levels.extend(best.as_sse4_2().map(Simd::level));
        levels.extend(best.as_avx2().map(Simd::level));
    }
    levels
}

/// Compares the sums as `f64`, since rounding them to `f32` would hide nearly every wrong last bit.
fn assert_same_sums(layer: &Layer, octaves: &[Octave], points: &[Vec3]) {
    for points in points.chunks(BATCH) {
        let batch: [Batch; 3] =
            std::array::from_fn(|axis| std::array::from_fn(|i| points[i % points.len()][axis]));
        for level in levels() {
            let mut sums = [0.0; BATCH];
            dispatch!(level, simd => sum_octaves(simd, layer, octaves, &batch, &mut sums));
            for (point, sum) in points.iter().zip(sums) {
                let expected = layer.reference_sum(octaves, *point);
                assert!(
                    sum.to_bits() == expected.to_bits(),
                    "{sum} is not {expected} at {point} with {level:?}: {layer:?}"
                );
            }
        }
    }
}

#[test]
fn the_kernels_agree_with_the_noise_crate_to_the_bit() {
    let points = random_directions(8 * BATCH);
    for basis in BASES {
        for kind in KINDS {
            for (seed, octave_count, frequency, lacunarity, gain, offset) in [
                (0, 1, 5.0, 2.0, 1.0, Vec3::ZERO),
                (1, 2, 0.0, 1.0, 0.0, Vec3::NEG_ONE),
                (u32::MAX, 8, 1.3, 2.2, 0.78, Vec3::new(-3.2, 0.0, 40.0)),
                (9, 16, 1000.0, 8.0, 8.0, Vec3::new(1000.0, -1000.0, -512.5)),
            ] {
                let layer = Layer {
                    basis,
                    kind,
                    octaves: octave_count,
                    persistence: 0.9,
                    frequency,
                    lacunarity,
                    gain,
                    offset,
                    ..Layer::default()
                };
                assert_same_sums(&layer, &octaves(seed, &layer), &points);
            }
        }
    }
}

/// Quarters of a cell land on the planes of every lattice, and on the ties between corners.
#[test]
fn the_kernels_agree_on_lattice_planes_and_ties() {
    let mut coordinates = vec![-0.0, 1e-30, -1e-30, 512.5, -512.5];
    coordinates.extend((-6..=6).map(|quarters| quarters as f32 / 4.0));
    let mut points = Vec::new();
    for &x in &coordinates {
        for &y in &coordinates {
            points.extend(coordinates.iter().map(|&z| Vec3::new(x, y, z)));
        }
    }
    for basis in BASES {
        // A billow keeps the low bits of a small noise, which adding 1 would round away.
        let layer = Layer {
            basis,
            kind: LayerKind::Billow,
            ..Layer::default()
        };
        for frequency in [1.0, 3.0, 16_777_216.0] {
            let octave = Octave {
                frequency,
                offset: [-0.0; 3],
                ..octaves(3, &layer)[0]
            };
            assert_same_sums(&layer, &[octave], &points);
        }
    }
}

#[test]
fn warped_and_masked_heights_are_the_same_in_short_and_full_batches() {
    let points = random_directions(3 * BATCH + MIN_KERNEL_POINTS - 1);
    let directions = points.iter().copied().collect();
    for basis in BASES {
        for kind in KINDS {
            let mut shape = reference_shape();
            shape.layers[0].kind = kind;
            for (layer, warp) in shape.layers.iter_mut().zip([0.4, 4.0]) {
                layer.basis = basis;
                layer.warp = warp;
                layer.floor = 0.0;
            }
            // Batches this short go through the `noise` crate.
            let expected: Vec<_> = points
                .chunks(MIN_KERNEL_POINTS - 1)
                .flat_map(|points| radii(&shape, points))
                .collect();
            for level in levels() {
                let radii = HeightField::with_simd_level(&shape, level).radii(&directions);
                assert!(radii == expected, "{basis:?}, {kind:?}, {level:?}");
            }
        }
    }
}
