//! Stamps, paths and strokes: their sizes, their order, and what an edit computes afresh.

use super::support::*;
use crate::*;
use apsis_params::{Place, Places};
use fastrand::Rng;
use glam::Vec3;
use std::sync::Arc;

const HERE: Place = Place::new(20.0, -45.0);

fn ball() -> Shape {
    Shape {
        radius: 50.0,
        resolution: 129,
        ..Shape::default()
    }
}

fn ground(shape: &Shape, directions: Vec<Vec3>) -> Vec<f32> {
    Terrain::new(shape, 0.0).field().sample(directions).radii
}

/// Directions from `HERE` outward, with their distances in metres over the ground.
fn disc(radius: f32) -> (Vec<Vec3>, Vec<f32>) {
    let center = direction_of(HERE);
    let (east, north) = tangents(center);
    (0..3000)
        .map(|index| {
            let metres = radius * index as f32 / 3000.0;
            let (sin, cos) = libm::sincosf(2.4 * index as f32);
            let (out, up) = libm::sincosf(metres / 50.0);
            (
                (center * up + (east * cos + north * sin) * out).normalize(),
                metres,
            )
        })
        .unzip()
}

fn dab(brush: Brush) -> Stroke {
    Stroke {
        brush,
        radius: 8.0,
        points: Places::from_iter([HERE]),
        ..Stroke::default()
    }
}

#[test]
fn places_are_as_on_the_maps() {
    for (place, direction) in [
        ([0.0, 0.0], Vec3::Z),
        ([0.0, 90.0], Vec3::X),
        ([90.0, 0.0], Vec3::Y),
    ] {
        assert!(direction_of(Place::new(place[0], place[1])).abs_diff_eq(direction, 1e-6));
    }
    assert_eq!(place_of(direction_of(HERE) * 7.0, 50.0), HERE);
}

#[test]
fn a_stamp_is_as_high_and_as_wide_as_it_says() {
    for kind in STAMP_KINDS {
        let mut shape = ball();
        shape.add_stamp(Stamp {
            kind,
            at: HERE,
            radius: 15.0,
            height: 10.0,
            ..Stamp::default()
        });
        let (directions, distances) = disc(25.0);
        let radii = ground(&shape, directions);
        let range = RadiusRange::enclosing(&radii);
        let extreme = if kind == StampKind::Lake {
            50.0 - range.lowest
        } else {
            range.highest - 50.0
        };
        assert!((extreme - 10.0).abs() < 0.05, "{kind:?}: {extreme}");
        let reach = if kind == StampKind::Flat { 22.7 } else { 15.01 };
        for (radius, distance) in radii.iter().zip(distances) {
            assert!(
                distance < reach || *radius == 50.0,
                "{kind:?} at {distance}"
            );
        }
    }
}

#[test]
fn a_volcano_has_level_lava_under_its_rim_on_any_ground() {
    let mut shape = reference_shape();
    shape.add_stamp(Stamp {
        kind: StampKind::Volcano,
        at: HERE,
        radius: 15.0,
        height: 10.0,
        ..Stamp::default()
    });
    let samples = Terrain::new(&shape, 0.0).field().sample(disc(15.0).0);
    let beneath = ground(&reference_shape(), vec![direction_of(HERE)])[0];
    let lava = samples
        .radii
        .iter()
        .zip(&samples.surfaces)
        .filter(|(_, surface)| surface.lava == u8::MAX);
    assert!(lava.clone().count() > 100);
    assert!(
        lava.clone()
            .all(|(radius, _)| (radius - beneath - 8.0).abs() < 0.01)
    );
}

#[test]
fn each_brush_does_what_it_is_named_for_and_only_under_itself() {
    let (directions, distances) = disc(12.0);
    let rough = Shape {
        layers: vec![Layer {
            frequency: 14.0,
            strength: 0.03,
            ..Layer::default()
        }],
        ..ball()
    };
    let before = ground(&rough, directions.clone());
    let after = |stroke: Stroke| {
        let mut shape = rough.clone();
        shape.add_stroke(stroke);
        let radii = ground(&shape, directions.clone());
        assert!(
            (0..radii.len()).all(|index| distances[index] < 8.01 || radii[index] == before[index])
        );
        radii
    };
    assert_eq!(
        after(Stroke {
            height: 2.0,
            ..dab(Brush::Raise)
        })[0],
        before[0] + 2.0
    );
    assert_eq!(
        after(Stroke {
            height: 2.0,
            ..dab(Brush::Lower)
        })[0],
        before[0] - 2.0
    );
    let flattened = after(Stroke {
        level: 3.0,
        ..dab(Brush::Flatten)
    });
    assert!(
        flattened[..900]
            .iter()
            .all(|radius| (radius - 53.0).abs() < 1e-4)
    );
    let roughness = |radii: &[f32]| {
        radii[..700]
            .array_windows()
            .map(|[a, b]| (a - b).abs())
            .sum::<f32>()
    };
    assert!(roughness(&after(dab(Brush::Smooth))) < 0.4 * roughness(&before));
    assert_eq!(after(dab(Brush::Paint)), before);
}

