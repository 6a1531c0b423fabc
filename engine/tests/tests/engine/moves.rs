//! What each move does, on boxes, on a mesh, on a planet, on moving platforms and far from the origin.

use crate::builtin;
use crate::move_rig::*;
use apsis_sim::*;
use glam::{Vec2, Vec3, vec3};

fn explorer() -> Feel {
    builtin::part("explorer").unwrap()
}

fn jump(keys: Intent) -> Intent {
    keys.holding(Button::Jump, true)
}

fn dive(keys: Intent) -> Intent {
    keys.holding(Button::Dive, true)
}

fn has_landed(player: &Tester) -> bool {
    player.body.is_grounded()
}

/// The explorer jumps 4.02 m, and its hands reach 1.85 m higher.
fn hanging(site: Site) -> Tester {
    let mut player = Tester::at(site, explorer(), [wall(5.7)]);
    player.hold(FORWARD, 40);
    player.hold_until(jump(FORWARD), |player| player.is(MoveKind::LedgeGrab));
    player.hold(STILL, 90);
    player
}

#[test]
fn a_grabbed_ledge_is_held_until_the_player_climbs_jumps_or_drops() {
    for site in SITES {
        let mut player = hanging(site);
        let hung = player.feet();
        assert!(
            hung.distance(vec3(hung.x, 5.7 - 0.72 * 1.7, -2.6)) < 0.06,
            "{site:?} {hung}"
        );
        player.hold(STILL, 120);
        assert!(
            player.feet().distance(hung) < 0.02,
            "{site:?} {}",
            player.feet()
        );
        assert!(player.hold_until(FORWARD, has_landed) < 0.5, "{site:?}");
        player.hold(STILL, 20);
        assert_within(player.feet().y, 5.7, 0.01);

        let mut player = hanging(site);
        player.hold_until(jump(STILL), |player| player.body.vertical_speed < 0.0);
        assert_within(player.feet().y - hung.y, 4.02, 0.02);

        for keys in [BACK, dive(STILL)] {
            let mut player = hanging(site);
            player.hold(keys, 2);
            assert!(player.body.moves.action.is_none(), "{site:?}");
            player.hold_until(STILL, has_landed);
            assert!(player.feet().y < 0.1, "{site:?}");
        }
    }
}

#[test]
fn a_ledge_out_of_reach_or_under_a_roof_is_not_grabbed_and_the_result_says_why() {
    let roof = block(vec3(0.0, 7.0, -5.0), vec3(20.0, 0.4, 10.0));
    for (blocks, reason) in [
        (vec![wall(5.95)], "out of reach"),
        (vec![wall(5.7), roof], "roof"),
    ] {
        let mut player = Tester::among("explorer", blocks);
        player.hold(FORWARD, 40);
        player.hold_until(jump(FORWARD), |player| player.is(MoveKind::WallSlide));
        assert!(
            player
                .refusal(MoveKind::LedgeGrab)
                .unwrap()
                .contains(reason)
        );
        player.hold_until(FORWARD, has_landed);
        assert!(player.feet().y < 0.01);
    }
}

#[test]
fn walking_off_a_ledge_does_not_grab_it() {
    let mut player = Tester::among("explorer", [wall(5.7)]);
    player.put(vec3(0.0, 5.7, -3.5));
    player.hold_until(Intent::moving(Vec2::NEG_Y * 0.1), |player| {
        !has_landed(player)
    });
    player.hold_until(STILL, has_landed);
    assert!(player.feet().y < 0.01);
}

#[test]
fn a_wall_slows_a_fall_only_while_it_is_pushed_into() {
    for site in SITES {
        let mut player = Tester::at(site, explorer(), [wall(30.0)]);
        player.hold(FORWARD, 40);
        player.hold_until(jump(FORWARD), |player| player.is(MoveKind::WallSlide));
        player.hold(FORWARD, 20);
        let before = player.feet();
        player.hold(FORWARD, 30);
        assert_within(before.y - player.feet().y, 3.0 * 0.5, 0.02);
        player.hold(STILL, 8);
        assert!(player.body.vertical_speed < -6.0, "{site:?}");
    }
}

