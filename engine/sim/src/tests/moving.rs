//! Running over floors, ramps and steps, and into walls.

use super::*;

/// A ramp that rises toward -Z from the line z = -2, turned about the origin by `heading`.
fn ramp(slope: f32, heading: f32) -> Block {
    let rotation = vec3(slope, heading, 0.0);
    let foot = rotation_from_degrees(Vec3::Y * heading) * vec3(0.0, 0.0, -2.0);
    Block {
        rotation,
        ..block(
            foot + rotation_from_degrees(rotation) * vec3(0.0, -0.5, -20.0),
            vec3(30.0, 1.0, 40.0),
        )
    }
}

#[test]
fn tiles_in_any_order_are_one_smooth_floor() {
    let mut rng = fastrand::Rng::with_seed(5);
    for height in [1.0, 1.7, 1.0, 3.0] {
        let tile = |index: i32| {
            block(
                vec3((index % 2) as f32 - 0.5, -0.5, 0.5 - (index / 2) as f32),
                Vec3::ONE,
            )
        };
        let mut tiles: Vec<_> = (0..46).map(tile).collect();
        rng.shuffle(&mut tiles);
        let mut rig = Rig::new(boxes(tiles), plain_feel(), Vec3::Y * 3.0)
            .tuned(|feel| feel.body.height = height);
        rig.land();
        rig.walk(Vec2::ZERO, 120);
        for tick in 0..200 {
            assert!(
                rig.body
                    .feet
                    .abs_diff_eq(Vec3::NEG_Z * 0.1 * tick as f32, 1e-3),
                "{}",
                rig.body.feet
            );
            rig.walk(FORWARD, 1);
        }
    }
}

#[test]
fn running_at_45_degrees_into_a_wall_slides_along_it_steadily() {
    let panels =
        (0..40).map(|index| block(vec3(index as f32 - 2.0, 1.0, -1.0), vec3(1.0, 2.0, 1.0)));
    for walls in [
        vec![block(vec3(0.0, 1.0, -1.0), vec3(99.0, 2.0, 1.0))],
        panels.collect(),
    ] {
        let mut rig = Rig::on_floor_with(walls);
        for _ in 0..200 {
            let before = rig.body.feet;
            rig.walk(Vec2::ONE, 1);
            assert!(
                ((rig.body.feet - before) * 60.0).abs_diff_eq(Vec3::X * 4.243, 5e-3),
                "{}",
                rig.body.feet - before
            );
            assert_near!(rig.body.velocity().length(), 4.243, 1e-3);
        }
    }
}

#[test]
fn standing_for_a_minute_never_flickers_or_creeps() {
    for slope in [0.0, 10.0, 30.0, 44.0] {
        let ground = Block {
            rotation: vec3(slope, 33.0, 0.0),
            ..floor()
        };
        let mut rig = Rig::new(boxes([ground]), plain_feel(), vec3(0.3, 4.0, 0.2));
        rig.land();
        let start = rig.body.feet;
        rig.walk(Vec2::ZERO, 3600);
        assert!(rig.body.feet.abs_diff_eq(start, 1e-4));
    }
}

#[test]
fn a_ramp_of_44_degrees_is_climbed_and_one_of_46_is_not() {
    for heading in [0.0, 30.0, 135.0, -90.0_f32] {
        for step_up in [0.0, 0.3] {
            let run_at_ramp = |slope| {
                let mut rig = Rig::on_floor_with([ramp(slope, heading)])
                    .tuned(|feel| feel.run.step_up = step_up);
                rig.body.turn(-heading.to_radians());
                rig.walk(FORWARD, 120);
                rig
            };
            let mut gentle = run_at_ramp(44.0);
            assert!(gentle.body.feet.y > 9.0, "{}", gentle.body.feet);
            gentle.walk(-FORWARD, 130);

            let mut steep = run_at_ramp(46.0);
            let foot = steep.body.feet;
            steep.walk(FORWARD, 61);
            assert!(
                steep.body.feet.abs_diff_eq(foot, 1e-3) && foot.y.abs() < 1e-3,
                "{foot} then {}",
                steep.body.feet
            );
        }
    }
}

#[test]
fn jumping_at_a_steep_slope_never_climbs_it() {
    let mut rig = Rig::on_floor_with([ramp(50.0, 0.0)]);
    let jump_height = Rig::flat().jump(Vec2::ZERO).height;
    for _ in 0..600 {
        rig.step(Intent::moving(FORWARD).holding(Button::Jump, true));
        assert!(rig.body.feet.y < jump_height + 1e-3);
    }
}

