//! Tests of the layer kinds and bases beyond plain Perlin, the sea, biomes and scenery.

use super::support::{fingerprint, radii, random_directions, reference_shape};
use crate::{
    Basis, Biome, GradientStop, GridPoint, GroundPoint, KeptParts, Layer, LayerKind, Planet,
    SceneryInstance, SceneryLayer, Shape, Terrain, WeldedMesh,
};
use apsis_params::Color;

fn single_layer(layer: Layer) -> Shape {
    Shape {
        seed: 9,
        resolution: 17,
        layers: vec![layer],
        ..Shape::default()
    }
}

#[test]
fn each_kind_and_basis_has_its_terrain_pinned() {
    let mut shapes = Vec::new();
    for kind in [LayerKind::Billow, LayerKind::Terraces, LayerKind::Craters] {
        shapes.push(single_layer(Layer {
            kind,
            ..Layer::default()
        }));
    }
    for basis in [
        Basis::Simplex,
        Basis::SuperSimplex,
        Basis::Surflet,
        Basis::Value,
    ] {
        shapes.push(single_layer(Layer {
            basis,
            ..Layer::default()
        }));
    }
    shapes.push(single_layer(Layer {
        warp: 0.5,
        ..Layer::default()
    }));
    shapes.push(Shape {
        mountains: 1.5,
        roughness: 1.3,
        ..single_layer(Layer::default())
    });
    let fingerprints: Vec<_> = shapes.iter().map(fingerprint).collect();
    assert_eq!(
        fingerprints,
        [
            6531418238552607331,
            8693045910088027075,
            14028807093729255263,
            5649395977667466361,
            13070024395339692521,
            10494911302613640847,
            13746981953721399675,
            944126951229918705,
            12310846566613755705
        ]
    );
}

#[test]
fn every_kind_and_basis_is_continuous_and_stays_under_its_ceiling() {
    let arc: Vec<_> = (0..20_000)
        .map(|step| {
            glam::Quat::from_axis_angle(glam::vec3(0.6, 0.0, 0.8), step as f32 * 3e-4)
                * glam::Vec3::Y
        })
        .collect();
    for kind in [
        LayerKind::Smooth,
        LayerKind::Ridged,
        LayerKind::Billow,
        LayerKind::Terraces,
        LayerKind::Craters,
    ] {
        for basis in [
            Basis::Perlin,
            Basis::Simplex,
            Basis::SuperSimplex,
            Basis::Surflet,
            Basis::Value,
        ] {
            let shape = single_layer(Layer {
                kind,
                basis,
                frequency: 3.0,
                octaves: 2,
                warp: 0.2,
                ..Layer::default()
            });
            let radii = radii(&shape, &arc);
            let steepest = radii
                .windows(2)
                .map(|pair| (pair[1] - pair[0]).abs())
                .fold(0.0, f32::max);
            assert!(
                (1e-4..0.04).contains(&steepest),
                "{kind:?} of {basis:?}: {steepest}"
            );
            assert!(
                radii
                    .iter()
                    .all(|radius| *radius <= Terrain::new(&shape, 0.0).max_radius())
            );
        }
    }
}

#[test]
fn a_crater_is_the_same_whichever_points_it_is_batched_with() {
    let shape = single_layer(Layer {
        kind: LayerKind::Craters,
        craters: 300,
        ..Layer::default()
    });
    let points = random_directions(300);
    assert_eq!(
        radii(&shape, &points),
        points
            .iter()
            .map(|point| radii(&shape, &[*point; 64])[0])
            .collect::<Vec<_>>()
    );
}

#[test]
fn a_muted_layer_is_left_out_and_still_masks() {
    let mut muted = reference_shape();
    let mut solo = reference_shape();
    let points = random_directions(200);
    let masked = (0..muted.layers.len())
        .find(|index| muted.mask_of(*index).is_some())
        .unwrap();
    solo.layers[masked].solo = true;
    for (index, layer) in muted.layers.iter_mut().enumerate() {
        layer.mute = index != masked;
    }
    assert!(radii(&muted, &points) == radii(&solo, &points));
    assert!(radii(&solo, &points) != radii(&reference_shape(), &points));
    assert!(
        radii(&solo, &points)
            .iter()
            .any(|radius| *radius != solo.radius)
    );
}