#[test]
fn wall_jumps_climb_a_shaft_and_not_a_single_wall() {
    for site in SITES {
        let behind = block(vec3(0.0, 20.0, 2.0), vec3(20.0, 40.0, 2.0));
        let mut player = Tester::at(site, explorer(), [wall(40.0), behind]);
        player.hold(FORWARD, 40);
        player.hold(jump(FORWARD), 30);
        for keys in [BACK, FORWARD, BACK, FORWARD] {
            player.hold(jump(keys), 40);
            assert!(player.is(MoveKind::WallJump), "{site:?}");
        }
        assert!(player.feet().y > 16.0, "{site:?} {}", player.feet());
    }
    let mut player = Tester::among("explorer", [wall(40.0)]).running();
    player.hold(jump(FORWARD), 30);
    player.hold_until(jump(FORWARD), |player| player.is(MoveKind::WallSlide));
    player.hold(jump(FORWARD), 1);
    assert!(
        player
            .refusal(MoveKind::WallJump)
            .unwrap()
            .contains("just jumped off")
    );
}

#[test]
fn a_wall_jump_has_a_coyote_time_of_its_own() {
    for (late, jumps) in [(7, true), (14, false)] {
        let mut player = Tester::among("explorer", [wall(40.0)]).running();
        player.hold(jump(FORWARD), 30);
        player.hold(BACK, late);
        player.hold(jump(BACK), 1);
        assert_eq!(player.moved.started(MoveKind::WallJump), jumps, "{late}");
    }
}

#[test]
fn a_marked_wall_is_climbed_any_way_and_over_its_top() {
    for site in SITES {
        let mut player = Tester::at(
            site,
            explorer(),
            [Block {
                climbable: true,
                ..wall(9.0)
            }],
        );
        player.hold_until(FORWARD, |player| player.feet().y > 4.0);
        let start = player.feet();
        player.hold(STILL, 30);
        player.hold(Intent::moving(Vec2::X), 30);
        player.hold(BACK, 15);
        assert!(
            player.feet().distance(start + vec3(2.0, -1.0, 0.0)) < 0.08,
            "{site:?} {}",
            player.feet() - start
        );
        player.hold_until(FORWARD, has_landed);
        assert_within(player.feet().y, 9.0, 0.02);
    }
    let player = Tester::among("explorer", [wall(9.0)]).running();
    assert!(player.feet().y < 0.01);
    assert_eq!(
        player.refusal(MoveKind::Climb),
        Some("the wall is not marked as climbable")
    );
}

#[test]
fn a_leaning_wall_and_an_overhang_can_be_climbed() {
    for lean in [-20.0, 20.0] {
        let leaning = Block {
            climbable: true,
            rotation: Vec3::X * lean,
            ..block(vec3(0.0, 2.0, -8.0), vec3(9.0, 16.0, 6.0))
        };
        let mut player = Tester::among("explorer", [leaning]);
        player.hold_until(FORWARD, |player| {
            player.feet().y > 7.0 && has_landed(player)
        });
    }
}

#[test]
fn a_crouch_fits_under_a_roof_and_stands_up_only_past_it() {
    for site in SITES {
        let roof = block(vec3(0.0, 1.6, -4.0), vec3(9.0, 1.0, 4.0));
        let mut player = Tester::at(site, explorer(), [roof]);
        player.hold(FORWARD, 60);
        assert!(player.feet().z > -2.0, "{site:?}");
        player.hold(STILL, 10);
        player.hold_until(dive(FORWARD), |player| player.feet().z < -3.0);
        player.hold(FORWARD, 20);
        assert!(player.body.is_crouched, "{site:?}");
        assert_within(player.speed(), 0.4 * 6.5, 0.01);
        player.hold_until(FORWARD, |player| !player.body.is_crouched);
        assert!(
            (-6.5..-6.2).contains(&player.feet().z),
            "{site:?} {}",
            player.feet()
        );
    }
}

