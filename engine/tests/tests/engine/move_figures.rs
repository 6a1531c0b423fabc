//! The feels that are fitted to well-known games meet those games' figures, by button presses alone.

use crate::move_rig::*;
use apsis_sim::{Block, Button, Intent, MoveKind, TICK, seconds};
use glam::{Vec2, Vec3, vec3};

#[derive(Debug)]
struct Flight {
    height: f32,
    time: f32,
    /// Forward.
    distance: f32,
}

#[track_caller]
fn assert_time(time: f32, wanted: f32) {
    assert!(
        (time - wanted).abs() <= 1.25 * TICK,
        "{time} s is not {wanted}"
    );
}

impl Flight {
    #[track_caller]
    fn is(&self, height: f32, time: f32, distance: f32) {
        assert_within(self.height, height, 0.03);
        assert_time(self.time, time);
        assert_within(self.distance, distance, 0.05);
    }
}

impl Tester {
    fn at_wall(feel: &str, climbable: bool) -> Self {
        Self::among(
            feel,
            [Block {
                climbable,
                ..wall(40.0)
            }],
        )
    }

    /// Presses Jump beside `first`, and goes on with `then` until it is back at its height.
    fn fly(&mut self, first: Intent, then: Intent) -> Flight {
        let start = self.body.feet;
        let first_tick = self.tick;
        self.hold(first.holding(Button::Jump, true), 1);
        let mut height: f32 = 0.0;
        while !self.body.is_grounded() && self.body.feet.y > start.y {
            height = height.max(self.body.feet.y - start.y);
            self.hold(then, 1);
        }
        Flight {
            height,
            time: seconds(self.tick - first_tick),
            distance: start.z - self.body.feet.z,
        }
    }

    fn jump(&mut self, keys: Intent) -> Flight {
        self.fly(keys, keys.holding(Button::Jump, false))
    }

    fn wall_jump(&mut self) -> Flight {
        self.hold(FORWARD, 100);
        self.hold(FORWARD.holding(Button::Jump, true), 15);
        self.jump(BACK)
    }

    /// In degrees a second, over a few ticks at top speed.
    fn turn_rate(&mut self) -> f32 {
        self.hold(Intent::moving(Vec2::X), 5);
        self.body
            .ground_velocity
            .angle_between(Vec3::NEG_Z)
            .to_degrees()
            / seconds(5)
    }
}

fn skids_at(feel: &str, degrees: f32) -> bool {
    let mut player = Tester::new(feel).running();
    let (sin, cos) = degrees.to_radians().sin_cos();
    player.hold(Intent::moving(Vec2::new(sin, cos)), 1);
    player.body.is_performing(MoveKind::Skid)
}

fn fastest_fall(feel: &str) -> f32 {
    let mut player = Tester::new(feel);
    player.put(Vec3::Y * 200.0);
    player.hold(STILL, 120);
    -player.body.vertical_speed
}

#[test]
fn the_acrobat_runs_turns_and_brakes() {
    let mut player = Tester::new("acrobat");
    assert_eq!(player.feel.body.full_height(), 1.6);
    assert_time(
        player.hold_until(FORWARD, |player| player.speed() > 9.59),
        1.37,
    );
    player.hold(FORWARD, 60);
    assert_within(player.speed(), 9.6, 0.01);
    assert_within(player.turn_rate(), 337.0, 0.03);
    for keys in [STILL, BACK] {
        let mut player = Tester::new("acrobat").running();
        player.hold(keys, 10);
        assert_within((9.6 - player.speed()) / seconds(10), 36.0, 0.03);
    }
    assert!(skids_at("acrobat", 102.0) && !skids_at("acrobat", 98.0));
    assert_within(fastest_fall("acrobat"), 22.5, 0.01);
}

#[test]
fn the_acrobat_jumps_higher_at_speed_and_in_a_chain() {
    Tester::new("acrobat").jump(STILL).is(2.42, 0.73, 0.0);
    let mut player = Tester::new("acrobat").running();
    player.jump(FORWARD).is(3.38, 0.87, 8.38);
    player.jump(FORWARD).is(4.80, 1.03, 10.13);
    player.jump(FORWARD).is(6.30, 1.20, 11.74);
    player.jump(FORWARD).is(3.38, 0.87, 8.38);
}

#[test]
fn the_acrobat_chains_only_within_a_sixth_of_a_second() {
    for (wait, height) in [(9, 4.80), (10, 3.38)] {
        let mut player = Tester::new("acrobat").running();
        player.jump(FORWARD);
        player.hold(FORWARD, wait);
        assert_within(player.jump(FORWARD).height, height, 0.03);
    }
}

