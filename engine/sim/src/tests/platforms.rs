//! Riding, jumping from and being crushed by moving platforms.

use super::*;

/// The intent for each tick.
type Script<'a> = &'a dyn Fn(u32) -> Intent;

fn platform(motion: Motion) -> Block {
    Block {
        motion,
        ..block(Vec3::Y * -0.5, vec3(6.0, 1.0, 6.0))
    }
}

fn linear_motion(offset: Vec3, speed: f32) -> Motion {
    Motion {
        waypoints: vec![Waypoint { offset }],
        speed,
        rest: 0.0,
        ..Motion::default()
    }
}

fn platform_top(rig: &Rig) -> Vec3 {
    rig.level
        .cuboid(Solid::Block(0), f64::from(rig.tick))
        .unwrap()
        .center
        + Vec3::Y * 0.5
}

#[test]
fn a_platform_carries_its_rider_exactly_up_down_and_sideways() {
    let bobbing = Motion {
        bob: 2.0,
        bob_period: 1.5,
        ..Motion::default()
    };
    for motion in [
        bobbing,
        linear_motion(Vec3::X * 9.0, 3.0),
        linear_motion(vec3(4.0, -30.0, 7.0), 40.0),
    ] {
        let mut rig = Rig::new(boxes([platform(motion)]), plain_feel(), Vec3::X);
        for _ in 0..3600 {
            rig.walk(Vec2::ZERO, 1);
            assert!(
                rig.body
                    .feet
                    .abs_diff_eq(platform_top(&rig) + Vec3::X, 1e-3),
                "{} on {}",
                rig.body.feet,
                platform_top(&rig)
            );
        }
    }
}

#[test]
fn a_turning_platform_does_not_throw_its_rider_outward() {
    let turning = platform(Motion {
        turn: Vec3::Y * 90.0,
        ..Motion::default()
    });
    let mut rig = Rig::new(boxes([turning]), plain_feel(), Vec3::X * 2.0);
    rig.walk(Vec2::ZERO, 3660);
    assert!(
        rig.body.feet.abs_diff_eq(Vec3::NEG_Z * 2.0, 1e-3),
        "{}",
        rig.body.feet
    );
    assert!(
        rig.body.heading.abs_diff_eq(Vec3::NEG_X, 1e-2),
        "{}",
        rig.body.heading
    );
}

#[test]
fn a_jump_on_a_steadily_moving_platform_is_the_same_jump() {
    let air_ticks = Rig::flat().jump(Vec2::ZERO).ticks;
    for direction in [Vec3::X, Vec3::Y, Vec3::NEG_Y] {
        // Half way along a long leg, the speed hardly changes.
        let motion = Motion {
            head_start: 50.0,
            ..linear_motion(direction * 200.0, 2.0)
        };
        let mut rig = Rig::new(boxes([platform(motion)]), plain_feel(), direction * 100.0);
        rig.walk(Vec2::ZERO, 5);
        assert!(rig.jump(Vec2::ZERO).ticks.abs_diff(air_ticks) <= 1);
        assert!(
            rig.body.feet.abs_diff_eq(platform_top(&rig), 5e-3),
            "{} on {}",
            rig.body.feet,
            platform_top(&rig)
        );
    }
}

#[test]
fn a_platform_coming_down_never_pushes_the_player_through_the_floor() {
    for (offset_x, tilt, speed) in [
        (0.0, 0.0, 1.0),
        (3.3, 0.0, 1.0),
        (0.0, 8.0, 4.0),
        (1.0, 40.0, 4.0),
        (0.0, 0.0, 60.0),
    ] {
        let crusher = Block {
            center: vec3(offset_x, 4.0, 0.0),
            rotation: Vec3::Z * tilt,
            ..platform(linear_motion(Vec3::Y * -6.0, speed))
        };
        let surface = block(Vec3::Y * -0.025, vec3(90.0, 0.05, 90.0));
        let mut timeline = Timeline::new(rules(boxes([crusher, surface]), plain_feel()));
        let mut escaped = false;
        for _ in 0..400 {
            let died = timeline
                .step(Intent::default())
                .iter()
                .any(|event| event.kind == EventKind::Fell);
            let feet = timeline.world().player().pawn.body.feet;
            if died || feet.x.abs() > 0.1 {
                escaped = true;
            }
            assert!(
                feet.y > -1e-3,
                "{feet} under a press at {offset_x}, {tilt}°, {speed} m/s"
            );
        }
        assert!(escaped);
    }
}

#[test]
fn a_fall_returns_to_the_checkpoint_and_the_goal_stops_the_clock() {
    let mut layout = boxes([block(vec3(0.0, -0.5, -5.0), vec3(2.0, 1.0, 12.0))]);
    layout.checkpoints.push(Checkpoint {
        position: Vec3::NEG_Z * 5.0,
        radius: 1.0,
        ..Checkpoint::default()
    });
    layout.goal = Some(Goal {
        center: vec3(0.0, 0.5, -10.05),
        radius: 1.0,
        ..Goal::default()
    });
    let mut timeline = Timeline::new(rules(layout, plain_feel()));
    let mut play = |movement, ticks| {
        for _ in 0..ticks {
            timeline.step(Intent::moving(movement));
        }
    };
    play(Vec2::ZERO, 30);
    play(FORWARD, 45);
    play(Vec2::X, 20);
    play(Vec2::ZERO, 200);
    play(FORWARD, 50);
    let progress = &timeline.world().progress;
    assert_eq!(
        (progress.outcome, progress.falls, progress.clock),
        (Outcome::Won, 1, 45 + 20 + 200 + 36)
    );
}

