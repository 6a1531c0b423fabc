//! Tests of the noise kernel, the masks and the triangles.

use super::support::{fingerprint, radii, random_directions, reference_shape, triangles};
use crate::perlin::octaves;
use crate::{HeightField, Layer, LayerKind, Shape, Terrain};
use fearless_simd::{Level, Simd};
use glam::Vec3;
use noise::permutationtable::NoiseHasher;
use std::collections::BTreeMap;

#[test]
fn the_kernel_agrees_with_the_noise_crate() {
    let points = random_directions(1000);
    for kind in [LayerKind::Smooth, LayerKind::Ridged] {
        for (seed, octaves, persistence, frequency) in [
            (0, 1, 0.5, 5.0),
            (u32::MAX, 12, 0.5, 1.3),
            (9, 16, 1.0, 1000.0),
        ] {
            let offset = Vec3::new(-3.2, 0.0, 40.0);
            let layer = Layer {
                kind,
                octaves,
                persistence,
                frequency,
                offset,
                strength: 1.0,
                ..Layer::default()
            };
            let shape = Shape {
                radius: 1.0,
                seed,
                resolution: 2,
                layers: vec![layer.clone()],
                ..Shape::default()
            };
            for (point, radius) in points.iter().zip(radii(&shape, &points)) {
                let expected = 1.0 + layer.reference_output(seed, *point);
                assert!(
                    (f64::from(radius) - expected).abs() < 1e-4,
                    "{kind:?} {octaves}: {radius} {expected}"
                );
            }
        }
    }
}

#[test]
fn a_masked_layer_is_multiplied_by_what_its_mask_raises() {
    let shape = reference_shape();
    let points = random_directions(500);
    for (point, radius) in points.iter().zip(radii(&shape, &points)) {
        let land = shape.layers[0].reference_output(shape.seed, *point);
        let ridges = shape.layers[1].reference_output(shape.seed, *point);
        assert!((f64::from(radius) - 50.0 * (1.0 + land + ridges * land.max(0.0))).abs() < 1e-4);
    }
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    {
        levels.extend(best.as_sse4_2().map(Simd::level));
        levels.extend(best.as_avx2().map(Simd::level));
    }
    let points = random_directions(5000).into_iter().collect();
    let bits = |level| -> Vec<u32> {
        HeightField::with_simd_level(&reference_shape(), level)
            .radii(&points)
            .into_iter()
            .map(f32::to_bits)
            .collect()
    };
    for level in levels {
        assert!(bits(level) == bits(best), "{level:?}");
    }
}

/// Saved planets depend on this number. If it changes, so does every user's terrain.
#[test]
fn the_terrain_is_pinned_whatever_the_thread_count() {
    for threads in [1, 2, 7] {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        assert_eq!(
            pool.install(|| fingerprint(&reference_shape())),
            12_872_974_282_280_501_699
        );
    }
}

#[test]
fn the_lattice_hash_shows_no_pattern_between_neighbours() {
    let layer = Layer {
        octaves: 3,
        ..Layer::default()
    };
    for octave in octaves(0, &layer) {
        for step in [
            [1, 0, 0],
            [0, 1, 0],
            [0, 0, 1],
            [1, 1, 0],
            [1, -1, 1],
            [2, 0, 0],
            [0, 0, 16],
            [0, 256, 0],
        ] {
            let mut pairs = [0.0; 144];
            for i in 0..27_000 {
                let here = [i % 30 - 15, i / 30 % 30 - 15, i / 900 - 15];
                let there = [0, 1, 2].map(|axis| here[axis] + step[axis]);
                pairs[octave.hash(&here) * 12 + octave.hash(&there)] += 1.0;
            }
            let expected = 27_000.0 / 144.0;
            let chi_squared: f64 = pairs
                .iter()
                .map(|observed| (observed - expected) * (observed - expected) / expected)
                .sum();
            // With 143 degrees of freedom, chance passes 225 about once in 70,000.
            assert!(chi_squared < 225.0, "{step:?}: {chi_squared}");
        }
    }
}