#[test]
fn letting_go_quarters_the_acrobats_rise() {
    let mut player = Tester::new("acrobat");
    player.hold(STILL.holding(Button::Jump, true), 5);
    let before = player.body.vertical_speed;
    player.hold(STILL, 1);
    assert_within(player.body.vertical_speed + 36.0 * TICK, before / 4.0, 0.01);
}

#[test]
fn the_acrobat_flips_and_leaps() {
    let mut player = Tester::new("acrobat");
    player.hold(STILL.holding(Button::Dive, true), 20);
    player
        .jump(STILL.holding(Button::Dive, false))
        .is(5.12, 1.07, -3.27);

    let mut player = Tester::new("acrobat").running();
    player.hold(BACK, 6);
    player.jump(BACK).is(5.12, 1.07, -7.85);

    Tester::at_wall("acrobat", false)
        .wall_jump()
        .is(5.12, 1.07, -10.24);

    for crouched_ticks in [1, 6, 15] {
        let mut player = Tester::new("acrobat").running();
        player.hold(FORWARD.holding(Button::Dive, true), crouched_ticks);
        player
            .jump(FORWARD.holding(Button::Dive, false))
            .is(2.40, 1.03, 15.62);
    }
}

#[test]
fn the_acrobats_ground_pound_pauses_and_drops() {
    let mut player = Tester::new("acrobat").running();
    player.hold(FORWARD.holding(Button::Jump, true), 20);
    let top = player.body.feet;
    let pause = player.hold_until(FORWARD.holding(Button::Dive, true), |player| {
        player.body.feet != top
    });
    assert_time(pause, 0.5);
    assert_eq!(player.body.velocity(), Vec3::NEG_Y * 15.0);
}

#[test]
fn the_climber_runs_turns_and_brakes() {
    let mut player = Tester::new("climber");
    assert_time(
        player.hold_until(FORWARD, |player| player.speed() > 7.99),
        0.128,
    );
    assert_time(
        player.hold_until(STILL, |player| player.speed() == 0.0),
        0.08,
    );
    assert_within(Tester::new("climber").running().turn_rate(), 540.0, 0.03);
    assert!(skids_at("climber", 136.0) && !skids_at("climber", 132.0));
    assert_within(fastest_fall("climber"), 15.0, 0.01);

    let mut player = Tester::new("climber");
    player.put(Vec3::Y * 200.0);
    player.hold(FORWARD, 30);
    assert_time(
        player.hold_until(STILL, |player| player.speed() == 0.0),
        0.8,
    );
}

#[test]
fn the_climber_jumps() {
    Tester::new("climber")
        .running()
        .jump(FORWARD)
        .is(2.91, 0.80, 6.61);
    Tester::new("climber")
        .running()
        .fly(FORWARD, FORWARD)
        .is(0.94, 0.32, 2.75);
    Tester::at_wall("climber", false)
        .wall_jump()
        .is(2.91, 0.80, -7.19);

    let mut player = Tester::new("climber").running();
    player.hold(BACK, 4);
    player.jump(BACK).is(4.72, 1.03, -9.66);

    let mut player = Tester::new("climber");
    player.hold(FORWARD.holding(Button::Dash, true), 6);
    player.jump(FORWARD).is(1.79, 0.75, 13.6);
    let landed_at = player.speed();
    player.hold(FORWARD, 30);
    assert_within((landed_at - player.speed()) / seconds(30), 7.5, 0.03);
}

#[test]
fn the_climbers_gravity_is_halved_near_the_top_while_jump_is_held() {
    for (keys, gravity) in [(STILL.holding(Button::Jump, false), 37.5), (STILL, 75.0)] {
        let mut player = Tester::new("climber");
        player.hold_until(STILL.holding(Button::Jump, true), |player| {
            player.body.vertical_speed < 0.0
        });
        let before = player.body.vertical_speed;
        player.hold(keys, 6);
        assert_within(
            (before - player.body.vertical_speed) / seconds(6),
            gravity,
            0.01,
        );
    }
}