#[test]
fn the_sea_covers_the_share_that_was_asked_for() {
    let terrain = Terrain::new(
        &Shape {
            resolution: 129,
            ..single_layer(Layer::default())
        },
        0.0,
    );
    for share in [0.1, 0.5, 0.85, 1.0] {
        assert!(
            (terrain.share_under(terrain.radius_covering(share)) - share).abs() < 0.015,
            "{share}"
        );
    }
}

#[test]
fn the_welded_mesh_is_closed_and_has_one_normal_at_a_seam() {
    for resolution in [2, 9, 105, 257] {
        let terrain = Terrain::new(
            &Shape {
                resolution: resolution as u32,
                ..single_layer(Layer::default())
            },
            0.0,
        );
        let WeldedMesh {
            positions,
            normals,
            triangles,
        } = terrain.welded();
        assert_eq!(
            (positions.len(), triangles.len()),
            (
                6 * (resolution - 1) * (resolution - 1) + 2,
                12 * (resolution - 1) * (resolution - 1)
            )
        );
        let mut edges: Vec<_> = triangles
            .iter()
            .flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)])
            .collect();
        edges.sort_unstable();
        assert!(edges.windows(2).all(|pair| pair[0] != pair[1]));
        assert!(
            edges
                .iter()
                .all(|(a, b)| edges.binary_search(&(*b, *a)).is_ok())
        );
        assert!(
            positions
                .iter()
                .zip(&normals)
                .all(|(position, normal)| normal.dot(position.normalize()) > 0.8)
        );
        // The top row of +X is the right column of +Z.
        let last = resolution - 1;
        for along in 0..resolution {
            let on_x = terrain.normal(GridPoint {
                face: 0,
                u: along,
                v: last,
            });
            let on_z = terrain.normal(GridPoint {
                face: 4,
                u: last,
                v: along,
            });
            assert_eq!(on_x, on_z);
        }
    }
}

#[test]
fn biomes_lie_in_their_bands_and_scenery_keeps_to_its_ground() {
    let mut planet = Planet {
        shape: Shape {
            radius: 60.0,
            resolution: 65,
            ..single_layer(Layer {
                frequency: 2.0,
                ..Layer::default()
            })
        },
        ..Planet::default()
    };
    let white = vec![GradientStop::default()];
    planet.colors.biomes.push(Biome {
        name: "Ice".to_owned(),
        from: 50.0,
        stops: white,
        ..Biome::default()
    });
    planet.sea.level = 0.3;
    planet.scenery.push(SceneryLayer {
        biome: "Ice".to_owned(),
        density: 60.0,
        max_slope: 8.0,
        ..SceneryLayer::default()
    });
    let color = |latitude: f32| planet.colors.level_color(0.5, latitude).color;
    assert!([90.0, 53.0, -53.0, -90.0].map(color) == [Color::WHITE; 4]);
    assert!(color(47.0) == color(0.0));
    assert!(color(0.0) != Color::WHITE);
    assert!(color(50.0) != color(0.0));
    assert!(color(50.0) != Color::WHITE);

    let terrain = planet.terrain();
    let scattered: Vec<_> = crate::Scatter::new(&planet, &terrain, None)
        .pieces()
        .copied()
        .collect();
    assert!(scattered.len() > 50);
    for SceneryInstance {
        position, rotation, ..
    } in scattered
    {
        let up = position.normalize();
        let GroundPoint { radius, normal } = terrain.ground(position);
        assert!((radius - position.length()).abs() < 1e-3);
        assert!(radius > terrain.sea_radius());
        assert!(up.y.abs() > 0.6);
        assert!(normal.angle_between(up).to_degrees() < 8.1);
        assert!((rotation * glam::Vec3::Y).distance(up) < 1e-3);
    }
}

#[test]
fn a_variation_leaves_the_kept_parts_unchanged() {
    let mut parent = Planet {
        shape: reference_shape(),
        ..Planet::default()
    };
    parent.colors.stops.push(GradientStop {
        color: Color::hex(0x40a040),
        ..GradientStop::default()
    });
    let recolored = parent.variation(
        1,
        KeptParts {
            shape: true,
            colors: false,
        },
        2.0,
    );
    let reshaped = parent.variation(
        1,
        KeptParts {
            shape: false,
            colors: true,
        },
        2.0,
    );
    assert!(recolored.shape == parent.shape);
    assert!(recolored.colors != parent.colors);
    assert!(reshaped.shape != parent.shape);
    assert!(reshaped.colors == parent.colors);
}