/// Feels whose jumps depend on the vertical speed in every way that a feel can.
fn feels_for_lifts() -> Vec<Feel> {
    let plain = plain_feel();
    let floaty = Jump {
        pulse: 15.0,
        pulse_count: 180,
        decay: 0.95,
        momentum: 0.0,
        ..plain.jump.clone()
    };
    let firm = Jump {
        fall_multiplier: 2.4,
        max_fall_speed: 7.0,
        ..plain.jump.clone()
    };
    let slow = Jump {
        pulse: 0.75,
        pulse_count: 20,
        decay: 0.9,
        ..plain.jump.clone()
    };
    let assist = Assist {
        release_cut: 0.5,
        hang_gravity: 0.5,
        hang_speed: 2.0,
        air_jumps: 1,
        coyote_time: 0.1,
        ..plain.assist
    };
    vec![
        Feel {
            gravity: 180.0,
            jump: floaty,
            ..plain.clone()
        },
        Feel {
            jump: firm,
            ..plain.clone()
        },
        Feel {
            gravity: 3.2,
            jump: slow,
            ..plain.clone()
        },
        Feel { assist, ..plain },
    ]
}

/// The feet against the first box after each tick, with all the boxes moving steadily at `velocity`.
fn path_on_lift(
    blocks: &[Block],
    feel: &Feel,
    velocity: Vec3,
    intent: impl Fn(u32) -> Intent,
) -> Vec<Vec3> {
    // Half way along a leg of 400 s, the speed is 1.5 times the average and hardly changes.
    let leg = velocity / 1.5 * 400.0;
    let motion = Motion {
        head_start: 198.0,
        ..linear_motion(leg, (leg.length() / 400.0).max(0.01))
    };
    let moving = blocks.iter().map(|block| Block {
        center: block.center - leg / 2.0,
        motion: motion.clone(),
        ..block.clone()
    });
    let mut rig = Rig::new(boxes(moving), feel.clone(), Vec3::ZERO);
    rig.body = rig.level.place(feel, platform_top(&rig), Vec3::NEG_Z, 0);
    let mut offset_after = |tick: u32| {
        rig.step(intent(tick));
        rig.body.feet - platform_top(&rig)
    };
    (0..300).map(&mut offset_after).collect()
}

#[test]
fn every_kind_of_jump_is_the_same_relative_to_a_steady_lift() {
    let deck = block(Vec3::NEG_Y * 0.5, vec3(4.0, 1.0, 4.0));
    let cabin = [
        deck.clone(),
        block(Vec3::Y * 2.33, vec3(4.0, 0.4, 4.0)),
        block(vec3(0.0, 1.0, -1.0), vec3(4.0, 2.0, 0.4)),
    ];
    let held = |tick: u32| {
        if tick < 5 {
            Intent::default()
        } else {
            Intent::default().holding(Button::Jump, tick == 5)
        }
    };
    let tapped = |tick: u32| {
        if tick < 9 {
            held(tick)
        } else {
            Intent::default()
        }
    };
    let twice = |tick: u32| if tick == 25 { press_jump() } else { held(tick) };
    let into_wall = |tick: u32| Intent {
        movement: FORWARD,
        ..held(tick.saturating_sub(10))
    };
    let open_deck = &cabin[..1];
    let cases: [(&[Block], Script<'_>); 4] = [
        (open_deck, &held),
        (open_deck, &tapped),
        (open_deck, &twice),
        (&cabin, &into_wall),
    ];
    for (number, feel) in feels_for_lifts().iter().enumerate() {
        for (case, (blocks, intent)) in cases.into_iter().enumerate() {
            let still = path_on_lift(blocks, feel, Vec3::ZERO, intent);
            assert!(still.iter().any(|feet| feet.y > 0.5));
            for velocity in [
                Vec3::Y * 3.0,
                Vec3::Y * -3.0,
                Vec3::Y * 9.0,
                Vec3::Y * -9.0,
                vec3(1.0, 2.0, -4.0),
                Vec3::Z * 4.0,
            ] {
                let moving = path_on_lift(blocks, feel, velocity, intent);
                for (tick, (moving, still)) in moving.iter().zip(&still).enumerate() {
                    // On so long a leg, rounding leaves the lift's speed a tenth of a percent out.
                    let tolerance = 0.01 + 0.001 * velocity.length() * seconds(tick as u32);
                    assert!(
                        moving.abs_diff_eq(*still, tolerance),
                        "feel {number}, case {case}, at {velocity}, tick {tick}: {moving} and not {still}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_jump_that_misses_a_fast_lift_comes_down_as_any_fall_does() {
    // This feel sinks at 3 m/s, so with the lift's 9 m/s kept it would rise for ever.
    let feel = &feels_for_lifts()[0];
    let deck = [block(Vec3::NEG_Y * 0.5, vec3(4.0, 1.0, 4.0))];
    let path = path_on_lift(&deck, feel, Vec3::Y * 9.0, |tick| {
        Intent::moving(FORWARD).holding(Button::Jump, tick == 5)
    });
    assert_near!((path[299].y - path[298].y) * 60.0, -9.0 - 3.0, 0.02);
}
