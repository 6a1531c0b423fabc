//! The feel's camera, through the editor.

use crate::driver::{Driver, key};
use apsis::input::{Control, Controls, Steering};
use apsis_sim::{CameraFeel, CameraView};
use egui::{Key, Modifiers};
use gilrs::Axis;
use glam::Vec2;
use tempfile::tempdir;

impl Driver {
    fn edit_camera(&mut self, edit: impl FnOnce(&mut CameraFeel)) {
        self.document()
            .edit("Camera", |scenario| edit(&mut scenario.feel.camera));
        self.run_frames(15);
    }

    fn eye_distance(&mut self) -> f32 {
        self.session()
            .camera
            .eye()
            .distance(self.player_body().feet)
    }
}

#[test]
fn the_feels_view_wins_over_the_levels_and_follows_undo_and_the_player_can_switch() {
    let home = tempdir().unwrap();
    let mut driver = Driver::on_a_floor(home.path());
    driver.edit_camera(|camera| camera.view = CameraView::First);
    assert!(driver.eye_distance() < 1.7);
    driver.press(Modifiers::COMMAND, Key::Z);
    assert!((1.7..7.0).contains(&driver.eye_distance()), "it blends");
    driver.run_frames(15);
    assert!(driver.eye_distance() > 7.0);

    driver.edit_camera(|camera| camera.view = CameraView::Third);
    driver.press(Modifiers::NONE, Key::V);
    driver.edit_camera(|camera| camera.field_of_view = 90.0);
    assert!(driver.eye_distance() < 1.7);
}

#[test]
fn a_camera_edit_shows_while_rewound_and_makes_no_what_if_and_no_tuned_run() {
    let home = tempdir().unwrap();
    let mut driver = Driver::on_a_floor(home.path());
    driver.send([key(Key::W, true, Modifiers::NONE)]);
    driver.run_frames(10);
    driver.edit_camera(|camera| camera.lag = 0.1);
    driver.send([key(Key::W, false, Modifiers::NONE)]);
    let progress = &driver.session().world().progress;
    assert!(progress.clock > 0 && !progress.tuned);

    driver.playback().seek(5);
    driver.edit_camera(|camera| camera.distance = 15.0);
    assert!(driver.eye_distance() > 15.0 && !driver.shows("Keep this take"));
}

#[test]
fn a_search_for_camera_finds_its_settings() {
    let home = tempdir().unwrap();
    let mut driver = Driver::on_a_floor(home.path());
    driver.press(Modifiers::COMMAND, Key::F);
    driver.type_text("camera");
    driver.run_frames(2);
    for label in ["Shoulder offset", "Look-ahead", "Hold height", "Facing"] {
        assert!(driver.shows(label), "{label}");
    }
}

#[test]
fn the_assisted_swing_turns_a_player_with_a_pad_in_third_person_only() {
    let home = tempdir().unwrap();
    let mut driver = Driver::on_a_floor(home.path());
    driver.tilt(&[(Axis::LeftStickX, 1.0)]);
    let degrees_in_a_second = |driver: &mut Driver| {
        let before = driver.player_body();
        driver.run_frames(30);
        before
            .turn_toward(driver.player_body().heading)
            .to_degrees()
    };
    assert!(degrees_in_a_second(&mut driver).abs() < 0.01);
    driver.edit_camera(|camera| camera.assisted_swing = 60.0);
    assert!((degrees_in_a_second(&mut driver) - 60.0).abs() < 1.5);
    driver.edit_camera(|camera| camera.view = CameraView::First);
    assert!(degrees_in_a_second(&mut driver).abs() < 0.01);
}

#[test]
fn the_assisted_swing_gives_way_to_looking_and_shooting_for_its_delay() {
    let camera = CameraFeel {
        assisted_swing: 60.0,
        swing_delay: 2.0,
        ..CameraFeel::default()
    };
    let interruptions: [fn(&mut Controls); 2] = [
        |controls| controls.look(Vec2::Y * 0.01),
        |controls| {
            controls.set(Control::Fire, true);
            controls.set(Control::Fire, false);
        },
    ];
    let mut controls = Controls::default();
    controls.set(Control::Right, true);
    for interrupt in interruptions {
        interrupt(&mut controls);
        let turns: Vec<_> = (0..180)
            .map(|_| controls.take_intent(Steering::Assisted, &camera).turn)
            .collect();
        assert!(turns[..119].iter().all(|turn| *turn == 0.0));
        assert!((turns[179].to_degrees() - 1.0).abs() < 1e-4);
    }
}
