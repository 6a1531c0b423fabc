//! Gravity zones.

use super::rig::*;
use crate::*;
use glam::{Vec2, Vec3, vec3};

fn zone(kind: ZoneKind, center: Vec3, size: Vec3) -> GravityZone {
    GravityZone {
        kind,
        extent: extent(center, size),
        ..GravityZone::default()
    }
}

#[test]
fn a_runner_falls_to_the_ceiling_runs_on_and_falls_back() {
    let mut layout = boxes([floor(), block(vec3(0.0, 6.5, -20.0), vec3(10.0, 1.0, 30.0))]);
    layout.gravity_zones.push(GravityZone {
        down: Vec3::Y,
        ..zone(
            ZoneKind::Direction,
            vec3(0.0, 3.0, -20.0),
            vec3(10.0, 6.0, 30.0),
        )
    });
    let mut game = game(layout, Feel::default(), Vec3::ZERO);
    run(&mut game, FORWARD, 200);
    assert!(body(&game).is_grounded());
    assert_near!(body(&game).feet.y, 6.0, 0.01);
    assert_near!(body(&game).feet.z, -20.0, 1.0);
    run(&mut game, FORWARD, 300);
    assert_near!(body(&game).feet.y, 0.0, 0.01);
    assert_near!(body(&game).heading.z, -1.0, 0.01);
}

#[test]
fn the_highest_priority_holds_and_any_zone_beats_a_planet() {
    let pulling = |down, priority, side| GravityZone {
        down,
        priority,
        ..zone(ZoneKind::Direction, Vec3::Y * 40.0, Vec3::splat(side))
    };
    let level = Level::of(Layout {
        planets: [smooth_planet(Vec3::ZERO, 20.0, 9)].into(),
        gravity_zones: [
            pulling(Vec3::X * 3.0, 0, 20.0),
            pulling(Vec3::Z, 5, 4.0),
            pulling(Vec3::Y, 2, 10.0),
        ]
        .into(),
        ..Layout::default()
    });
    let downs = [25.0, 31.0, 36.0, 39.0].map(|height| -level.up(Vec3::Y * height));
    assert_eq!(downs, [Vec3::NEG_Y, Vec3::X, Vec3::Y, Vec3::Z]);
}

#[test]
fn crossing_between_like_zones_is_not_felt() {
    let mut layout = boxes([floor()]);
    for z in [-5.0, -9.0] {
        layout.gravity_zones.push(zone(
            ZoneKind::Direction,
            vec3(0.0, 2.0, z),
            Vec3::splat(4.0),
        ));
    }
    let mut rig = Rig::new(layout, plain_feel(), Vec3::ZERO);
    rig.walk(FORWARD, 150);
    assert_near!(rig.body.feet.z, -15.0, 0.01);
}

#[test]
fn a_point_pulls_a_body_onto_the_underside_of_a_box() {
    let mut layout = boxes([block(Vec3::ZERO, Vec3::splat(4.0))]);
    layout
        .gravity_zones
        .push(zone(ZoneKind::Point, Vec3::ZERO, Vec3::splat(20.0)));
    let mut game = game(layout, plain_feel(), Vec3::Y * -8.0);
    run(&mut game, Vec2::ZERO, 90);
    assert_near!(body(&game).feet.distance(Vec3::Y * -2.0), 0.0, 0.01);
    // The corners of its box are outside it.
    assert_eq!(game.now().level.up(Vec3::splat(-9.0)), Vec3::Y);
}

#[test]
fn a_cylinder_is_circled_at_one_distance_from_its_axis() {
    let mut lying = zone(ZoneKind::Cylinder, Vec3::ZERO, vec3(30.0, 100.0, 30.0));
    lying.extent.rotation.z = 90.0;
    let layout = Layout {
        gravity_zones: [lying].into(),
        ..Layout::default()
    };
    let mut rig =
        Rig::new(layout, plain_feel(), vec3(20.0, 6.0, 0.0)).tuned(|feel| feel.gravity = 0.0);
    // Half a lap of radius 6 at 6 m/s takes π seconds.
    for _ in 0..188 {
        rig.step(Intent::moving(FORWARD));
    }
    assert_near!(rig.body.feet.distance(vec3(20.0, -6.0, 0.0)), 0.0, 0.1);
}

#[test]
fn the_held_keys_lead_on_through_an_upside_down_zone_from_any_side_and_on_a_planet() {
    for (movement, direction) in [
        (Vec2::X, Vec3::X),
        (Vec2::NEG_Y, Vec3::Z),
        (FORWARD, Vec3::NEG_Z),
    ] {
        for is_on_planet in [false, true] {
            let mut layout = boxes([
                floor(),
                block(direction * 15.0 + Vec3::Y * 6.5, vec3(20.0, 1.0, 20.0)),
            ]);
            if is_on_planet {
                layout.planets.push(smooth_planet(Vec3::Y * -61.0, 60.0, 9));
            }
            layout.gravity_zones.push(GravityZone {
                down: Vec3::Y,
                ..zone(
                    ZoneKind::Direction,
                    direction * 15.0 + Vec3::Y * 3.0,
                    vec3(20.0, 6.0, 20.0),
                )
            });
            let mut game = game(layout, Feel::default(), Vec3::ZERO);
            run(&mut game, movement, 160);
            let miss = body(&game).feet.distance(direction * 16.0 + Vec3::Y * 6.0);
            assert!(
                miss < 1.5,
                "{movement}, on a planet: {is_on_planet}: {miss} m off"
            );
        }
    }
}

#[test]
fn a_start_on_the_floor_of_an_upward_zone_falls_to_the_ceiling() {
    let mut layout = boxes([floor(), block(Vec3::Y * 10.5, vec3(10.0, 1.0, 10.0))]);
    layout.gravity_zones.push(GravityZone {
        down: Vec3::Y,
        ..zone(ZoneKind::Direction, Vec3::Y * 5.0, Vec3::splat(10.0))
    });
    let mut game = game(layout, Feel::default(), Vec3::ZERO);
    run(&mut game, Vec2::ZERO, 120);
    assert_near!(body(&game).feet.distance(Vec3::Y * 10.0), 0.0, 0.01);
}
