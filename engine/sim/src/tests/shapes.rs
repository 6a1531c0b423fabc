//! Moving over wedges, stairs, cylinders and spheres.

use super::*;
use std::f32::consts::TAU;

/// A wedge or stairs on the floor, whose foot is at z = -2.
fn ramp(shape: BlockShape, height: f32, depth: f32) -> Block {
    let center = vec3(0.0, height / 2.0, -2.0 - depth / 2.0);
    shaped(shape, center, vec3(12.0, height, depth))
}

fn stair_climber() -> Feel {
    let mut feel = plain_feel();
    feel.body = Capsule::default();
    feel.run.step_up = 0.35;
    feel.run.max_slope = 52.0;
    feel
}

fn random_vector(random: &mut fastrand::Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| random.f32()))
}

/// Tries points just under the body's skin.
#[track_caller]
fn assert_outside_every_block(rig: &Rig) {
    let [low, high] = rig.feel.body.segment(rig.body.feet, rig.body.axis);
    for solid in rig.level.solids_around(low, 2.0) {
        let pose = rig.level.cuboid(solid, 0.0).unwrap();
        let primitive = rig.level.primitive(solid);
        for direction in apsis_planet::fibonacci_sphere(40) {
            for core in [low, low.midpoint(high), high] {
                let point = pose.to_local(core + direction * (rig.feel.body.radius - 0.005));
                assert!(
                    !primitive.contains(pose.half_extents, point),
                    "at {} in the {primitive:?} of {pose:?}",
                    rig.body.feet
                );
            }
        }
    }
}

#[test]
fn stairs_have_the_fewest_steps_of_at_most_20_centimetres_unless_given_a_count() {
    for (height, steps) in [
        (0.05, 1),
        (0.2, 1),
        (0.21, 2),
        (1.2, 6),
        (3.0, 15),
        (3.01, 16),
    ] {
        let stairs = ramp(BlockShape::Stairs, height, 4.0);
        assert_eq!(stairs.primitive(), Primitive::Stairs(steps), "{height} m");
        assert_eq!(
            Block { steps: 3, ..stairs }.primitive(),
            Primitive::Stairs(3)
        );
    }
}

#[test]
fn a_wedge_is_run_up_and_down_at_the_height_of_its_slope() {
    let mut rig = Rig::on_floor_with([ramp(BlockShape::Wedge, 3.0, 4.0)]);
    // On a slope of 3 in 4, the centre of a ball of radius 0.5 is 0.5 / 0.8 above the surface.
    let height_at = |z: f32| (0.75 * (-2.0 - z) + 0.125).max(0.0);
    while rig.body.feet.z > -5.3 {
        rig.walk(FORWARD, 1);
        assert_near!(rig.body.feet.y, height_at(rig.body.feet.z), 1e-3);
    }
    let stop = rig.body.feet;
    rig.walk(Vec2::ZERO, 200);
    assert!(
        rig.body.feet.abs_diff_eq(stop, 1e-5),
        "it crept from {stop}"
    );
    while rig.body.feet.z < 0.0 {
        rig.walk(-FORWARD, 1);
        assert_near!(rig.body.feet.y, height_at(rig.body.feet.z), 1e-3);
    }
}

#[test]
fn stairs_walk_as_the_same_steps_built_of_boxes() {
    for (steps, riser, tread) in [(15, 0.2, 0.3), (8, 0.3, 0.9), (60, 0.05, 0.06)] {
        let (height, depth) = (riser * steps as f32, tread * steps as f32);
        let landing = block(
            vec3(0.0, height / 2.0, -22.0 - depth),
            vec3(12.0, height, 40.0),
        );
        let stairs = Block {
            steps,
            ..ramp(BlockShape::Stairs, height, depth)
        };
        let step = |index: u32| {
            let size = vec3(
                12.0,
                riser * (index + 1) as f32,
                depth - tread * index as f32,
            );
            block(vec3(0.0, size.y / 2.0, -2.0 - depth + size.z / 2.0), size)
        };
        for speed in [2.3, 8.3, 19.0] {
            let tune = |feel: &mut Feel| {
                *feel = stair_climber();
                feel.run.speed = speed;
            };
            let mut whole = Rig::on_floor_with([landing.clone(), stairs.clone()]).tuned(tune);
            let mut built =
                Rig::on_floor_with((0..steps).map(step).chain([landing.clone()])).tuned(tune);
            let ticks = ((depth + 4.0) / speed * TICKS_PER_SECOND) as u32;
            for (movement, end_height) in [(Vec2::new(0.1, 0.99), height), (-FORWARD, 0.0)] {
                for _ in 0..ticks {
                    whole.walk(movement, 1);
                    built.walk(movement, 1);
                    let (feet, expected) = (whole.body.feet, built.body.feet);
                    assert!(
                        feet.abs_diff_eq(expected, 2e-3),
                        "{feet} and not {expected}"
                    );
                }
                assert_near!(whole.body.feet.y, end_height, 1e-3);
            }
        }
    }
}