/// It falls away toward -Z, and passes through the point 30 m over the start.
fn hill(degrees: f32) -> Block {
    let rotation = Vec3::X * -degrees;
    let center = Vec3::Y * 30.0 + rotation_from_degrees(rotation) * Vec3::NEG_Y * 0.5;
    Block {
        rotation,
        ..block(center, vec3(20.0, 1.0, 100.0))
    }
}

#[test]
fn a_slide_gains_speed_downhill_as_gravity_and_friction_say() {
    let mut player = Tester::among("explorer", [hill(25.0)]);
    player.put(Vec3::Y * 30.0);
    player.hold(FORWARD, 20);
    player.hold(dive(FORWARD), 60);
    let (sin, cos) = 25.0_f32.to_radians().sin_cos();
    assert_within(player.speed(), 1.4 * 6.5 + 28.0 * sin * cos - 6.0, 0.01);
    let slid = player.speed();
    player.hold(FORWARD, 6);
    assert_within(player.speed(), slid - 20.0 * 0.1, 0.01);
}

#[test]
fn slopes_slow_and_speed_a_run() {
    for (keys, factor) in [(FORWARD, 1.25), (BACK, 0.7), (Intent::moving(Vec2::X), 1.0)] {
        let mut feel = explorer();
        feel.slopes.enabled = true;
        let mut player = Tester::at(Site::Boxes, feel, [hill(30.0)]);
        player.put(Vec3::Y * 30.0);
        player.hold(keys, 30);
        assert_within(player.speed(), 6.5 * factor, 0.01);
    }
}

#[test]
fn half_a_stick_runs_at_half_speed_with_every_move_on() {
    let mut player = Tester::at(Site::Boxes, every_move(), []).running();
    player.hold(Intent::moving(Vec2::new(0.3, 0.4)), 60);
    assert_within(player.speed(), 6.5 / 2.0, 0.01);
}

#[test]
fn a_glide_takes_a_second_press_and_ends_when_jump_is_let_go() {
    for site in SITES {
        let mut player = Tester::at(site, every_move(), []);
        player.hold(jump(STILL), 48);
        assert!(!player.is(MoveKind::Glide));
        player.hold(jump(STILL), 30);
        assert_eq!(player.body.vertical_speed, -2.0, "{site:?}");
        player.hold(STILL, 5);
        assert!(player.body.vertical_speed < -4.0, "{site:?}");
    }
}

#[test]
fn a_ground_pound_lands_right_below_and_is_refused_just_over_the_ground() {
    for site in SITES {
        let mut player = Tester::at(site, explorer(), []);
        player.hold(FORWARD, 20);
        player.hold(jump(FORWARD), 30);
        let top = player.feet();
        player.hold_until(dive(FORWARD), has_landed);
        assert_eq!(player.moved.landed, Some(26.0), "{site:?}");
        assert!(
            player.feet().distance(top.with_y(0.0)) < 0.1,
            "{site:?} {top} {}",
            player.feet()
        );
    }
    let mut player = Tester::new("explorer").running();
    player.hold(jump(FORWARD), 68);
    player.hold(dive(FORWARD), 1);
    assert_eq!(
        player.refusal(MoveKind::GroundPound),
        Some("it was too near the ground")
    );
    player.hold(FORWARD.holding(Button::Dive, false), 4);
    assert!(player.is(MoveKind::Slide));
}

#[test]
fn a_jump_is_nudged_round_a_corner_that_it_only_clips() {
    for (overlap, passes) in [(0.25, true), (0.45, false)] {
        let roof = block(vec3(2.4 - overlap, 3.0, 0.0), vec3(4.0, 0.5, 9.0));
        let mut player = Tester::among("explorer", [roof]);
        player.hold(jump(STILL), 35);
        assert_eq!(player.feet().y > 3.9, passes, "{overlap}");
    }
}

