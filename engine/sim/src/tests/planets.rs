//! Running and jumping on planets, and between them.

use super::*;
use apsis_planet::LayerKind;

fn on_planets(planets: Vec<PlacedPlanet>, feet: Vec3) -> Rig {
    Rig::new(
        Layout {
            planets: planets.into_iter().collect(),
            ..Layout::default()
        },
        plain_feel(),
        feet,
    )
}

fn on_small_planet(direction: Vec3) -> Rig {
    on_planets(
        vec![smooth_planet(Vec3::ZERO, 20.0, 65)],
        direction.normalize() * 20.0,
    )
}

#[test]
fn a_lap_over_poles_edges_and_corners_stays_grounded_and_straight() {
    let laps = [
        (Vec3::Y, Vec3::X),
        (Vec3::Y, Vec3::Z),
        (Vec3::X, Vec3::Z),
        (Vec3::Y, vec3(1.0, 0.0, 1.0)),
        (Vec3::Y, vec3(1.0, 0.0, -1.0)),
    ];
    for (start, heading) in laps {
        for dashing in [false, true] {
            let mut rig = on_small_planet(start)
                .tuned(|feel| feel.dash.speed = if dashing { 23.0 } else { 0.0 });
            rig.body.heading = heading.normalize();
            let lap_axis = rig.body.right();
            for _ in 0..1257 {
                rig.step(Intent::moving(FORWARD).holding(Button::Dash, true));
                assert!(
                    rig.body.is_grounded() && rig.body.right().dot(lap_axis) > 0.9999,
                    "at {}",
                    rig.body.feet
                );
            }
            assert!(
                dashing || rig.body.feet.distance(start * 20.0) < 0.2,
                "ended at {}",
                rig.body.feet
            );
        }
    }
}

#[test]
fn a_jump_is_the_same_everywhere_on_a_planet_even_at_a_run() {
    let flat = Rig::flat().jump(Vec2::ZERO);
    for direction in Vec3::AXES
        .into_iter()
        .flat_map(|axis| [axis, -axis])
        .chain([Vec3::ONE])
    {
        let flight = on_small_planet(direction).jump(Vec2::ZERO);
        assert_near!(flight.height, flat.height, 1e-3);
        assert_eq!(flight.ticks, flat.ticks);
        let fast = on_small_planet(direction)
            .tuned(|feel| feel.run.speed = 60.0)
            .jump(FORWARD);
        assert!(
            fast.ticks.abs_diff(flat.ticks) <= 1,
            "{} against {}",
            fast.ticks,
            flat.ticks
        );
    }
}

#[test]
fn on_a_coarse_planet_the_feet_are_on_the_drawn_triangle() {
    let direction = vec3(0.1, 1.0, 0.1).normalize();
    let mut rig = on_planets(vec![smooth_planet(Vec3::ZERO, 50.0, 9)], direction * 53.0);
    rig.land();
    assert!(rig.body.feet.length() < 49.7);
    assert_near!(rig.level.planets()[0].altitude(rig.body.feet), 0.0, 2e-3);
}

#[test]
fn running_and_jumping_over_rough_ground_never_goes_under_it() {
    let mut planet = smooth_planet(vec3(30.0, -200.0, 9.0), 25.0, 49);
    planet.planet.shape.add_layer(LayerKind::Ridged);
    planet.planet.shape.layers[0].strength = 0.5;
    let mut rig = on_planets(vec![planet], Vec3::ZERO).tuned(|feel| {
        feel.body.height = 1.7;
        feel.run.step_up = 0.3;
    });
    let mut rng = fastrand::Rng::with_seed(2);
    let mut landings = 0;
    for tick in 0..20_000 {
        let intent = Intent {
            turn: (rng.f32() - 0.5) * 0.3,
            ..Intent::moving(FORWARD)
        };
        let moved = rig.step(intent.holding(Button::Jump, tick % 90 == 0));
        if moved.landed.is_some() {
            landings += 1;
        }
        assert!(rig.level.planets()[0].altitude(rig.body.feet) > -1e-2);
    }
    assert!(landings > 150, "stuck after {landings} landings");
}