#[test]
fn a_thousand_steps_are_climbed_and_only_the_near_ones_are_tested() {
    let layout = boxes([floor(), ramp(BlockShape::Stairs, 200.0, 300.0)]);
    let mut rig = Rig::new(layout, stair_climber(), Vec3::ZERO);
    while rig.body.feet.z > -301.8 {
        let before = rig.body.feet.z;
        rig.walk(FORWARD, 1);
        assert_near!(
            (before - rig.body.feet.z) * TICKS_PER_SECOND,
            rig.feel.run.speed,
            0.05
        );
        let query = ShapeQuery {
            segment: rig.feel.body.segment(rig.body.feet, Vec3::Y),
            distance: 0.6,
            float_depth: 0.0,
            time: 0.0,
        };
        let mut count = 0;
        rig.level
            .shapes_near(Vec3::ZERO, query, &mut |_, _| count += 1);
        assert!(count <= 6, "{count} shapes at {}", rig.body.feet);
    }
    assert_near!(rig.body.feet.y, 200.0, 1e-3);
}

#[test]
fn a_runner_stops_at_the_curve_and_passes_through_the_empty_corner() {
    for shape in [BlockShape::Cylinder, BlockShape::Sphere] {
        let obstacle = shaped(shape, vec3(0.0, 0.5, -10.0), vec3(6.0, 4.0, 2.0));
        let mut rig = Rig::on_floor_with([obstacle]);
        rig.walk(FORWARD, 200);
        assert!(
            rig.body.feet.abs_diff_eq(Vec3::Z * -8.5, 1e-3),
            "{}",
            rig.body.feet
        );

        // Its box reaches 4.24 m toward the corner, and it only 3 m.
        let turned = Block {
            rotation: Vec3::Y * 45.0,
            ..shaped(shape, vec3(3.51, 0.5, -10.0), Vec3::splat(6.0))
        };
        let mut rig = Rig::on_floor_with([turned]);
        rig.walk(FORWARD, 200);
        assert!(
            rig.body.feet.x == 0.0 && rig.body.feet.z < -15.0,
            "{}",
            rig.body.feet
        );
    }
}

#[test]
fn running_round_a_sphere_or_a_cylinder_under_its_own_gravity_is_steady() {
    for (shape, kind, rotation) in [
        (BlockShape::Sphere, ZoneKind::Point, vec3(20.0, 30.0, 40.0)),
        (BlockShape::Cylinder, ZoneKind::Cylinder, Vec3::Z * 90.0),
    ] {
        for (radius, speed) in [(1.5, 6.0), (8.0, 20.0), (150.0, 30.0)] {
            for center in [Vec3::ZERO, vec3(90_000.0, 0.0, -40_000.0)] {
                let size = Vec3::splat(2.0 * radius);
                let mut layout = boxes([Block {
                    rotation,
                    ..shaped(shape, center, size)
                }]);
                layout.gravity_zones.push(GravityZone {
                    kind,
                    extent: Extent {
                        rotation,
                        ..extent(center, 4.0 * size)
                    },
                    ..GravityZone::default()
                });
                let mut rig = Rig::new(layout, stair_climber(), center + Vec3::Y * radius)
                    .tuned(|feel| feel.run.speed = speed);
                let tolerance = if center == Vec3::ZERO { 1e-3 } else { 0.01 };
                let lap = TAU * radius / speed * TICKS_PER_SECOND;
                for tick in 1..=lap as u32 {
                    rig.walk(FORWARD, 1);
                    let offset = rig.body.feet - center;
                    assert_near!(offset.length(), radius, tolerance);
                    let expected = glam::Quat::from_rotation_x(-TAU * tick as f32 / lap) * Vec3::Y;
                    assert_near!(offset.normalize().distance(expected), 0.0, 0.02);
                }
            }
        }
    }
}

#[test]
fn a_body_put_anywhere_inside_a_shape_gets_out() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut random_vector = || random_vector(&mut random);
    for shape in SHAPES {
        for _ in 0..200 {
            let solid = Block {
                rotation: random_vector() * 360.0,
                ..shaped(
                    shape,
                    Vec3::ZERO,
                    0.1 + random_vector() * random_vector() * 30.0,
                )
            };
            let pose = solid.rest_pose();
            let start = pose.to_world((random_vector() - 0.5) * solid.size);
            assert_outside_every_block(&Rig::new(boxes([solid]), stair_climber(), start));
        }
    }
}

#[test]
fn a_runner_in_a_heap_of_shapes_never_enters_one_and_is_never_crushed() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..40 {
        let mut heap = Vec::new();
        for shape in SHAPES.into_iter().cycle().take(24) {
            let [center, size, rotation] = [(); 3].map(|()| random_vector(&mut random));
            heap.push(Block {
                rotation: rotation * vec3(50.0, 360.0, 50.0),
                ..shaped(
                    shape,
                    (center - 0.5) * vec3(20.0, 2.0, 20.0),
                    0.2 + size * 6.0,
                )
            });
        }
        let layout = boxes([floor()].into_iter().chain(heap));
        let mut rig = Rig::new(layout, stair_climber(), Vec3::Y * 9.0);
        for tick in 0..900 {
            if tick % 45 == 0 {
                let target = (random_vector(&mut random) - 0.5) * 16.0;
                let heading = (target - rig.body.feet).with_y(0.0).normalize();
                rig.body.turn(rig.body.turn_toward(heading));
            }
            let moved = rig.step(Intent::moving(FORWARD).holding(Button::Jump, tick % 130 == 0));
            assert!(!moved.crushed, "at {}", rig.body.feet);
            assert_outside_every_block(&rig);
        }
    }
}