#[test]
fn a_jump_just_after_a_lift_has_stopped_still_gets_its_speed() {
    let height_with = |memory: f32| {
        let mut lift = block(vec3(0.0, 1.0, 0.0), vec3(4.0, 1.0, 4.0));
        lift.motion.waypoints.push(Waypoint {
            offset: Vec3::Y * 4.0,
        });
        lift.motion.speed = 8.0;
        lift.motion.rest = 2.0;
        let mut feel = explorer();
        feel.assist.platform_memory = memory;
        let mut player = Tester::at(Site::Boxes, feel, [lift]);
        player.put(Vec3::Y * 1.5);
        player.hold_until(STILL, |player| player.feet().y > 5.499);
        player.hold(STILL, 2);
        player.hold(jump(STILL), 35);
        player.feet().y - 5.5
    };
    assert_within(height_with(0.0), 4.02, 0.02);
    // The lift's top speed is 12 m/s, a quarter of a second before it stops.
    assert_within(height_with(0.4), 4.02 + 12.0 * 35.0 * TICK, 0.03);
}

#[test]
fn momentum_keeps_a_conveyors_speed_through_a_landing() {
    for (is_on, speed) in [(true, 14.5), (false, 6.5)] {
        let belt = Block {
            conveyor: 8.0,
            ..block(Vec3::Y * 0.1, vec3(4.0, 0.2, 12.0))
        };
        let mut feel = explorer();
        feel.momentum.enabled = is_on;
        let mut player = Tester::at(Site::Boxes, feel, [belt]);
        player.hold(FORWARD, 15);
        player.hold_until(jump(FORWARD), has_landed);
        assert_within(player.speed(), speed, 0.01);
    }
}

#[test]
fn an_edit_acts_on_the_next_tick() {
    let mut player = hanging(Site::Boxes);
    player.feel.ledge_grab.enabled = false;
    player.hold(STILL, 1);
    assert!(!player.is(MoveKind::LedgeGrab));

    let mut player = Tester::among("explorer", [wall(30.0)]).running();
    player.hold(jump(FORWARD), 55);
    player.feel.wall_slide.speed = 1.5;
    player.hold(FORWARD, 1);
    assert_eq!(player.body.vertical_speed, -1.5);
}

#[test]
fn a_hanging_body_keeps_its_hold_through_an_edit() {
    let mut player = hanging(Site::Boxes);
    refit_body(&player.level, &player.feel, &mut player.body, player.tick);
    player.hold(STILL, 30);
    assert!(player.is(MoveKind::LedgeGrab));
}

#[test]
fn a_press_just_before_a_landing_chains_a_jump_and_starts_no_glide() {
    let mut player = Tester::at(Site::Boxes, every_move(), []);
    player.hold(jump(STILL), 66);
    player.hold(jump(STILL), 8);
    assert!(player.is(MoveKind::SecondJump));
}

#[test]
fn a_long_jump_can_be_pressed_a_moment_after_a_crouch_that_slows_the_body_at_once() {
    for (wait, wanted) in [
        (1, Some(MoveKind::LongJump)),
        (17, Some(MoveKind::LongJump)),
        (30, None),
    ] {
        let mut feel: Feel = builtin::part("tight").unwrap();
        feel.crouch.enabled = true;
        feel.long_jump.enabled = true;
        feel.backflip.enabled = true;
        let mut player = Tester::at(Site::Boxes, feel, []).running();
        player.hold(dive(FORWARD), wait);
        player.hold(jump(FORWARD).holding(Button::Dive, false), 1);
        assert_eq!(player.moved.started_jump, wanted, "{wait}");
    }
}

#[test]
fn backflips_in_a_row_all_go_the_same_way() {
    for wait in [0, 2, 60] {
        let mut player = Tester::new("acrobat");
        player.hold(dive(STILL), 10);
        for _ in 0..3 {
            player.hold_until(jump(STILL).holding(Button::Dive, false), has_landed);
            player.hold(STILL.holding(Button::Dive, false), wait);
        }
        assert_within(player.feet().z, 3.0 * 3.27, 0.01);
    }
}

#[test]
fn a_press_just_before_landing_beside_a_wall_is_a_jump_from_the_ground() {
    let beside = block(vec3(1.42, 5.0, 0.0), vec3(2.0, 10.0, 200.0));
    let mut player = Tester::among("explorer", [beside]).running();
    player.hold(jump(FORWARD), 66);
    assert!(player.body.moves.touched_wall().is_some());
    player.hold_until(jump(FORWARD), |player| player.moved.jumped);
    assert_eq!(player.moved.started_jump, None);
}