#[test]
fn the_climber_forgives_a_late_press_and_an_early_one() {
    let platform = Block {
        center: Vec3::Y * 49.5,
        size: vec3(4.0, 1.0, 4.0),
        ..Block::default()
    };
    for (late, jumps) in [(6, true), (7, false)] {
        let mut player = Tester::among("climber", [platform.clone()]);
        player.put(Vec3::Y * 50.0);
        player.hold_until(FORWARD, |player| !player.body.is_grounded());
        player.hold(FORWARD, late);
        player.hold(FORWARD.holding(Button::Jump, true), 1);
        assert_eq!(player.body.vertical_speed > 0.0, jumps, "{late}");
    }
    let flight_ticks = (Tester::new("climber").jump(STILL).time / TICK).round() as u32;
    for (early, jumps) in [(6, true), (7, false)] {
        let mut player = Tester::new("climber");
        player.hold(STILL.holding(Button::Jump, true), flight_ticks - early);
        player.hold(STILL.holding(Button::Jump, true), early + 2);
        assert_eq!(!player.body.is_grounded(), jumps, "{early}");
    }
}

#[test]
fn the_climber_has_one_dash_until_it_lands_and_climbs() {
    let dash = STILL.holding(Button::Dash, true);
    let mut player = Tester::new("climber");
    player.put(Vec3::Y * 30.0);
    player.hold(dash, 12);
    assert_within(player.speed(), 17.5, 0.01);
    assert!(
        player
            .body
            .feet
            .abs_diff_eq(vec3(0.0, 30.0, -17.5 * 0.2), 1e-3)
    );
    player.hold(STILL, 30);
    player.hold(dash, 1);
    assert!(!player.body.is_performing(MoveKind::Dash));
    player.hold_until(STILL, |player| player.body.is_grounded());
    player.hold(dash, 1);
    assert!(player.body.is_performing(MoveKind::Dash));

    let mut player = Tester::at_wall("climber", true);
    player.hold(FORWARD, 60);
    let before = player.body.feet.y;
    player.hold(FORWARD, 60);
    assert_within(player.body.feet.y - before, 5.0, 0.01);
}

#[test]
fn the_strafer_runs_stops_steps_and_crouches() {
    let mut player = Tester::new("strafer");
    assert_time(
        player.hold_until(FORWARD, |player| player.speed() > 9.99),
        0.15,
    );
    let released_at = player.body.feet;
    assert_time(
        player.hold_until(STILL, |player| player.speed() == 0.0),
        0.35,
    );
    assert_within(player.body.feet.distance(released_at), 1.3, 0.05);
    player.hold(FORWARD.holding(Button::Dive, true), 60);
    assert_within(player.speed(), 2.5, 0.01);
    assert_eq!(player.feel.capsule(&player.body).full_height(), 1.25);

    for (height, is_stepped) in [(0.55, true), (0.6, false)] {
        let step = Block {
            center: vec3(0.0, height / 2.0, -53.0),
            size: vec3(9.0, height, 100.0),
            ..Block::default()
        };
        let player = Tester::among("strafer", [step]).running();
        assert_eq!(player.body.feet.y > 0.5, is_stepped, "{height}");
    }
}

#[test]
fn the_strafer_jumps_and_gains_speed_by_adding_right() {
    let mut player = Tester::new("strafer").running();
    player.jump(FORWARD).is(1.424, 0.68, 6.80);
    player.fly(STILL, STILL).is(1.424, 0.68, 6.80);
    player.fly(FORWARD, Intent::moving(Vec2::ONE));
    assert_within(player.speed(), 12.25, 0.01);
}

#[test]
fn five_ideal_strafe_jumps_build_speed() {
    let mut player = Tester::new("strafer").running();
    for wanted in [15.3, 19.1, 22.3, 25.1, 27.6] {
        let mut is_first_tick = true;
        while is_first_tick || !player.body.is_grounded() {
            // The keys gain the most where the speed along them is one tick's gain under the cap.
            let best = ((10.0 - 10.0 * TICK) / player.speed()).acos();
            let to_velocity = player.body.turn_toward(player.body.ground_velocity);
            let keys = Intent {
                turn: to_velocity + best - 45.0_f32.to_radians(),
                ..Intent::moving(Vec2::ONE)
            };
            player.hold(keys.holding(Button::Jump, is_first_tick), 1);
            is_first_tick = false;
        }
        assert_within(player.speed(), wanted, 0.03);
    }
}

#[test]
fn the_explorer_has_the_arc_of_the_space_jump() {
    let explorer = Tester::new("explorer").running().jump(FORWARD);
    let space_jump = Tester::new("space-jump").running().jump(FORWARD);
    assert_eq!(explorer.height, space_jump.height);
    assert_eq!(explorer.time, space_jump.time);
    assert_within(explorer.distance, space_jump.distance, 1e-5);
}
