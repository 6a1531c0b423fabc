//! Jumps, their assists and the dash, on flat ground.

use super::*;

#[test]
fn the_classic_jump_follows_its_closed_form() {
    let jump = Jump {
        pulse: 15.0,
        pulse_count: 180,
        decay: 0.95,
        momentum: 0.0,
        ..Jump::default()
    };
    let mut rig = Rig::flat().tuned(|feel| {
        feel.gravity = 180.0;
        feel.jump = jump;
    });
    for tick in 1..100 {
        rig.step(Intent::default().holding(Button::Jump, tick == 1));
        let height =
            (300.0 * (1.0 - libm::pow(0.95, f64::from(tick))) - 3.0 * f64::from(tick)) / 60.0;
        assert_near!(rig.body.feet.y, height as f32, 1e-4);
        assert!(!rig.body.is_grounded());
    }
    assert!(rig.step(Intent::default()).landed.is_some());
    assert_near!(rig.body.feet.y, 0.0, 1e-4);
}

#[test]
fn a_wall_beside_the_player_does_not_shorten_the_jump() {
    let unobstructed = Rig::flat().jump(Vec2::ZERO);
    for angle in [0.0, 17.0, 45.0, -70.0] {
        let center = rotation_from_degrees(Vec3::Y * angle) * vec3(0.0, 5.0, -1.0);
        let wall = Block {
            rotation: Vec3::Y * angle,
            ..block(center, vec3(60.0, 10.0, 1.0))
        };
        let beside = Rig::on_floor_with([wall]).jump(FORWARD);
        assert_near!(beside.height, unobstructed.height, 1e-3);
        assert_eq!(beside.ticks, unobstructed.ticks);
    }
}

#[test]
fn a_wall_or_a_ceiling_is_not_ground() {
    for obstacle in [
        block(vec3(0.0, 0.0, -1.0), vec3(9.0, 90.0, 1.0)),
        block(Vec3::Y * 1.5, vec3(9.0, 1.0, 9.0)),
    ] {
        let mut rig = Rig::new(boxes([obstacle]), plain_feel(), Vec3::ZERO);
        for tick in 0..30 {
            assert!(
                !rig.step(Intent::moving(FORWARD).holding(Button::Jump, tick == 0))
                    .jumped
            );
            assert!(!rig.body.is_grounded());
        }
    }
}

#[test]
fn a_press_around_the_tick_of_landing_and_held_is_exactly_one_jump() {
    let air_ticks = Rig::flat().jump(Vec2::ZERO).ticks;
    for (early, expected) in [(0, 1), (1, 1), (6, 1), (7, 0)] {
        let mut rig = Rig::flat();
        rig.step(press_jump());
        let second_press_tick = air_ticks - early;
        let intent = |tick| {
            if tick < second_press_tick {
                Intent::default()
            } else {
                Intent::default().holding(Button::Jump, tick == second_press_tick)
            }
        };
        assert_eq!(
            (1..400)
                .filter(|tick| rig.step(intent(*tick)).jumped)
                .count(),
            expected,
            "{early} early"
        );
    }
}

#[test]
fn a_ceiling_ends_the_pulses_at_once() {
    let ceiling = block(Vec3::Y * 2.1, vec3(9.0, 1.0, 9.0));
    let mut rig = Rig::on_floor_with([ceiling]).tuned(|feel| feel.jump.pulse_count = 30);
    let hits: Vec<_> = (0..3)
        .map(|tick| {
            rig.step(Intent::default().holding(Button::Jump, tick == 0))
                .hit_ceiling
        })
        .collect();
    assert_eq!(hits, [false, false, true]);
    assert_near!(rig.body.feet.y, 0.6, 1e-4);
    rig.step(Intent::default().holding(Button::Jump, false));
    assert_near!(rig.body.vertical_speed, -20.0 / 60.0, 1e-6);
}

#[test]
fn coyote_time_allows_a_late_jump_for_just_so_long() {
    for (late, allowed) in [(0, true), (6, true), (7, false)] {
        let ledge = block(Vec3::Y * -0.5, vec3(4.0, 1.0, 4.0));
        let mut rig = Rig::new(boxes([ledge]), plain_feel(), Vec3::ZERO)
            .tuned(|feel| feel.assist.coyote_time = 0.12);
        while rig.body.is_grounded() {
            rig.step(Intent::moving(FORWARD));
        }
        for _ in 0..late {
            rig.step(Intent::moving(FORWARD));
        }
        let moved = rig.step(press_jump());
        assert_eq!(
            (moved.jumped, moved.jump_refusal.is_none()),
            (allowed, allowed),
            "{late} late"
        );
    }
}

