mod studio;

use crate::perlin::octaves;
use crate::*;
use fearless_simd::{Level, Simd};
use glam::Vec3;
use noise::permutationtable::NoiseHasher;
use std::collections::BTreeMap;

fn known_good() -> Shape {
    let layer = |name: &str, strength, frequency, lacunarity, floor| Layer {
        name: name.into(),
        strength,
        frequency,
        lacunarity,
        floor,
        ..Layer::default()
    };
    let ridges = layer("ridges", 1.42, 1.59, 3.3, 0.37);
    let ridges = Layer {
        kind: LayerKind::Ridged,
        gain: 0.78,
        mask: "land".into(),
        seed: 1,
        ..ridges
    };
    Shape {
        radius: 50.0,
        seed: 7,
        resolution: 41,
        layers: vec![layer("land", 0.07, 1.07, 2.2, 0.98), ridges],
        ..Shape::default()
    }
}

fn directions(count: usize) -> Vec<Vec3> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..count)
        .map(|_| (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5).normalize())
        .collect()
}

fn radii(shape: &Shape, directions: &[Vec3]) -> Vec<f32> {
    Heights::new(shape).radii(&directions.iter().copied().collect())
}

fn triangles(terrain: &Terrain) -> Vec<[Vec3; 3]> {
    let patches = terrain.patches(&|| false).unwrap();
    patches
        .iter()
        .flat_map(|patch| {
            patch
                .triangles()
                .map(|corners| corners.map(|i| patch.positions[i]))
        })
        .collect()
}

fn fingerprint(shape: &Shape) -> u64 {
    let numbers = triangles(&Terrain::new(shape))
        .into_iter()
        .flatten()
        .flat_map(|corner| corner.to_array());
    numbers.fold(0xcbf2_9ce4_8422_2325, |hash, number| {
        (hash ^ u64::from(number.to_bits())).wrapping_mul(0x100_0000_01b3)
    })
}

#[test]
fn the_kernel_agrees_with_the_noise_crate() {
    let points = directions(1000);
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
                let defined = 1.0 + layer.defined_at(seed, *point);
                assert!(
                    (f64::from(radius) - defined).abs() < 1e-4,
                    "{kind:?} {octaves}: {radius} {defined}"
                );
            }
        }
    }
}

#[test]
fn a_masked_layer_is_multiplied_by_what_its_mask_raises() {
    let shape = known_good();
    let points = directions(500);
    for (point, radius) in points.iter().zip(radii(&shape, &points)) {
        let [land, ridges] = [0, 1].map(|i| shape.layers[i].defined_at(shape.seed, *point));
        assert!((f64::from(radius) - 50.0 * (1.0 + land + ridges * land.max(0.0))).abs() < 1e-4);
    }
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [
            best.as_sse4_2().map(Simd::level),
            best.as_avx2().map(Simd::level),
        ]
        .into_iter()
        .flatten(),
    );
    let points = directions(5000).into_iter().collect();
    let bits = |level| -> Vec<u32> {
        Heights::with_instructions(&known_good(), level)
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
            pool.install(|| fingerprint(&known_good())),
            12_872_974_282_280_501_699
        );
    }
}

#[test]
fn the_lattice_hash_shows_no_pattern_between_neighbours() {
    for octave in octaves(
        0,
        &Layer {
            octaves: 3,
            ..Layer::default()
        },
    ) {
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
                .map(|seen| (seen - expected) * (seen - expected) / expected)
                .sum();
            // With 143 degrees of freedom, chance passes 225 about once in 70,000.
            assert!(chi_squared < 225.0, "{step:?}: {chi_squared}");
        }
    }
}

#[test]
fn the_faces_weld_into_one_closed_surface() {
    for n in [2, 9, 105, 257] {
        let terrain = Terrain::new(&Shape {
            resolution: n as u32,
            ..known_good()
        });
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
        assert_eq!(
            [vertices.len(), terrain.vertex_count()],
            [6 * (n - 1) * (n - 1) + 2; 2]
        );
        assert_eq!(
            [edges.len() / 3, terrain.triangle_count()],
            [12 * (n - 1) * (n - 1); 2]
        );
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
        let terrain = Terrain::new(&Shape {
            resolution,
            ..known_good()
        });
        for [a, b, c] in triangles(&terrain) {
            let inside = a * 0.2 + b * 0.3 + c * 0.5;
            assert!((terrain.ground(inside).0 - inside.length()).abs() < 1e-3);
        }
    }
}

#[test]
fn a_ball_is_offered_every_triangle_with_a_corner_in_it() {
    let terrain = Terrain::new(&known_good());
    let all = triangles(&terrain);
    let corners = [
        Vec3::ONE.normalize(),
        Vec3::new(1.0, -1.0, 0.0).normalize(),
        Vec3::NEG_Y,
    ];
    for (direction, radius) in directions(40)
        .into_iter()
        .chain(corners)
        .zip([1.5, 6.0, 45.0].into_iter().cycle())
    {
        let center = direction * 50.0;
        let mut offered = Vec::new();
        terrain.triangles_near(center, radius, |triangle| offered.push(triangle));
        let within = |triangle: &&[Vec3; 3]| {
            triangle
                .iter()
                .any(|corner| corner.distance(center) < radius)
        };
        assert_eq!(
            offered.iter().filter(within).count(),
            all.iter().filter(within).count()
        );
    }
}

#[test]
fn extreme_layers_give_finite_heights() {
    let wild = Layer {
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
        wild,
    ] {
        let shape = Shape {
            seed: u32::MAX,
            layers: vec![layer],
            ..known_good()
        };
        assert!(
            radii(&shape, &directions(300))
                .iter()
                .all(|radius| radius.is_finite() && *radius >= 5.0)
        );
    }
}

#[test]
fn masks_survive_reordering_and_renaming_and_go_with_their_layer() {
    let mut shape = known_good();
    let before = fingerprint(&shape);
    shape.layers.swap(0, 1);
    shape.rename_layer(1, "ridges");
    assert_eq!(shape.layers[1].name, "ridges 2");
    assert_eq!(fingerprint(&shape), before);
    assert!(!shape.can_mask(0, 1));
    shape.remove_layer(1);
    assert_eq!(shape.layers[0].mask, "");
}
