//! Erosion, rivers, lakes, climate and ice, and the bits of terrain that has them all.

use super::support::*;
use crate::*;
use apsis_params::{Place, Places};
use glam::Vec3;

fn weathered(seed: u64, resolution: u32) -> Shape {
    let mut shape = Shape {
        resolution,
        ..hand_made_shape(seed)
    };
    shape.erosion = Erosion {
        steps: 12,
        rivers: 0.6,
        ..Erosion::default()
    };
    shape
}

#[test]
fn every_river_descends_to_a_sea_or_a_lake() {
    for (seed, sea_level, steps, resolution) in [
        (1, 0.4, 12, 129),
        (2, 0.0, 12, 97),
        (3, 0.15, 0, 129),
        (4, 0.7, 40, 65),
        (5, 0.0, 0, 65),
        (6, 0.3, 4, 200),
    ] {
        let mut shape = weathered(seed, resolution);
        shape.erosion.steps = steps;
        let terrain = Terrain::new(&shape, sea_level);
        let rivers = terrain.field().rivers();
        assert!(rivers.len() >= 5, "seed {seed}: {}", rivers.len());
        for (index, river) in rivers.iter().enumerate() {
            let case = format!("seed {seed}, river {index}");
            let (source, mouth) = (river.points[0], river.points[river.points.len() - 1]);
            assert!(
                river.points.is_sorted_by(|a, b| a.level >= b.level),
                "{case}"
            );
            assert!(mouth.half_width >= source.half_width * 0.999, "{case}");
            let at_mouth = terrain.field().sample(vec![mouth.direction]);
            match river.mouth {
                RiverMouth::Sea => assert!(
                    mouth.level == terrain.sea_radius() && at_mouth.radii[0] < mouth.level,
                    "{case}"
                ),
                RiverMouth::Lake => assert!(
                    sea_level == 0.0 && at_mouth.radii[0] < at_mouth.surfaces[0].water_radius,
                    "{case}"
                ),
                RiverMouth::River(other) => {
                    let is_confluence = |point: &RiverPoint| {
                        point.level <= mouth.level
                            && point.direction.distance(mouth.direction) < 0.03
                    };
                    assert!(
                        other < index && rivers[other].points.iter().any(is_confluence),
                        "{case}"
                    );
                }
            }

            // And so does the water that is drawn and swum in, to within what the mesh resolves.
            let mut lowest = f32::MAX;
            for (at, point) in river.points.iter().enumerate() {
                let water = terrain.water_radius(point.direction);
                assert!(
                    water > terrain.ground(point.direction).radius,
                    "{case} is dry at {at}"
                );
                assert!(
                    water < lowest + 0.3,
                    "{case} climbs {} m at {at}",
                    water - lowest
                );
                lowest = lowest.min(water);
            }
        }
    }
}

#[test]
fn a_drawn_river_runs_downhill_whichever_way_it_was_drawn_and_goes_on_to_the_sea() {
    let summit = Place::new(0.0, 0.0);
    let line = [
        Place::new(0.0, 4.0),
        Place::new(6.0, 10.0),
        Place::new(2.0, 16.0),
    ];
    let course = |points: Places| {
        let mut shape = Shape {
            radius: 50.0,
            ..Shape::default()
        };
        shape.add_stamp(Stamp {
            kind: StampKind::Island,
            at: summit,
            radius: 40.0,
            ..Stamp::default()
        });
        shape.add_path(GroundPath {
            kind: PathKind::River,
            width: 4.0,
            points,
            ..GroundPath::default()
        });
        Terrain::new(&shape, 1.0).field().rivers().to_vec()
    };
    let rivers = course(line.into_iter().collect());
    assert_eq!(rivers, course(line.into_iter().rev().collect()));
    let [
        River {
            points,
            mouth: RiverMouth::Sea,
        },
    ] = &rivers[..]
    else {
        panic!("{rivers:?}")
    };
    assert!(
        points
            .iter()
            .any(|point| point.direction.distance(direction_of(line[1])) < 0.03)
    );
    assert!(
        points[points.len() - 1]
            .direction
            .distance(direction_of(summit))
            > 0.5
    );
}

#[test]
fn a_river_fills_a_hollow_with_a_level_lake() {
    let mut shape = Shape {
        radius: 50.0,
        resolution: 129,
        ..Shape::default()
    };
    shape.add_stamp(Stamp {
        kind: StampKind::Plateau,
        radius: 50.0,
        height: 12.0,
        ..Stamp::default()
    });
    let hollow = Place::new(0.0, 14.0);
    shape.add_stroke(Stroke {
        brush: Brush::Lower,
        radius: 12.0,
        height: 4.0,
        points: Places::from_iter([hollow]),
        ..Stroke::default()
    });
    shape.erosion.rivers = 0.5;
    let terrain = Terrain::new(&shape, 1.0);
    let [middle, side] = [hollow, Place::new(3.0, 14.0)].map(direction_of);
    assert!(terrain.water_radius(middle) > terrain.ground(middle).radius + 1.0);
    assert!(terrain.water_radius(middle) > terrain.sea_radius() + 1.0);
    assert!((terrain.water_radius(middle) - terrain.water_radius(side)).abs() < 0.01);
}

