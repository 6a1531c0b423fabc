//! A gamepad's sticks, by events that enter just above gilrs.

use crate::driver::Driver;
use apsis::input::{Controls, GamepadEvent, Steering};
use apsis::storage::{Persistent, Settings};
use apsis_sim::{Body, CameraFeel};
use egui::{Key, Modifiers};
use gilrs::{Axis, Button};
use glam::Vec2;
use std::path::Path;
use tempfile::tempdir;

const FLAT: &str = "format = 1\nkind = \"scenario\"\n[feel.run]\nspeed = 10\n[goal]\ncenter = [0, 1, -190]\n\
    [[box]]\ncenter = [0, -0.5, 0]\nsize = [400, 1, 400]\n";

impl Driver {
    pub fn on_a_floor(home: &Path) -> Self {
        std::fs::write(home.join("flat.toml"), FLAT).unwrap();
        Self::opening(home, &home.join("flat.toml"))
    }

    pub fn tilt(&mut self, axes: &[(Axis, f32)]) {
        for &(axis, value) in axes {
            self.app().gamepad.queue(GamepadEvent::Axis(axis, value));
        }
        self.run_frames(3);
    }

    pub fn hold_button(&mut self, button: Button, is_down: bool) {
        let event = GamepadEvent::Button(button, is_down);
        self.app().gamepad.queue(event);
    }

    pub fn press_buttons(&mut self, buttons: &[Button]) {
        for &button in buttons {
            self.hold_button(button, true);
            self.hold_button(button, false);
            self.run_frames(2);
        }
    }

    pub fn player_body(&mut self) -> Body {
        self.session().world().player().pawn.body
    }
}

#[test]
fn drift_does_nothing_and_speed_grows_from_the_edge_of_the_dead_zone() {
    let home = tempdir().unwrap();
    let mut driver = Driver::on_a_floor(home.path());
    let before = driver.player_body();
    driver.tilt(&[
        (Axis::LeftStickX, 0.1),
        (Axis::LeftStickY, 0.1),
        (Axis::RightStickX, -0.14),
    ]);
    let after = driver.player_body();
    assert_eq!((after.feet, after.heading), (before.feet, before.heading));
    assert!(driver.session().world().progress.clock == 0 && !driver.app().gamepad.in_use);

    // 0.575 is half way from the dead zone to the rim, and a square gate reaches past the rim.
    for (right, forward, speed) in [(0.0, 0.575, 5.0), (0.345, 0.46, 5.0), (1.0, 1.0, 10.0)] {
        driver.tilt(&[(Axis::LeftStickX, right), (Axis::LeftStickY, forward)]);
        let velocity = driver.player_body().ground_velocity;
        assert!((velocity.length() - speed).abs() < 0.01, "{velocity}");
        assert!((velocity.x / -velocity.z - right / forward).abs() < 0.01);
    }
}

#[test]
fn a_half_pushed_stick_runs_and_swings_at_half_the_rate_in_every_steering() {
    let camera = CameraFeel {
        swing: 120.0,
        ..CameraFeel::default()
    };
    let mut controls = Controls::default();
    controls.set_stick(Vec2::new(0.3, 0.4));
    for steering in [Steering::Keys, Steering::Mouse, Steering::Sideways] {
        let intent = controls.take_intent(steering, &camera);
        assert!((intent.movement.length() - 0.5).abs() < 1e-6);
    }
    controls.set_stick(Vec2::X * 0.5);
    let turn = controls.take_intent(Steering::Keys, &camera).turn;
    assert!((turn.to_degrees() - 1.0).abs() < 1e-4);
}

#[test]
fn the_sticks_do_nothing_while_another_window_has_the_focus() {
    let home = tempdir().unwrap();
    let mut driver = Driver::on_a_floor(home.path());
    driver.set_focus(false);
    let before = driver.player_body();
    driver.tilt(&[(Axis::LeftStickY, 1.0), (Axis::RightStickX, 1.0)]);
    let after = driver.player_body();
    assert_eq!((after.feet, after.heading), (before.feet, before.heading));
    driver.set_focus(true);
    driver.run_frames(3);
    assert!(driver.player_body().ground_velocity.length() > 9.0);
}

#[test]
fn a_paused_editor_polls_a_pad_and_resumes_at_a_push_of_its_stick_or_a_jump() {
    let home = tempdir().unwrap();
    let mut driver = Driver::on_a_floor(home.path());
    driver.press(Modifiers::NONE, Key::P);
    driver.run_frames(90);
    assert!(driver.repaint_delay().as_secs_f32() > 0.1);
    driver.app().gamepad.queue(GamepadEvent::PluggedIn);
    driver.tilt(&[(Axis::LeftStickY, 0.1)]);
    assert!(driver.playback().is_paused() && driver.repaint_delay().as_secs_f32() < 0.1);

    driver.tilt(&[(Axis::LeftStickY, 0.8)]);
    assert!(!driver.playback().is_paused());
    driver.press(Modifiers::NONE, Key::P);
    driver.tilt(&[(Axis::LeftStickY, 0.9)]);
    assert!(
        driver.playback().is_paused(),
        "a stick that was already held"
    );
    driver
        .app()
        .gamepad
        .queue(GamepadEvent::Button(Button::South, true));
    driver.run_frames(3);
    assert!(!driver.playback().is_paused() && !driver.player_body().is_grounded());

    driver.app().gamepad.queue(GamepadEvent::Unplugged);
    driver.press(Modifiers::NONE, Key::P);
    driver.run_frames(90);
    assert!(driver.repaint_delay().as_secs_f32() > 0.1);
}

#[test]
fn the_dead_zone_is_an_option_that_is_saved() {
    let home = tempdir().unwrap();
    std::fs::write(
        home.path().join("settings.toml"),
        "[options]\nshake = 0.5\n",
    )
    .unwrap();
    let mut driver = Driver::on_a_floor(home.path());
    for key in [Key::F11, Key::Escape] {
        driver.press(Modifiers::NONE, key);
    }
    driver.click("Options");
    driver.click("Stick dead zone");
    for key in [Key::ArrowRight; 50].into_iter().chain([Key::Escape; 2]) {
        driver.press(Modifiers::NONE, key);
    }
    let options = Settings::load(home.path()).0.options;
    assert_eq!((options.dead_zone, options.shake), (0.5, 0.5));
    driver.tilt(&[(Axis::LeftStickY, 0.6)]);
    assert!((driver.player_body().ground_velocity.length() - 2.0).abs() < 0.01);
}
