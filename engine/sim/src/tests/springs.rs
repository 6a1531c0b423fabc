//! Springs land whoever touches them on their target.

use super::rig::*;
use crate::*;
use glam::{Vec2, Vec3, vec3};

fn spring(position: Vec3, target: Vec3) -> Spring {
    Spring {
        position,
        target,
        ..Spring::default()
    }
}

/// Steps until the player has been thrown and has landed, and returns the feet.
fn fly(game: &mut Timeline, movement: Vec2) -> Vec3 {
    let mut is_thrown = false;
    for _ in 0..1500 {
        game.step(Intent::moving(movement));
        is_thrown |= body(game).launch.is_some();
        if is_thrown && body(game).is_grounded() {
            assert_eq!(game.now().world.progress.falls, 0);
            return body(game).feet;
        }
    }
    panic!("thrown: {is_thrown}, and at {}", body(game).feet);
}

fn ledge_level(target: Vec3) -> Layout {
    let ledge = block(target - Vec3::Y * 0.5, vec3(4.0, 1.0, 4.0));
    let mut layout = boxes([block(vec3(0.0, -0.5, 0.0), vec3(2.0, 1.0, 10.0)), ledge]);
    layout.springs.push(spring(vec3(0.0, 0.0, -3.0), target));
    layout
}

#[test]
fn any_feel_lands_on_the_target() {
    let tunings: [fn(&mut Feel); 5] = [
        |_| {},
        |feel| feel.gravity = 0.0,
        |feel| feel.gravity = 900.0,
        |feel| feel.jump.momentum = 0.0,
        |feel| feel.jump.max_fall_speed = 1.0,
    ];
    for tune in tunings {
        for target in [
            vec3(0.0, 10.0, -20.0),
            vec3(30.0, -12.0, 8.0),
            vec3(-400.0, 50.0, 0.0),
        ] {
            let mut feel = Feel::default();
            tune(&mut feel);
            let mut game = game(ledge_level(target), feel, vec3(0.0, 0.0, -3.0));
            assert_near!(fly(&mut game, Vec2::ZERO).distance(target), 0.0, 0.02);
        }
    }
}

#[test]
fn running_on_with_the_key_held_lands_there_too_and_sideways_steers() {
    let target = vec3(0.0, 10.0, -20.0);
    let mut game = game(ledge_level(target), plain_feel(), Vec3::ZERO);
    assert_near!(fly(&mut game, FORWARD).distance(target), 0.0, 0.05);

    game.seek(0);
    run(&mut game, FORWARD, 30);
    run(&mut game, Vec2::X, 10);
    // A sixth of a second at 6 m/s.
    assert_near!(fly(&mut game, Vec2::ZERO).x, 1.0, 0.1);
}

#[test]
fn a_wall_ends_the_throw() {
    let mut layout = ledge_level(vec3(0.0, 10.0, -20.0));
    layout
        .blocks
        .push(block(vec3(0.0, 100.0, -10.0), vec3(20.0, 200.0, 0.05)));
    layout.blocks.push(floor());
    let feet = fly(
        &mut game(layout, plain_feel(), vec3(0.0, 0.0, -3.0)),
        Vec2::ZERO,
    );
    assert_near!(feet.y, 0.0, 0.01);
    assert_near!(feet.z, -9.475, 0.01);
}

#[test]
fn it_throws_round_a_planet_and_to_any_side_of_another() {
    let sides = [
        Vec3::X,
        Vec3::NEG_X,
        Vec3::Y,
        vec3(-0.6, 0.0, 0.8),
        vec3(0.6, -0.8, 0.0),
    ];
    let other = vec3(110.0, 0.0, 0.0);
    for from in sides {
        for to in sides {
            for (center, radius) in [(Vec3::ZERO, 20.0), (other, 30.0)] {
                let target = center + to * radius;
                if target == from * 20.0 {
                    continue;
                }
                let layout = Layout {
                    planets: [
                        smooth_planet(Vec3::ZERO, 20.0, 65),
                        smooth_planet(other, 30.0, 65),
                    ]
                    .into(),
                    springs: [spring(from * 20.0, target)].into(),
                    ..Layout::default()
                };
                let mut game = game(layout, Feel::default(), from * 20.0);
                let miss = fly(&mut game, Vec2::ZERO).distance(target);
                assert!(miss < 0.15, "{from} to {target}: {miss} m off");
                assert!(body(&game).axis.dot(to) > 0.99, "{from} to {target}");
            }
        }
    }
}

#[test]
fn it_throws_onto_the_ceiling_of_a_zone() {
    let target = vec3(0.0, 12.0, -15.0);
    let mut layout = boxes([floor(), block(target + Vec3::Y * 0.5, vec3(6.0, 1.0, 6.0))]);
    layout.springs.push(spring(Vec3::ZERO, target));
    layout.gravity_zones.push(GravityZone {
        extent: extent(vec3(0.0, 8.0, -15.0), vec3(12.0, 8.0, 12.0)),
        down: Vec3::Y,
        ..GravityZone::default()
    });
    let mut game = game(layout, Feel::default(), Vec3::ZERO);
    assert_near!(fly(&mut game, Vec2::ZERO).distance(target), 0.0, 0.15);
    assert_eq!(body(&game).up, Vec3::NEG_Y);
}

#[test]
fn a_held_key_does_not_overshoot_a_short_throw_and_steers_a_bounce() {
    for distance in [1.5, 5.0, 0.0] {
        let mut layout = boxes([floor()]);
        layout
            .springs
            .push(spring(Vec3::ZERO, Vec3::NEG_Z * distance));
        let landed = -fly(&mut game(layout, Feel::default(), Vec3::ZERO), FORWARD).z;
        // A bounce of 2 m takes 0.9 s, at 6 m/s.
        assert_near!(landed, if distance > 0.0 { distance } else { 5.4 }, 0.15);
    }
}

#[test]
fn it_throws_higher_to_get_over_a_wall_or_onto_a_wide_roof() {
    let target = vec3(0.0, 10.0, -20.0);
    for obstacle in [
        block(vec3(0.0, 10.0, -10.0), vec3(20.0, 20.0, 0.5)),
        block(target - Vec3::Y * 5.0, vec3(26.0, 10.0, 26.0)),
    ] {
        let mut layout = ledge_level(target);
        layout.blocks.push(obstacle);
        let feet = fly(
            &mut game(layout, Feel::default(), vec3(0.0, 0.0, -3.0)),
            Vec2::ZERO,
        );
        assert_near!(feet.distance(target), 0.0, 0.02);
    }
}