#[test]
fn the_faces_weld_into_one_closed_surface() {
    for resolution in [2, 9, 105, 257] {
        let terrain = Terrain::new(
            &Shape {
                resolution: resolution as u32,
                ..reference_shape()
            },
            0.0,
        );
        let mut vertices = BTreeMap::new();
        let mut edges = Vec::new();
        for triangle in triangles(&terrain) {
            assert!(
                (triangle[1] - triangle[0])
                    .cross(triangle[2] - triangle[0])
                    .dot(triangle[0])
                    > 0.0
            );
            let [a, b, c] = triangle.map(|corner| {
                let next = vertices.len();
                *vertices
                    .entry(corner.to_array().map(f32::to_bits))
                    .or_insert(next)
            });
            edges.extend([(a, b), (b, c), (c, a)]);
        }
        let cells_per_face = (resolution - 1) * (resolution - 1);
        assert_eq!(vertices.len(), 6 * cells_per_face + 2);
        assert_eq!(terrain.vertex_count(), 6 * cells_per_face + 2);
        assert_eq!(edges.len() / 3, 12 * cells_per_face);
        assert_eq!(terrain.triangle_count(), 12 * cells_per_face);
        edges.sort_unstable();
        assert!(edges.windows(2).all(|pair| pair[0] != pair[1]));
        assert!(
            edges
                .iter()
                .all(|&(a, b)| edges.binary_search(&(b, a)).is_ok())
        );
    }
}

#[test]
fn the_ground_is_the_drawn_triangle() {
    for resolution in [2, 9, 70] {
        let terrain = Terrain::new(
            &Shape {
                resolution,
                ..reference_shape()
            },
            0.0,
        );
        for [a, b, c] in triangles(&terrain) {
            let inside = a * 0.2 + b * 0.3 + c * 0.5;
            assert!((terrain.ground(inside).radius - inside.length()).abs() < 1e-3);
        }
    }
}

#[test]
fn a_sphere_query_visits_every_triangle_with_a_corner_in_it() {
    let terrain = Terrain::new(&reference_shape(), 0.0);
    let all = triangles(&terrain);
    let corners = [
        Vec3::ONE.normalize(),
        Vec3::new(1.0, -1.0, 0.0).normalize(),
        Vec3::NEG_Y,
    ];
    for (direction, radius) in random_directions(40)
        .into_iter()
        .chain(corners)
        .zip([1.5, 6.0, 45.0].into_iter().cycle())
    {
        let center = direction * 50.0;
        let mut visited = Vec::new();
        terrain.triangles_near(center, radius, |triangle| visited.push(triangle));
        let has_corner_inside = |triangle: &&[Vec3; 3]| {
            triangle
                .iter()
                .any(|corner| corner.distance(center) < radius)
        };
        assert_eq!(
            visited.iter().filter(has_corner_inside).count(),
            all.iter().filter(has_corner_inside).count()
        );
    }
}

#[test]
fn extreme_layers_give_finite_heights() {
    let extreme = Layer {
        frequency: 1000.0,
        lacunarity: 8.0,
        octaves: 16,
        strength: -10.0,
        ..Layer::default()
    };
    for layer in [
        Layer {
            strength: 0.0,
            ..Layer::default()
        },
        Layer {
            persistence: 0.0,
            ..Layer::default()
        },
        extreme,
    ] {
        let shape = Shape {
            seed: u32::MAX,
            layers: vec![layer],
            ..reference_shape()
        };
        assert!(
            radii(&shape, &random_directions(300))
                .iter()
                .all(|radius| radius.is_finite() && *radius >= 5.0)
        );
    }
}

#[test]
fn masks_survive_reordering_and_renaming_and_go_with_their_layer() {
    let mut shape = reference_shape();
    let before = fingerprint(&shape);
    shape.layers.swap(0, 1);
    shape.rename_layer(1, "ridges");
    assert_eq!(shape.layers[1].name, "ridges 2");
    assert_eq!(fingerprint(&shape), before);
    assert!(!shape.can_mask(0, 1));
    shape.remove_layer(1);
    assert_eq!(shape.layers[0].mask, "");
}

#[test]
fn the_quick_search_for_cells_holds_all_that_the_exact_one_finds() {
    let terrain = Terrain::new(
        &Shape {
            resolution: 200,
            ..Shape::default()
        },
        0.0,
    );
    let mut quick_searches = 0;
    for (index, center) in random_directions(4000).into_iter().enumerate() {
        let radius = index as f32 / 12_000.0;
        let Some((face, columns, rows)) = terrain.grid().cells_within_one_face(center, radius)
        else {
            continue;
        };
        quick_searches += 1;
        terrain.cells_near(center, radius, |exact_face, exact_columns, exact_rows| {
            assert_eq!(exact_face, face);
            for (quick, exact) in [(columns, exact_columns), (rows, exact_rows)] {
                assert!(quick.first <= exact.first && exact.last <= quick.last);
            }
        });
    }
    assert!(quick_searches > 500);
}