#[test]
fn a_thin_wall_or_floor_stops_any_speed_at_its_face() {
    for speed in [10.0, 100.0, 1000.0] {
        for radius in [0.1, 0.5] {
            let tune = |feel: &mut Feel| {
                feel.run.speed = speed;
                feel.body.radius = radius;
            };
            let mut rig = Rig::on_floor_with([block(vec3(0.0, 2.0, -7.025), vec3(9.0, 4.0, 0.05))])
                .tuned(tune);
            rig.walk(FORWARD, 60);
            assert_near!(rig.body.feet.z, radius - 7.0, 1e-3);

            let surface = block(Vec3::Y * -0.025, vec3(9.0, 0.05, 9.0));
            let mut rig = Rig::new(boxes([surface]), plain_feel(), Vec3::Y * 40.3).tuned(tune);
            rig.body.vertical_speed = -speed;
            rig.land();
            assert_near!(rig.body.feet.y, 0.0, 1e-3);
        }
    }
}

#[test]
fn stairs_within_the_step_up_are_walked_and_higher_ones_are_not() {
    for (riser, step_up, climbs) in [
        (0.3, 0.35, true),
        (0.4, 0.35, false),
        (0.3, 0.0, false),
        (0.7, 0.75, true),
    ] {
        for speed in [1.5, 6.0] {
            let stair = |index: i32| {
                block(
                    vec3(0.0, 0.0, -51.0 - index as f32),
                    vec3(4.0, 2.0 * riser * (index + 1) as f32, 100.0),
                )
            };
            let mut rig = Rig::on_floor_with((0..4).map(stair)).tuned(|feel| {
                feel.run.step_up = step_up;
                feel.run.speed = speed;
            });
            rig.walk(FORWARD, 300);
            assert_near!(
                rig.body.feet.y,
                if climbs { 4.0 * riser } else { 0.0 },
                1e-3
            );
        }
    }
}

#[test]
fn a_gully_between_two_steep_faces_can_be_jumped_out_of() {
    let side = |sign: f32| Block {
        rotation: Vec3::Z * 60.0 * sign,
        ..block(Vec3::ZERO, vec3(10.0, 0.2, 10.0))
    };
    let mut rig = Rig::new(
        boxes([side(1.0), side(-1.0)]),
        plain_feel(),
        vec3(0.3, 4.0, 0.0),
    );
    rig.land();
    rig.walk(Vec2::ZERO, 60);
    rig.walk(FORWARD, 20);
    assert_near!(
        rig.jump(Vec2::ZERO).height,
        Rig::flat().jump(Vec2::ZERO).height,
        1e-2
    );
}

#[test]
fn acceleration_and_friction_take_their_stated_times() {
    let mut rig = Rig::flat().tuned(|feel| {
        feel.run.start_time = 0.5;
        feel.run.stop_time = 0.25;
    });
    rig.walk(FORWARD, 15);
    assert_near!(rig.body.ground_velocity.length(), 3.0, 1e-3);
    rig.walk(FORWARD, 30);
    rig.walk(Vec2::ZERO, 5);
    assert_near!(rig.body.ground_velocity.length(), 4.0, 1e-3);
}

#[test]
fn a_models_triangles_are_walked_on_and_walked_into() {
    let corners = [
        [-9.0, 0.0, 9.0],
        [9.0, 0.0, 9.0],
        [9.0, 0.0, -2.0],
        [-9.0, 0.0, -2.0],
        [9.0, 3.0, -2.0],
        [-9.0, 3.0, -2.0],
    ];
    let collision_mesh = CollisionMesh::new(
        corners.map(Vec3::from).to_vec(),
        vec![[0, 1, 2], [0, 3, 2], [3, 2, 4], [3, 4, 5]],
    )
    .unwrap();
    let file = ModelFile {
        scale: 2.0,
        ..ModelFile::default()
    };
    let model = Model {
        position: Vec3::Y,
        collision: Collision::Triangles,
        file,
        ..Model::default()
    };
    let layout = Layout {
        models: [model].into(),
        ..Layout::default()
    };
    let level = Level::new(
        Arc::new(layout),
        Arc::new(CollisionMeshes::from([(
            String::new(),
            Arc::new(collision_mesh),
        )])),
        None,
    );
    let body = level.place(&plain_feel(), vec3(0.0, 3.0, 12.0), Vec3::NEG_Z, 0);
    let mut rig = Rig {
        level,
        feel: plain_feel(),
        body,
        tick: 0,
    };
    rig.land();
    rig.walk(FORWARD, 200);
    assert!(
        rig.body.feet.abs_diff_eq(vec3(0.0, 1.0, -3.5), 1e-3),
        "{}",
        rig.body.feet
    );
}
