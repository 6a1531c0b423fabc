//! Coins, hazards, crumbling platforms, ice and conveyors.

use super::rig::*;
use crate::*;
use glam::{Vec2, Vec3, vec3};

fn coin(position: Vec3) -> Coin {
    Coin {
        position,
        ..Coin::default()
    }
}

fn hazard(center: Vec3, size: Vec3) -> Hazard {
    Hazard {
        extent: extent(center, size),
        ..Hazard::default()
    }
}

#[test]
fn coins_count_once_stay_after_a_fall_and_rewind() {
    let mut layout = boxes([floor()]);
    layout.coins = [-3.0, -3.0, -6.0].map(|z| coin(vec3(0.0, 1.0, z))).into();
    layout.coins.push(coin(vec3(3.0, 1.0, -3.0)));
    layout
        .hazards
        .push(hazard(vec3(0.0, 0.5, -10.0), vec3(4.0, 1.0, 1.0)));
    let mut game = game(layout, Feel::default(), Vec3::ZERO);
    run(&mut game, FORWARD, 170);
    assert_eq!(
        (game.now().world.coins(), game.now().world.progress.falls),
        (3, 1)
    );
    game.seek(35);
    assert_eq!(game.now().world.coins(), 2);
    game.seek(5);
    assert_eq!(game.now().world.coins(), 0);
}

#[test]
fn a_hazard_is_a_fall_at_any_speed_and_spares_a_jump_over_it() {
    for speed in [6.0, 100.0, 1000.0] {
        let mut layout = boxes([floor()]);
        layout
            .hazards
            .push(hazard(vec3(0.0, 0.5, -10.0), vec3(4.0, 1.0, 0.05)));
        let mut feel = plain_feel();
        feel.run.speed = speed;
        let mut game = game(layout, feel, Vec3::ZERO);
        run(&mut game, FORWARD, (600.0 / speed) as u32 + 1);
        assert_eq!(game.now().world.progress.falls, 1, "at {speed} m/s");
    }
    let mut layout = boxes([floor()]);
    layout
        .hazards
        .push(hazard(vec3(0.0, 0.25, -2.4), vec3(4.0, 0.5, 1.0)));
    let mut game = game(layout, plain_feel(), Vec3::ZERO);
    game.step(Intent::moving(FORWARD).holding(Button::Jump, true));
    run(&mut game, FORWARD, 60);
    assert_eq!(game.now().world.progress.falls, 0);
}

fn crumbling_over_a_floor(depth: f32) -> Timeline {
    let ledge = Block {
        crumble: 0.5,
        crumble_return: 2.0,
        ..block(vec3(0.0, depth - 0.25, 0.0), vec3(4.0, 0.5, 4.0))
    };
    game(boxes([ledge, floor()]), plain_feel(), Vec3::Y * depth)
}

fn phase(game: &Timeline) -> CrumblePhase {
    let state = game.now();
    state
        .world
        .crumbling
        .phase(state.level.layout(), 0, f64::from(game.tick()))
}

#[test]
fn a_platform_crumbles_returns_and_rewinds() {
    let mut game = crumbling_over_a_floor(5.0);
    run(&mut game, Vec2::ZERO, 30);
    assert_near!(body(&game).feet.y, 5.0, 0.01);
    run(&mut game, Vec2::ZERO, 60);
    assert_near!(body(&game).feet.y, 0.0, 0.01);
    let roof = |game: &Timeline| {
        game.now()
            .standing_level()
            .cast_ray(Vec3::Y, Vec3::Y, 10.0, 0.0)
    };
    assert!(roof(&game).is_none());
    run(&mut game, Vec2::ZERO, 62);
    assert!(roof(&game).is_some());
    game.seek(16);
    assert_eq!(phase(&game), CrumblePhase::Shaking(0.5));
}

#[test]
fn it_does_not_return_onto_someone_and_is_whole_after_a_respawn() {
    let mut game = crumbling_over_a_floor(0.8);
    run(&mut game, Vec2::ZERO, 300);
    assert!(matches!(phase(&game), CrumblePhase::Gone(_)));
    run(&mut game, FORWARD, 30);
    assert_eq!(phase(&game), CrumblePhase::Whole);

    game.seek(60);
    game.step(Intent::default().holding(Button::Respawn, true));
    run(&mut game, Vec2::ZERO, 20);
    assert_near!(body(&game).feet.y, 0.8, 0.01);
}

#[test]
fn ice_takes_its_time_to_start_and_to_stop() {
    let mut rig = Rig::new(
        boxes([Block {
            ice: 1.0,
            ..floor()
        }]),
        plain_feel(),
        Vec3::ZERO,
    );
    rig.walk(FORWARD, 30);
    assert_near!(rig.body.velocity().length(), 3.0, 0.01);
    rig.walk(FORWARD, 60);
    let let_go = rig.body.feet;
    rig.walk(Vec2::ZERO, 90);
    // From 6 m/s to rest in a second.
    assert_near!(rig.body.feet.distance(let_go), 3.0, 0.06);
}

#[test]
fn a_conveyor_carries_along_its_own_axis_and_a_jump_keeps_its_speed() {
    let belt = Block {
        conveyor: 2.0,
        rotation: Vec3::Y * 90.0,
        ..floor()
    };
    let wall = block(vec3(-10.0, 1.0, 0.0), vec3(1.0, 2.0, 10.0));
    let mut rig = Rig::new(boxes([belt, wall]), plain_feel(), Vec3::ZERO);
    rig.walk(Vec2::ZERO, 60);
    assert_near!(rig.body.feet.distance(Vec3::X * -2.0), 0.0, 0.01);
    let ticks = rig.jump(Vec2::ZERO).ticks;
    assert_near!(rig.body.feet.x, -2.0 - 2.0 * seconds(ticks), 0.01);
    rig.walk(Vec2::ZERO, 300);
    assert_near!(rig.body.feet.x, -9.0, 0.01);
}

#[test]
fn pieces_work_on_the_side_of_a_planet() {
    let standing = vec3(0.0, 0.0, -90.0);
    let belt = Block {
        conveyor: 3.0,
        rotation: standing,
        ..block(vec3(41.0, 0.0, 0.0), vec3(4.0, 1.0, 12.0))
    };
    let mut layout = boxes([belt]);
    layout.planets.push(smooth_planet(Vec3::ZERO, 40.0, 33));
    layout.coins.push(coin(vec3(42.5, 0.0, -2.0)));
    layout
        .hazards
        .push(hazard(vec3(42.0, 0.0, -5.0), Vec3::ONE));
    let mut game = game(layout, Feel::default(), vec3(41.5, 0.0, 0.0));
    run(&mut game, Vec2::ZERO, 100);
    assert_eq!(
        (game.now().world.coins(), game.now().world.progress.falls),
        (1, 1)
    );
}

#[test]
fn a_wall_of_hazard_parts_the_floor_that_bots_walk() {
    for (width, regions) in [(30.0, 2), (8.0, 1)] {
        let mut layout = boxes([block(Vec3::Y * -0.5, vec3(20.0, 1.0, 20.0))]);
        layout
            .hazards
            .push(hazard(Vec3::Y * 0.05, vec3(width, 0.1, 1.0)));
        let grid = nav::NavMesh::for_bots(&Level::of(layout));
        let ends = [-7.0, 7.0].map(|z| {
            grid.node(grid.nearest_walkable(vec3(1.0, 0.0, z)).unwrap())
                .region
        });
        assert_eq!(1 + usize::from(ends[0] != ends[1]), regions);
    }
}
