//! The layer kinds and bases beyond plain Perlin, the sea, biomes and scenery.

use super::{directions, fingerprint, known_good, radii};
use crate::*;
use apsis_params::Color;

fn with(layer: Layer) -> Shape {
    Shape {
        seed: 9,
        resolution: 17,
        layers: vec![layer],
        ..Shape::default()
    }
}

#[test]
fn each_kind_and_basis_has_its_terrain_pinned() {
    let kinds = [LayerKind::Billow, LayerKind::Terraces, LayerKind::Craters].map(|kind| Layer {
        kind,
        ..Layer::default()
    });
    let bases = [
        Basis::Simplex,
        Basis::SuperSimplex,
        Basis::Surflet,
        Basis::Value,
    ]
    .map(|basis| Layer {
        basis,
        ..Layer::default()
    });
    let shapes = kinds
        .into_iter()
        .chain(bases)
        .chain([Layer {
            warp: 0.5,
            ..Layer::default()
        }])
        .map(with);
    let prints: Vec<_> = shapes
        .chain([Shape {
            mountains: 1.5,
            roughness: 1.3,
            ..with(Layer::default())
        }])
        .map(|shape| fingerprint(&shape))
        .collect();
    assert_eq!(
        prints,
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
            let shape = with(Layer {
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
                    .all(|radius| *radius <= Terrain::new(&shape).ceiling())
            );
        }
    }
}

#[test]
fn a_crater_is_the_same_whichever_points_it_is_worked_out_with() {
    let shape = with(Layer {
        kind: LayerKind::Craters,
        craters: 300,
        ..Layer::default()
    });
    let points = directions(300);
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
    let mut muted = known_good();
    let mut solo = known_good();
    let points = directions(200);
    let masked = (0..muted.layers.len())
        .find(|index| muted.mask_of(*index).is_some())
        .unwrap();
    solo.layers[masked].solo = true;
    for (index, layer) in muted.layers.iter_mut().enumerate() {
        layer.mute = index != masked;
    }
    assert!(
        radii(&muted, &points) == radii(&solo, &points)
            && radii(&solo, &points) != radii(&known_good(), &points)
    );
    assert!(
        radii(&solo, &points)
            .iter()
            .any(|radius| *radius != solo.radius)
    );
}

#[test]
fn the_sea_covers_the_share_that_was_asked_for() {
    let terrain = Terrain::new(&Shape {
        resolution: 129,
        ..with(Layer::default())
    });
    for share in [0.1, 0.5, 0.85, 1.0] {
        assert!(
            (terrain.share_under(terrain.flooding(share)) - share).abs() < 0.015,
            "{share}"
        );
    }
}

#[test]
fn the_welded_mesh_is_closed_and_has_one_normal_at_a_seam() {
    for n in [2, 9, 105, 257] {
        let terrain = Terrain::new(&Shape {
            resolution: n as u32,
            ..with(Layer::default())
        });
        let Welded {
            positions,
            normals,
            triangles,
        } = terrain.welded();
        assert_eq!(
            (positions.len(), triangles.len()),
            (6 * (n - 1) * (n - 1) + 2, 12 * (n - 1) * (n - 1))
        );
        let mut edges: Vec<_> = triangles
            .iter()
            .flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)])
            .collect();
        edges.sort_unstable();
        assert!(
            edges.windows(2).all(|pair| pair[0] != pair[1])
                && edges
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
        assert!((0..n).all(|along| terrain.normal(GridPoint {
            face: 0,
            u: along,
            v: n - 1
        }) == terrain.normal(GridPoint {
            face: 4,
            u: n - 1,
            v: along
        })));
    }
}

#[test]
fn biomes_lie_in_their_bands_and_scenery_keeps_to_its_ground() {
    let mut planet = Planet {
        shape: Shape {
            radius: 60.0,
            resolution: 65,
            ..with(Layer {
                frequency: 2.0,
                ..Layer::default()
            })
        },
        ..Planet::default()
    };
    let white = vec![Stop::default()];
    planet.paintwork.biomes.push(Biome {
        name: "Ice".to_owned(),
        from: 50.0,
        stops: white,
        ..Biome::default()
    });
    planet.sea.level = 0.3;
    planet.scenery.push(Growth {
        biome: "Ice".to_owned(),
        density: 60.0,
        max_slope: 8.0,
        ..Growth::default()
    });
    let color = |latitude: f32| planet.paintwork.ground(0.5, latitude).color;
    assert!(
        [90.0, 53.0, -53.0, -90.0].map(color) == [Color::WHITE; 4]
            && color(47.0) == color(0.0)
            && color(0.0) != Color::WHITE
    );
    assert!(color(50.0) != color(0.0) && color(50.0) != Color::WHITE);

    let terrain = Terrain::new(&planet.shape);
    let scattered = planet.scatter(&terrain);
    assert!(scattered.len() > 50);
    for Scattered {
        position, rotation, ..
    } in scattered
    {
        let up = position.normalize();
        let (radius, normal) = terrain.ground(position);
        assert!(
            (radius - position.length()).abs() < 1e-3
                && radius > planet.sea_radius(&terrain)
                && up.y.abs() > 0.6
        );
        assert!(
            normal.angle_between(up).to_degrees() < 8.1
                && (rotation * glam::Vec3::Y).distance(up) < 1e-3
        );
    }
}

#[test]
fn a_variation_keeps_what_it_is_told_to() {
    let mut parent = Planet {
        shape: known_good(),
        ..Planet::default()
    };
    parent.paintwork.stops.push(Stop {
        color: Color::hex(0x40a040),
        ..Stop::default()
    });
    let [recolored, reshaped] = [
        Keep {
            shape: true,
            colors: false,
        },
        Keep {
            shape: false,
            colors: true,
        },
    ]
    .map(|keep| parent.varied(1, keep, 2.0));
    assert!(recolored.shape == parent.shape && recolored.paintwork != parent.paintwork);
    assert!(reshaped.shape != parent.shape && reshaped.paintwork == parent.paintwork);
}