#[test]
fn steps_of_millimetres_are_run_up_like_a_slope() {
    let stairs = Block {
        steps: 1000,
        ..ramp(BlockShape::Stairs, 2.0, 6.0)
    };
    let mut rig = Rig::new(boxes([floor(), stairs]), stair_climber(), Vec3::ZERO);
    rig.walk(FORWARD, 75);
    assert_near!(rig.body.feet.z, -75.0 * TICK * rig.feel.run.speed, 1e-3);
    assert_near!(rig.body.feet.y, (-2.0 - rig.body.feet.z) / 3.0, 0.03);
}

#[test]
fn a_turning_disc_carries_its_rider_and_a_moving_shape_pushes() {
    let mut disc = shaped(
        BlockShape::Cylinder,
        Vec3::NEG_Y * 0.5,
        vec3(10.0, 1.0, 10.0),
    );
    disc.motion.turn = Vec3::Y * 90.0;
    let mut rig = Rig::new(boxes([disc]), plain_feel(), Vec3::X * 4.0);
    rig.walk(Vec2::ZERO, 60);
    assert!(
        rig.body.feet.abs_diff_eq(Vec3::Z * -4.0, 2e-3),
        "{}",
        rig.body.feet
    );

    for shape in SHAPES {
        // Its far end, which is upright on a wedge and on stairs, leads.
        let mut pusher = shaped(shape, vec3(0.0, 0.5, 4.0), Vec3::splat(4.0));
        pusher.motion.waypoints.push(Waypoint {
            offset: Vec3::Z * -6.0,
        });
        let mut rig = Rig::on_floor_with([pusher]);
        rig.walk(Vec2::ZERO, 300);
        assert!(
            rig.body.feet.abs_diff_eq(Vec3::Z * -4.5, 2e-3),
            "{shape:?}: {}",
            rig.body.feet
        );
    }
}

#[test]
fn a_run_over_a_shape_is_the_same_far_from_the_origin() {
    for shape in SHAPES {
        for size in [vec3(16.0, 2.0, 16.0), vec3(512.0, 64.0, 512.0)] {
            let path = |place: Vec3| -> Vec<Vec3> {
                let layout = boxes([shaped(shape, place, size)]);
                let mut rig = Rig::new(layout, stair_climber(), place + vec3(1.0, size.y, 3.0));
                rig.land();
                let step = |_| {
                    rig.walk(FORWARD, 1);
                    rig.body.feet - place
                };
                (0..60).map(step).collect()
            };
            for (far, near) in path(vec3(90_000.0, -20_000.0, 64.0))
                .iter()
                .zip(path(Vec3::ZERO))
            {
                assert!(
                    far.abs_diff_eq(near, 0.006),
                    "{shape:?}: {far} and not {near}"
                );
            }
        }
    }
}

#[test]
fn a_wedge_on_a_planet_is_run_up() {
    let mut layout = boxes([shaped(
        BlockShape::Wedge,
        vec3(0.0, 50.5, -5.0),
        vec3(4.0, 2.0, 6.0),
    )]);
    layout.planets.push(smooth_planet(Vec3::ZERO, 50.0, 65));
    let mut rig = Rig::new(layout, stair_climber(), Vec3::Y * 50.0);
    while rig.body.feet.z > -7.5 {
        rig.walk(FORWARD, 1);
    }
    let ground = rig.body.ground.unwrap();
    assert_eq!(ground.solid, Solid::Block(0));
    assert_near!(ground.point.y, 49.5 + (-2.0 - ground.point.z) / 3.0, 1e-3);
}

#[test]
fn bots_have_a_way_up_a_wedge_and_stairs_and_no_node_in_the_air() {
    for shape in [BlockShape::Wedge, BlockShape::Stairs] {
        let level = Level::of(boxes([
            block(vec3(0.0, -0.5, 0.0), vec3(12.0, 1.0, 4.0)),
            ramp(shape, 6.0, 9.0),
            block(vec3(0.0, 5.5, -14.0), vec3(12.0, 1.0, 6.0)),
        ]));
        let grid = nav::NavMesh::for_bots(&level);
        for node in grid.nodes_within(Vec3::ZERO, 30.0) {
            let position = grid.position(node);
            assert_near!(position.y, ((-2.0 - position.z) / 1.5).clamp(0.0, 6.0), 0.3);
        }
        let ends =
            [Vec3::ZERO, vec3(0.0, 6.0, -14.0)].map(|end| grid.nearest_walkable(end).unwrap());
        assert!(!grid.find_path(ends[0], ends[1]).is_empty(), "{shape:?}");
    }
}
