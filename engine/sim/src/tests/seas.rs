//! Swimming, and the ground that can be reached.

use super::*;
use crate::nav::{NavMesh, Reachability};
use apsis_planet::{Layer, LayerKind};

fn planet_layout(layer: Layer, sea: f32) -> Layout {
    let mut placed = smooth_planet(Vec3::ZERO, 30.0, 65);
    placed.planet.shape.layers = vec![layer];
    placed.planet.sea.level = sea;
    Layout {
        planets: [placed].into(),
        ..Layout::default()
    }
}

#[test]
fn a_body_splashes_in_floats_swims_slower_jumps_and_walks_out() {
    let mut rig = Rig::new(
        planet_layout(
            Layer {
                strength: 0.25,
                frequency: 0.8,
                octaves: 1,
                ..Layer::default()
            },
            0.5,
        ),
        plain_feel(),
        Vec3::Y * 50.0,
    );
    let planet = rig.level.planets()[0].clone();
    let deepest = apsis_planet::fibonacci_sphere(500)
        .min_by(|a, b| {
            planet
                .terrain
                .ground(*a)
                .radius
                .total_cmp(&planet.terrain.ground(*b).radius)
        })
        .unwrap();
    rig.body = rig
        .level
        .place(&rig.feel, deepest * (planet.sea_radius + 5.0), Vec3::X, 0);
    assert_eq!(
        (0..200)
            .filter(|_| rig.step(Intent::default()).splashed)
            .count(),
        1
    );
    assert_near!(
        planet.water_depth(rig.body.feet),
        rig.feel.body.float_depth(),
        0.01
    );
    assert_near!(
        rig.jump(Vec2::ZERO).height,
        Rig::flat().jump(Vec2::ZERO).height,
        0.01
    );
    rig.walk(FORWARD, 5);
    assert_near!(rig.body.ground_velocity.length(), 4.2, 0.05);
    assert!((0..2000).any(|_| {
        rig.walk(FORWARD, 1);
        rig.body.wading == 0.0
    }));

    let sunk = rig
        .level
        .place(&rig.feel, planet.at_altitude(deepest, 0.0), Vec3::X, 0);
    assert!(sunk.is_grounded() && sunk.wading > 0.99);
}

#[test]
fn a_crater_is_a_pit_for_a_low_jump_and_not_for_a_high_one() {
    let crater = Layer {
        kind: LayerKind::Craters,
        strength: 2.2,
        craters: 1,
        crater_size: 0.3,
        rim: 0.0,
        crater_floor: 0.3,
        ..Layer::default()
    };
    let level = Level::of(planet_layout(crater, 0.0));
    let floor_reachability = |pulse: f32| {
        let feel = Feel {
            jump: Jump {
                pulse,
                ..Jump::default()
            },
            ..plain_feel()
        };
        let grid = NavMesh::even(&level, Some(0), &feel, 1.2, &|| false);
        // The highest node for a sign of 1, and the lowest for -1.
        let extreme = |sign: f32| {
            grid.nodes
                .iter()
                .map(|node| node.position)
                .max_by(|a, b| (sign * a.length()).total_cmp(&(sign * b.length())))
                .unwrap()
        };
        let start = extreme(1.0);
        let floor = extreme(-1.0);
        grid.reachability(start)[grid.nearest_walkable(floor).unwrap() as usize]
    };
    assert_eq!(
        (floor_reachability(5.0), floor_reachability(20.0)),
        (Reachability::Pit, Reachability::Open)
    );
}

#[test]
fn the_search_for_spawn_points_ends_on_a_planet_that_is_all_sea_or_too_small() {
    for (sea, wanted) in [(0.5, 20), (1.0, 20), (0.5, 5000)] {
        let level = Level::of(planet_layout(Layer::default(), sea));
        let start = level.planets()[0].gentle_ground_near(Vec3::Y);
        let points = NavMesh::even(&level, Some(0), &plain_feel(), 2.0, &|| false).spawn_points(
            start,
            wanted,
            6.0,
            &[(start, 15.0)],
            1,
        );
        if wanted == 20 {
            assert_eq!(points.len(), 20);
        } else {
            assert!((20..500).contains(&points.len()));
        }
        assert!(points.iter().all(
            |point| (level.depth_under_sea(*point) > 0.0) == (sea == 1.0)
                && point.distance(start) > 15.0
        ));
    }
}

#[test]
fn a_path_over_a_planet_goes_round_a_platform_at_head_height_and_under_a_higher_one() {
    let closest_approach = |clearance: f32| {
        let mut layout = Layout {
            planets: [smooth_planet(Vec3::ZERO, 40.0, 33)].into(),
            ..Layout::default()
        };
        layout
            .blocks
            .push(block(Vec3::Y * (40.5 + clearance), vec3(6.0, 1.0, 6.0)));
        let level = Level::new(layout.into(), Arc::default(), None);
        let grid = NavMesh::even(&level, Some(0), &plain_feel(), 1.5, &|| false);
        let [from, to] = [-9.0, 9.0].map(|x| grid.nearest_walkable(vec3(x, 39.0, 0.0)).unwrap());
        let path = grid.find_path(from, to);
        assert_eq!(path.last().unwrap().to, to);
        path.iter()
            .map(|edge| grid.position(edge.to).with_y(0.0).abs().max_element())
            .fold(f32::MAX, f32::min)
    };
    let low = closest_approach(0.3);
    let high = closest_approach(3.0);
    assert!(low > 3.0 && high < 2.0, "{low} {high}");
}