#[test]
fn letting_go_cuts_the_rise_by_the_stated_share() {
    let mut rig = Rig::flat().tuned(|feel| feel.assist.release_cut = 0.75);
    rig.step(press_jump());
    let before = rig.body.vertical_speed;
    rig.step(Intent::default());
    assert_near!(rig.body.vertical_speed, before * 0.25 - 20.0 / 60.0, 1e-5);
}

#[test]
fn light_gravity_at_the_top_lengthens_the_jump() {
    let plain = Rig::flat().jump(Vec2::ZERO).ticks;
    let with_hang = Rig::flat()
        .tuned(|feel| {
            feel.assist.hang_gravity = 0.5;
            feel.assist.hang_speed = 2.0;
        })
        .jump(Vec2::ZERO);
    // The 4 m/s through the top take 24 ticks instead of 12.
    assert!(
        (11..=13).contains(&(with_hang.ticks - plain)),
        "{} against {plain}",
        with_hang.ticks
    );
}

#[test]
fn air_jumps_are_counted_and_come_back_on_landing() {
    let mut rig = Rig::flat().tuned(|feel| {
        feel.assist.air_jumps = 2;
        feel.assist.jump_buffer = 0.0;
    });
    for _ in 0..2 {
        assert!(rig.step(press_jump()).jumped);
        assert_eq!(
            (0..5).filter(|_| rig.step(press_jump()).air_jumped).count(),
            2
        );
        rig.land();
    }
}

#[test]
fn a_dash_covers_its_speed_times_its_time_and_then_waits() {
    let mut rig = Rig::flat().tuned(|feel| feel.dash.speed = 23.0);
    let dashes: Vec<_> = (0..52)
        .filter(|_| {
            rig.step(Intent::default().holding(Button::Dash, true))
                .started(MoveKind::Dash)
        })
        .collect();
    assert_eq!(dashes, [0, 51]);
    assert_near!(-rig.body.feet.z, 23.0 * 0.25 + 23.0 / 60.0, 1e-3);
}

#[test]
fn a_respawn_in_mid_jump_clears_speed_and_pulses() {
    let mut feel = plain_feel();
    feel.jump.pulse_count = 30;
    let mut timeline = Timeline::new(rules(boxes([floor()]), feel));
    timeline.step(Intent::moving(FORWARD).holding(Button::Jump, true));
    timeline.step(
        Intent::moving(FORWARD)
            .holding(Button::Jump, false)
            .holding(Button::Respawn, true),
    );
    timeline.step(Intent::default().holding(Button::Jump, false));
    let body = timeline.world().player().pawn.body;
    assert_eq!(
        (body.feet, body.velocity(), body.jump),
        (Vec3::ZERO, Vec3::ZERO, None)
    );
}

/// Falls 3 m with one air jump and a buffer of six ticks. Returns the tick on which it lands.
fn landing_tick() -> u32 {
    let mut rig = falling(floor());
    rig.land();
    rig.tick - 1
}

fn falling(floor: Block) -> Rig {
    Rig::new(boxes([floor]), plain_feel(), Vec3::Y * 3.0).tuned(|feel| feel.assist.air_jumps = 1)
}

#[test]
fn a_press_within_the_buffer_of_a_landing_spends_no_air_jump() {
    let landing = landing_tick();
    for early in 0..10 {
        let mut rig = falling(floor());
        let moves: Vec<_> = (0..=landing + 1)
            .map(|tick| {
                rig.step(if tick + early == landing {
                    press_jump()
                } else {
                    Intent::default()
                })
            })
            .collect();
        let from_ground = early < 6;
        assert_eq!(
            moves.last().unwrap().jumped,
            from_ground,
            "{early} ticks early"
        );
        assert_eq!(
            moves[(landing - early) as usize].air_jumped,
            !from_ground,
            "{early} ticks early"
        );
        assert_eq!(rig.body.air_jumps_used, u32::from(!from_ground));
    }
}

#[test]
fn a_press_that_waited_for_a_landing_is_an_air_jump_once_the_body_steers_past_the_edge() {
    let mut rig =
        falling(block(Vec3::NEG_Y * 0.5, vec3(0.2, 1.0, 0.2))).tuned(|feel| feel.run.speed = 30.0);
    for _ in 4..landing_tick() {
        rig.step(Intent::default());
    }
    assert!(!rig.step(press_jump()).air_jumped);
    assert!(rig.step(Intent::moving(FORWARD)).air_jumped);
}