#[test]
fn wall_jumps_do_not_climb_a_corner_for_ever() {
    let side = block(vec3(4.0, 50.0, 0.0), vec3(2.0, 100.0, 40.0));
    let mut player = Tester::among("explorer", [wall(100.0), side]);
    let into_corner = Intent::moving(Vec2::ONE);
    player.hold(into_corner, 60);
    let mut highest: f32 = 0.0;
    for _ in 0..12 {
        player.hold(jump(into_corner), 40);
        highest = highest.max(player.feet().y);
    }
    assert!((7.0..12.0).contains(&highest), "{highest}");
}

#[test]
fn a_wall_jump_out_of_a_dash_keeps_no_more_than_the_run_along_the_wall() {
    let long_wall = block(vec3(0.0, 20.0, -8.0), vec3(400.0, 40.0, 10.0));
    let mut player = Tester::among("explorer", [long_wall]).running();
    player.hold(jump(FORWARD), 30);
    let along = Intent::moving(Vec2::X);
    player.hold(along.holding(Button::Dash, true), 2);
    player.hold(jump(along), 1);
    assert!(player.is(MoveKind::WallJump));
    let before = player.feet().x;
    player.hold(along.holding(Button::Jump, false), 10);
    assert_within(player.feet().x - before, 6.5 * 10.0 / 60.0, 0.05);
}

#[test]
fn a_turning_body_that_ran_along_a_wall_keeps_to_it() {
    let long_wall = block(vec3(0.0, 20.0, -8.0), vec3(400.0, 40.0, 10.0));
    let mut player = Tester::among("acrobat", [long_wall]).running();
    player.hold(Intent::moving(Vec2::ONE), 100);
    player.hold(Intent::moving(Vec2::X), 60);
    assert_within(player.feet().z, -2.6, 0.01);
}

#[test]
fn tapping_dive_or_hopping_under_a_roof_gains_no_speed() {
    let mut player = Tester::new("explorer").running();
    let start = player.feet().z;
    for _ in 0..60 {
        player.hold(dive(FORWARD), 5);
        player.hold(FORWARD, 5);
    }
    assert!(start - player.feet().z < 6.5 * 10.0, "{}", player.feet());

    let roof = block(vec3(0.0, 1.7, -52.0), vec3(9.0, 1.0, 100.0));
    let mut player = Tester::among("explorer", [roof]);
    player.hold(dive(FORWARD), 120);
    for _ in 0..20 {
        player.hold(jump(FORWARD), 4);
        assert!(player.speed() < 2.61);
    }
}

#[test]
fn climbing_sideways_goes_round_a_pillar_at_one_height() {
    for shape in [BlockShape::Cylinder, BlockShape::Box] {
        let pillar = Block {
            shape,
            climbable: true,
            ..block(vec3(0.0, 10.0, -4.0), vec3(3.0, 20.0, 3.0))
        };
        let mut player = Tester::among("explorer", [pillar]);
        player.hold(FORWARD, 70);
        let height = player.feet().y;
        player.hold_until(Intent::moving(Vec2::X), |player| player.feet().z < -5.8);
        assert!(
            player.is(MoveKind::Climb) && player.feet().x > 0.0,
            "{shape:?}"
        );
        assert_within(player.feet().y, height, 0.01);
    }
}

#[test]
fn a_body_that_has_no_room_to_stand_reports_no_overlap_with_its_roof() {
    let mut player = Tester::among(
        "explorer",
        [block(vec3(0.0, 1.6, -4.0), vec3(9.0, 1.0, 4.0))],
    );
    player.hold_until(dive(FORWARD), |player| player.feet().z < -3.0);
    let mut trace = CollisionTrace::default();
    move_body_traced(
        &player.level,
        &player.feel,
        &mut player.body,
        STILL,
        player.tick,
        &mut trace,
    );
    assert!(player.body.is_crouched);
    assert!(trace.contacts.iter().all(|contact| contact.gap > -1e-3));
}