#[test]
fn hand_work_lies_in_the_order_that_it_was_made() {
    let mountain = Stamp {
        at: HERE,
        height: 5.0,
        ..Stamp::default()
    };
    let peak = |shape: &Shape| ground(shape, vec![direction_of(HERE)])[0];
    let mut shape = ball();
    shape.add_stroke(dab(Brush::Paint));
    shape.add_stroke(dab(Brush::Flatten));
    shape.add_stamp(mountain);
    assert_eq!(peak(&shape), 55.0);
    shape.add_stroke(Stroke {
        level: 1.0,
        ..dab(Brush::Flatten)
    });
    assert_eq!(peak(&shape), 51.0);
    shape.remove_strokes(|stroke| stroke.brush == Brush::Paint);
    assert_eq!(peak(&shape), 51.0);
}

#[test]
fn hand_work_is_the_same_at_any_resolution_and_on_any_seed() {
    let mut shape = reference_shape();
    shape.add_stamp(Stamp {
        at: HERE,
        height: 5.0,
        ..Stamp::default()
    });
    shape.add_stroke(dab(Brush::Raise));
    let rise = |seed: u32, resolution: u32| {
        let made = Shape {
            seed,
            resolution,
            ..shape.clone()
        };
        let bare = radii(&made, &disc(12.0).0);
        ground(&made, disc(12.0).0)
            .iter()
            .zip(bare)
            .map(|(made, bare)| made - bare)
            .collect::<Vec<_>>()
    };
    assert_eq!(rise(1, 33), rise(1, 512));
    assert!(
        rise(1, 33)
            .iter()
            .zip(rise(2, 33))
            .all(|(one, other)| (one - other).abs() < 1e-4)
    );
}

fn random_edit(shape: &mut Shape, rng: &mut Rng) {
    let last = shape.strokes.len() - 1;
    match rng.u32(..6) {
        0 => {
            let mut place = *shape.strokes[last].points.last().unwrap();
            place.longitude += 4.0;
            shape.strokes[last].points.push(place);
        }
        1 => shape.stamps[rng.usize(..7)].at.longitude += 5.0,
        2 => shape.paths[rng.usize(..3)].width *= 1.1,
        3 => {
            let radius = shape.strokes[rng.usize(..last)].radius;
            shape.remove_strokes(|stroke| stroke.radius == radius);
        }
        _ => {
            shape.add_stroke(Stroke {
                brush: Brush::Smooth,
                ..random_stroke(rng)
            });
            shape.add_stroke(random_stroke(rng));
        }
    }
}

#[test]
fn an_edited_terrain_is_a_new_one_to_the_bit() {
    for seed in 0..3 {
        let mut rng = Rng::with_seed(seed);
        let mut shape = hand_made_shape(seed);
        if seed == 0 {
            shape.erosion.steps = 2;
        } else {
            shape.paths.pop();
        }
        let mut terrain = Terrain::new(&shape, 0.4);
        for step in 0..if seed == 0 { 12 } else { 40 } {
            random_edit(&mut shape, &mut rng);
            terrain = terrain.edited(&shape, 0.4);
            let fresh = Terrain::new(&shape, 0.4);
            assert_eq!(
                terrain_fingerprint(&terrain),
                terrain_fingerprint(&fresh),
                "seed {seed}, step {step}"
            );
            let patches = terrain.patches(&|| false).unwrap();
            assert!(
                patches
                    .iter()
                    .all(|patch| patch.radii.highest <= terrain.max_radius())
            );
        }
    }
}

#[test]
fn a_dab_or_a_dragged_stamp_redoes_only_the_patches_that_it_touches() {
    let mut shape = Shape {
        resolution: 257,
        ..hand_made_shape(1)
    };
    shape.erosion.steps = 1;
    let terrain = Terrain::new(&shape, 0.4);
    let patches = terrain.patches(&|| false).unwrap();
    let redone = |edited: Terrain| {
        let edited = edited.patches(&|| false).unwrap();
        patches
            .iter()
            .zip(&edited)
            .filter(|(old, new)| !Arc::ptr_eq(old, new))
            .count()
    };
    let mut dabbed = shape.clone();
    dabbed.add_stroke(Stroke {
        radius: 2.0,
        ..dab(Brush::Raise)
    });
    assert!((1..=6).contains(&redone(terrain.edited(&dabbed, 0.4))));
    shape.stamps[1].at.longitude += 3.0;
    let draft = terrain.drafted(&shape).unwrap();
    assert!(draft.is_draft() && draft.field().is_ready());
    draft.patches(&|| false);
    // A drag's frames give what its last one alone would.
    shape.stamps[1].at.longitude += 25.0;
    let [dragged, direct] =
        [&draft, &terrain].map(|from| terrain_fingerprint(&from.drafted(&shape).unwrap()));
    assert_eq!(dragged, direct);
    assert!((1..patches.len() / 6).contains(&redone(draft)));
}

