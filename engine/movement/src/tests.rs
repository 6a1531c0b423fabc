//! The controller in a world of a few boxes, with no level behind it. The simulation's tests take
//! it over stairs, platforms and planets.

use crate::RayIntersection;
use crate::*;
use glam::{Quat, Vec2, Vec3, vec3};

struct Boxes(Vec<Cuboid>);

impl CollisionWorld for Boxes {
    fn shapes_near(&self, origin: Vec3, _: ShapeQuery, visit: &mut dyn FnMut(Solid, Shape)) {
        for (index, cuboid) in self.0.iter().enumerate() {
            visit(
                Solid::Block(index),
                Shape::Cuboid(Cuboid {
                    center: cuboid.center - origin,
                    ..*cuboid
                }),
            );
        }
    }

    fn probe(
        &self,
        origin: Vec3,
        from: Vec3,
        direction: Vec3,
        length: f32,
        _: f64,
    ) -> Option<RayHit> {
        let hits = self.0.iter().enumerate().filter_map(|(index, cuboid)| {
            let RayIntersection { distance, normal } =
                cuboid.cast_ray(from + origin, direction, length)?;
            Some(RayHit {
                solid: Solid::Block(index),
                distance,
                point: from + direction * distance,
                normal,
            })
        });
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}

fn cuboid(center: Vec3, size: Vec3) -> Cuboid {
    Cuboid {
        center,
        rotation: Quat::IDENTITY,
        half_extents: size / 2.0,
    }
}

/// A floor, with a wall of this height whose face is at z = -5.
fn floor_and_wall(height: f32) -> Boxes {
    Boxes(vec![
        cuboid(vec3(0.0, -0.5, 0.0), vec3(400.0, 1.0, 400.0)),
        cuboid(vec3(0.0, height / 2.0, -55.0), vec3(400.0, height, 100.0)),
    ])
}

fn dashing_feel() -> Feel {
    let mut feel = Feel::reference();
    feel.dash = Dash {
        speed: 18.0,
        time: 0.2,
        cooldown: 0.5,
        ..Dash::default()
    };
    feel
}

/// Facing away from the wall, on ground that can be dived into at twice the speed.
fn diver(world: &Boxes, feel: &Feel) -> Body {
    let mut body = place_body(world, feel, Vec3::ZERO, Vec3::Z, 0);
    body.modifiers.dive_traction = Some(Traction {
        speed: 2.0,
        grip: 1.0,
    });
    body.modifiers.on_diveable_ground = true;
    body
}

#[test]
fn a_dash_covers_its_speed_times_its_time_and_waits_out_its_cooldown() {
    let world = floor_and_wall(3.0);
    let feel = dashing_feel();
    let mut body = diver(&world, &feel);
    let mashing = Intent::default().holding(Button::Dash, true);
    let mut starts = Vec::new();
    for tick in 0..84 {
        if move_body(&world, &feel, &mut body, mashing, tick).started(MoveKind::Dash) {
            starts.push(tick);
        }
    }
    assert_eq!(starts, [0, 42]);
    assert!(
        (body.feet.z - 2.0 * 18.0 * 0.2).abs() < 1e-3,
        "{}",
        body.feet.z
    );
}

#[test]
fn a_dive_lasts_through_a_dash_and_a_jump_and_ends_on_other_ground() {
    let world = floor_and_wall(3.0);
    let feel = dashing_feel();
    let script = InputScript::default()
        .hold(Action::FORWARD, 0..200)
        .hold(Action::Press(Button::Dive), 0..200)
        .hold(Action::Press(Button::Dash), 5..6)
        .hold(Action::Press(Button::Jump), 30..31);
    let mut body = diver(&world, &feel);
    for tick in 0..60 {
        body.modifiers.on_diveable_ground = tick <= 30;
        move_body(&world, &feel, &mut body, script.intent_at(tick), tick);
        assert!(body.moves.is_performing(MoveKind::Dive), "tick {tick}");
        assert_eq!(
            body.moves.is_performing(MoveKind::Dash),
            (5..17).contains(&tick),
            "tick {tick}"
        );
    }
    assert!(!body.is_grounded());
    assert_eq!(body.ground_velocity.length(), 2.0 * feel.run.speed);
    for tick in 60..120 {
        move_body(&world, &feel, &mut body, script.intent_at(tick), tick);
    }
    assert!(body.is_grounded() && !body.moves.is_performing(MoveKind::Dive));
}

#[test]
fn a_body_keeps_its_contact_with_a_wall_for_as_long_as_it_pushes_at_it() {
    let world = floor_and_wall(30.0);
    let feel = Feel::reference();
    let mut body = place_body(&world, &feel, Vec3::ZERO, Vec3::NEG_Z, 0);
    for tick in 0..120 {
        let intent = Intent::moving(Vec2::Y).holding(Button::Jump, tick == 80);
        move_body(&world, &feel, &mut body, intent, tick);
        // 4.6 m at 6 m/s takes 46 ticks.
        if !(45..47).contains(&tick) {
            assert_eq!(body.wall.is_some(), tick > 45, "tick {tick}");
        }
    }
    let wall = body.wall.unwrap();
    assert!(!body.is_grounded());
    assert_eq!((wall.solid, wall.normal), (Solid::Block(1), Vec3::Z));
    assert!((wall.point.z + 5.0).abs() < 1e-4, "{wall:?}");
    move_body(&world, &feel, &mut body, Intent::moving(Vec2::NEG_Y), 120);
    assert_eq!(body.wall, None);
}

#[test]
fn a_step_that_is_climbed_is_no_wall() {
    let world = floor_and_wall(0.2);
    let feel = Feel::reference();
    let mut body = place_body(&world, &feel, Vec3::ZERO, Vec3::NEG_Z, 0);
    for tick in 0..120 {
        move_body(&world, &feel, &mut body, Intent::moving(Vec2::Y), tick);
        assert_eq!(body.wall, None, "tick {tick}");
    }
    assert!((body.feet.y - 0.2).abs() < 1e-3);
}