#[test]
fn flat_sites_stay_flat_and_dry_even_in_a_rivers_way() {
    let mut shape = weathered(1, 129);
    shape.stamps.retain(|stamp| stamp.kind != StampKind::Flat);
    let terrain = Terrain::new(&shape, 0.4);
    let longest = terrain
        .field()
        .rivers()
        .iter()
        .max_by_key(|river| river.points.len())
        .unwrap();
    let center = longest.points[longest.points.len() / 2].direction;
    shape.add_stamp(Stamp {
        kind: StampKind::Flat,
        at: place_of(center, 50.0),
        radius: 5.0,
        ..Stamp::default()
    });
    let terrain = Terrain::new(&shape, 0.4);
    let on_site = crate::fibonacci_sphere(200_000)
        .filter(|direction| direction.distance(center) < 4.99 / 50.0);
    let samples = terrain.field().sample(on_site.collect());
    assert!(samples.radii.len() > 400);
    assert!(
        samples
            .radii
            .iter()
            .all(|radius| *radius == samples.radii[0])
    );
    assert!(
        samples
            .surfaces
            .iter()
            .all(|surface| surface.water_radius == 0.0)
    );
}

/// The metres that erosion takes from the ground in each direction.
fn wear(resolution: u32, directions: &[Vec3]) -> Vec<f32> {
    let mut shape = Shape {
        resolution,
        mountains: 3.0,
        ..reference_shape()
    };
    shape.erosion.steps = 30;
    let eroded = Terrain::new(&shape, 0.05)
        .field()
        .sample(directions.to_vec())
        .radii;
    radii(&shape, directions)
        .iter()
        .zip(eroded)
        .map(|(before, after)| before - after)
        .collect()
}

#[test]
fn coarse_erosion_has_the_large_features_of_fine() {
    let directions = random_directions(5000);
    let [coarse, fine] = [65, 256].map(|resolution| wear(resolution, &directions));
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    assert!(fine.iter().any(|depth| *depth > 1.0));
    let likeness = dot(&coarse, &fine) / (dot(&coarse, &coarse) * dot(&fine, &fine)).sqrt();
    assert!(likeness > 0.95, "{likeness}");
}

#[test]
fn erosion_has_no_step_at_the_cubes_seams() {
    // Pairs of directions a centimetre apart, on either side of two of the cube's edges.
    let along = (0..2000).map(|index| index as f32 / 1000.0 - 1.0);
    let pairs = along.flat_map(|along| {
        [0.9998, 1.0002].map(|across| {
            [
                Vec3::new(1.0, across, along),
                Vec3::new(along, -1.0, across),
            ]
        })
    });
    let (first, second): (Vec<Vec3>, Vec<Vec3>) =
        pairs.map(|[a, b]| (a.normalize(), b.normalize())).unzip();
    for edge in [first, second] {
        let depths = wear(129, &edge);
        assert!(depths.iter().any(|depth| *depth > 0.2));
        assert!(
            depths
                .as_chunks()
                .0
                .iter()
                .all(|[one, other]| (one - other).abs() < 0.03)
        );
    }
}

#[test]
fn it_is_colder_poleward_and_uphill_and_wetter_by_water_and_the_cold_sea_is_ice() {
    let mut planet = Planet::default();
    planet.sea.level = 1.0;
    planet.shape.radius = 50.0;
    planet.shape.climate.on = true;
    planet.shape.add_stamp(Stamp {
        kind: StampKind::Island,
        radius: 50.0,
        height: 6.0,
        ..Stamp::default()
    });
    planet.add_biome(BiomeStarter::Forest);
    let terrain = planet.terrain();
    let on_ground = |latitude: f32, longitude: f32| {
        let direction = direction_of(Place::new(latitude, longitude));
        direction * terrain.ground(direction).radius
    };
    let points = [
        on_ground(0.0, 0.0),
        on_ground(0.0, 43.0),
        on_ground(0.0, 180.0),
        on_ground(-88.0, 0.0),
    ];
    let [summit, coast, sea, pole] = terrain.field().climate(&points)[..] else {
        panic!()
    };
    assert!(pole.temperature < -10.0 && summit.temperature < sea.temperature - 8.0);
    assert!(summit.moisture < 0.1 && coast.moisture > 0.6);
    let biomes = planet.colors.biome_shares(&terrain, &points);
    assert_eq!([biomes[0].dominant(), biomes[1].dominant()], [0, 1]);
    assert!(points[3].length() > terrain.sea_radius() && terrain.surface(points[3]).ice == u8::MAX);
    assert!(points[2].length() < terrain.sea_radius());

    planet.shape.add_path(GroundPath {
        kind: PathKind::River,
        points: Places::from_iter([Place::new(0.0, 3.0)]),
        ..GroundPath::default()
    });
    assert!(planet.terrain().field().climate(&points)[0].moisture > 0.6);
}

/// Saved planets depend on these bits.
#[test]
fn hand_work_and_weathering_are_pinned_on_any_number_of_threads() {
    let mut dry = hand_made_shape(1);
    dry.paths.pop();
    let mut frozen = weathered(2, 200);
    frozen.climate.on = true;
    frozen.add_stroke(random_stroke(&mut fastrand::Rng::with_seed(3)));
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        let bits =
            [(&dry, 0.0), (&weathered(3, 65), 0.0), (&frozen, 0.4)].map(|(shape, sea_level)| {
                pool.install(|| terrain_fingerprint(&Terrain::new(shape, sea_level)))
            });
        assert_eq!(
            bits,
            [
                0xc86f_5b78_2776_d039,
                0x03b7_a6b8_d79a_b09d,
                0x3391_9618_0756_1d33
            ]
        );
    }
}