#[test]
fn terrain_raised_under_the_player_lifts_them_and_what_floats_above_it() {
    let mut layout = Layout {
        planets: [smooth_planet(Vec3::ZERO, 20.0, 33)].into(),
        ..boxes([block(Vec3::X * 23.0, Vec3::ONE)])
    };
    let mut timeline = Timeline::new(rules(layout.clone(), plain_feel()));
    for _ in 0..30 {
        timeline.step(Intent::moving(FORWARD));
    }
    layout.planets[0].planet.shape.radius = 30.0;
    layout.reseat(&timeline.now().level);
    assert_near!(layout.blocks[0].center.x, 33.0, 1e-3);
    timeline.change(Change::Edit(rules(layout, plain_feel())));
    timeline.step(Intent::default());
    let body = timeline.world().player().pawn.body;
    assert!(body.is_grounded());
    assert_near!(body.feet.length(), 30.0, 0.03);
}

#[test]
fn a_jump_crosses_to_the_next_planet_and_turns_the_body_upright() {
    let mut rig = on_planets(
        vec![
            smooth_planet(Vec3::ZERO, 8.0, 33),
            smooth_planet(Vec3::Y * 22.0, 8.0, 33),
        ],
        Vec3::Y * 8.0,
    );
    rig.feel.jump.pulse = 13.0;
    rig.step(press_jump());
    let mut before = rig.body;
    while rig.body.gravity.field == Some(0) {
        before = rig.body;
        rig.step(Intent::default());
    }
    // The centre is past the middle by half of the hysteresis, and gravity now helps it along.
    assert!(
        (11.5..11.7).contains(&before.center(&rig.feel.body).y),
        "{}",
        before.feet
    );
    assert_near!(
        rig.body.velocity().y,
        before.velocity().y + 20.0 / 60.0,
        1e-3
    );
    for _ in 0..17 {
        rig.step(Intent::default());
    }
    assert!(rig.body.axis.abs_diff_eq(Vec3::NEG_Y, 1e-3) && rig.body.heading.is_normalized());
    for _ in 0..60 {
        rig.step(Intent::default());
    }
    assert!(
        rig.body.is_grounded() && rig.body.feet.distance(Vec3::Y * 14.0) < 0.1,
        "{}",
        rig.body.feet
    );
}

#[test]
fn a_ray_finds_the_planet_or_the_box_before_it() {
    let layout = Layout {
        planets: [smooth_planet(Vec3::ZERO, 20.0, 65)].into(),
        ..boxes([block(Vec3::X * 30.0, Vec3::splat(2.0))])
    };
    let level = Level::of(layout);
    let cast = |from: Vec3, direction: Vec3| {
        level
            .cast_ray(from, direction, 999.0, 0.0)
            .map(|hit| (hit.solid, hit.distance.round()))
    };
    assert_eq!(
        cast(Vec3::X * 90.0, Vec3::NEG_X),
        Some((Solid::Block(0), 59.0))
    );
    assert_eq!(
        cast(vec3(90.0, 12.0, 0.0), Vec3::NEG_X),
        Some((Solid::Planet(0), 74.0))
    );
    assert_eq!(cast(vec3(90.0, 21.0, 0.0), Vec3::NEG_X), None);
}

#[test]
fn a_jump_crosses_to_a_planet_that_is_nearer_than_twice_its_height() {
    let height = Rig::flat().jump(Vec2::ZERO).height;
    for body in [
        Capsule::default(),
        Capsule {
            radius: 0.5,
            height: 2.0,
        },
        Capsule {
            radius: 0.15,
            height: 0.3,
        },
    ] {
        for (share, sea) in [(1.35, 0.0), (1.6, 0.0), (1.95, 0.0), (1.7, 1.0)] {
            let mut other = smooth_planet(Vec3::ZERO, 8.0, 33);
            other.planet.sea.level = sea;
            let surface = other.planet.terrain().sea_radius().max(8.0);
            other.center.y = 20.0 + share * height + surface;
            let layout = Layout {
                planets: [smooth_planet(Vec3::ZERO, 20.0, 33), other].into(),
                ..Layout::default()
            };
            let mut rig = Rig::new(
                layout,
                Feel {
                    body,
                    ..plain_feel()
                },
                Vec3::Y * 20.0,
            );
            rig.jump(Vec2::ZERO);
            assert_eq!(
                rig.body.gravity.field,
                Some(1),
                "{body:?}, {share} jumps apart, sea {sea}"
            );
            // It may have met the ground before it was upright.
            for _ in 0..90 {
                rig.step(Intent::default());
            }
            assert!(
                rig.body.gravity.field == Some(1)
                    && rig.body.is_grounded()
                    && rig.body.reorient_ticks == 0
            );
        }
    }
}