#[test]
fn strokes_paint_biomes_and_plant_and_erase_scenery() {
    let mut planet = Planet {
        shape: ball(),
        ..Planet::default()
    };
    planet.scenery.push(SceneryLayer {
        kind: SceneryKind::Pine,
        density: 200.0,
        clumping: 0.0,
        lowest: 0.0,
        ..SceneryLayer::default()
    });
    let biome = planet.add_biome(BiomeStarter::Painted);
    let pieces_here = |planet: &Planet| {
        let scatter = Scatter::new(planet, &planet.terrain(), None);
        scatter
            .pieces()
            .filter(|piece| piece.position.distance(direction_of(HERE) * 50.0) < 7.9)
            .count()
    };
    assert!(pieces_here(&planet) > 20);
    planet.shape.add_stroke(dab(Brush::Erase));
    assert_eq!(pieces_here(&planet), 0);
    planet.shape.add_stroke(Stroke {
        scenery: "pine".into(),
        strength: 0.0,
        ..dab(Brush::Plant)
    });
    assert_eq!(pieces_here(&planet), 1);

    planet.shape.add_stroke(Stroke {
        biome,
        ..dab(Brush::Paint)
    });
    planet.rename_biome(0, "Sand");
    planet.check_names().unwrap();
    let points = [direction_of(HERE) * 50.0, Vec3::X * 50.0];
    let shares = planet.colors.biome_shares(&planet.terrain(), &points);
    assert_eq!([shares[0].dominant(), shares[1].dominant()], [1, 0]);
    planet.remove_biome(0);
    assert_eq!(planet.shape.strokes.len(), 2);
}

#[test]
fn a_fresh_stroke_raises_a_rivers_banks_in_full_and_leaves_it_its_bed() {
    let mut shape = ball();
    shape.add_stamp(Stamp {
        kind: StampKind::Plateau,
        at: HERE,
        radius: 50.0,
        ..Stamp::default()
    });
    let course = [Place::new(0.0, -45.0), Place::new(40.0, -45.0)];
    shape.add_path(GroundPath {
        kind: PathKind::River,
        width: 3.0,
        points: course.into_iter().collect(),
        ..GroundPath::default()
    });
    let places = vec![direction_of(HERE), direction_of(Place::new(20.0, -41.5))];
    let before = ground(&shape, places.clone());
    shape.add_stroke(Stroke {
        radius: 30.0,
        height: 3.0,
        ..dab(Brush::Raise)
    });
    let after = ground(&shape, places);
    assert_eq!(after[0], before[0]);
    assert!(after[1] - before[1] > 2.8, "{before:?} {after:?}");
}

#[test]
fn a_stroke_that_buries_or_levels_a_crater_takes_its_lava_away() {
    for (brush, lava) in [
        (Brush::Smooth, u8::MAX),
        (Brush::Flatten, 0),
        (Brush::Raise, 0),
    ] {
        let mut shape = ball();
        shape.add_stamp(Stamp {
            kind: StampKind::Volcano,
            at: HERE,
            ..Stamp::default()
        });
        shape.add_stroke(dab(brush));
        assert_eq!(
            Terrain::new(&shape, 0.0).surface(direction_of(HERE)).lava,
            lava
        );
    }
}

#[test]
fn odd_lines_leave_the_ground_finite() {
    let pole = Place::new(90.0, 0.0);
    let lines: [&[Place]; 5] = [
        &[],
        &[HERE],
        &[HERE, HERE],
        &[pole, Place::new(-90.0, 0.0), pole],
        &[Place::new(0.0, 0.0), Place::new(0.0, 180.0)],
    ];
    for (line, size) in lines
        .into_iter()
        .flat_map(|line| [(line, 0.2), (line, 5000.0)])
    {
        let points: Places = line.iter().copied().collect();
        let mut shape = Shape {
            resolution: 17,
            ..reference_shape()
        };
        for kind in [
            PathKind::Land,
            PathKind::Ridge,
            PathKind::Canyon,
            PathKind::River,
        ] {
            shape.add_path(GroundPath {
                kind,
                width: size,
                points: points.clone(),
                ..GroundPath::default()
            });
        }
        for kind in STAMP_KINDS {
            shape.add_stamp(Stamp {
                kind,
                at: pole,
                radius: size,
                ..Stamp::default()
            });
        }
        for brush in BRUSHES {
            shape.add_stroke(Stroke {
                brush,
                radius: size,
                points: points.clone(),
                ..Stroke::default()
            });
        }
        shape.add_stroke(Stroke {
            level: 200_000.0,
            ..dab(Brush::Flatten)
        });
        shape.settle_strokes();
        shape.erosion.rivers = 1.0;
        let terrain = Terrain::new(&shape, 0.3);
        let patches = terrain.patches(&|| false).unwrap();
        let mut surfaces = patches.iter().flat_map(|patch| &patch.surfaces);
        assert!(surfaces.all(|surface| surface.water_radius <= terrain.max_radius()));
        for corner in triangles(&terrain).as_flattened() {
            assert!(
                (4.99..=terrain.max_radius()).contains(&corner.length()),
                "{line:?}, {size}: {corner}"
            );
        }
    }
}
