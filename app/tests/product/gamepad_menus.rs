//! Menus and dialogs with a gamepad alone, and the binding of its buttons.

use crate::driver::Driver;
use crate::executable::json;
use apsis::base::builtin;
use apsis::shell::{Launch, StartScreen};
use apsis::storage::{Persistent, Settings};
use apsis_files::Scenario;
use apsis_sim::{EventKind, MoveKind};
use gilrs::Axis;
use gilrs::Button::{
    DPadDown, DPadLeft, DPadRight, DPadUp, East, LeftTrigger2, Mode, South, Start,
};
use std::path::Path;
use tempfile::tempdir;

/// As `apsis play` opens.
fn in_the_main_menu(home: &Path) -> Driver {
    let launch = Launch {
        home: home.to_owned(),
        screen: StartScreen::MainMenu,
        ..Launch::default()
    };
    let mut driver = Driver::with(launch, egui::vec2(1280.0, 720.0), 1.0);
    driver.harness.state_mut().renders_scene = false;
    driver.app().user.settings.folder = Some(home.join("files"));
    std::fs::create_dir_all(home.join("files/gifts")).unwrap();
    driver
}

#[test]
fn buttons_are_swapped_saved_prompted_and_reset_and_the_menus_keep_theirs() {
    let home = tempdir().unwrap();
    let mut driver = in_the_main_menu(home.path());
    let mut scenario: Scenario = builtin::part("tutorial").unwrap();
    scenario.layout.lessons[0].text = "Jump with {jump}, restart with {restart}".to_owned();
    scenario.layout.lessons[0].until = apsis_sim::LessonGoal::Win;
    driver.start_game("lesson", scenario);
    driver.wait_until("it has loaded", |driver| driver.draws("restart with"));
    driver.press_buttons(&[Start, DPadDown, DPadDown, South, South]);
    assert!(driver.draws("always pauses"));
    driver.press_buttons(&[DPadDown; 4]);
    driver.press_buttons(&[South, Start, South, Mode, South, East]);
    assert!(driver.draws("Dash is now on [A]") && driver.shows("Reset them all"));
    driver.press_buttons(&[DPadDown; 7]);
    driver.press_buttons(&[South, LeftTrigger2, East, East, East]);
    assert!(driver.saw_event(EventKind::Jumped));
    driver.press_buttons(&[South]);
    assert!(driver.saw_event(EventKind::MoveStarted(MoveKind::Dash)));
    let text = std::fs::read_to_string(home.path().join(Settings::FILE)).unwrap();
    let saved = Settings::load(home.path()).0.bindings;
    assert!(text.contains("jump = \"B\"") && saved == driver.app().user.settings.bindings);

    driver.wait_until("the lesson names the new buttons", |driver| {
        driver.draws("Jump with [B], restart with [Left trigger]")
    });
    assert!(driver.draws("[Left trigger] Restart"));
    driver.press_buttons(&[
        Start, DPadDown, DPadDown, South, DPadUp, DPadUp, South, East,
    ]);
    assert_eq!(Settings::load(home.path()).0.bindings, Default::default());
}

#[test]
fn a_held_direction_repeats_in_a_menu_unless_it_was_held_from_play() {
    let home = tempdir().unwrap();
    let mut driver = Driver::on_a_floor(home.path());
    driver.press_keys(&[egui::Key::F11]);
    driver.tilt(&[(Axis::LeftStickY, -1.0)]);
    driver.press_buttons(&[Start]);
    driver.run_frames(20);
    driver.tilt(&[(Axis::LeftStickY, 0.0)]);
    driver.press_buttons(&[DPadDown, DPadDown, DPadDown, South]);
    driver.hold_button(DPadLeft, true);
    driver.run_frames(90);
    driver.hold_button(DPadLeft, false);
    assert_eq!(driver.app().user.settings.volumes.master, 0.0);
    driver.press_buttons(&[DPadRight]);
    driver.run_frames(30);
    assert_eq!(driver.app().user.settings.volumes.master, 0.05);
}

#[test]
fn a_pack_is_found_and_played_and_two_recordings_of_it_are_saved() {
    let home = tempdir().unwrap();
    let mut driver = in_the_main_menu(home.path());
    json(
        home.path(),
        "export stepping-stones -o files/gifts/gift.zip",
    );
    driver.press_buttons(&[South, DPadUp, South]);
    driver.press_buttons(&[DPadDown, DPadDown, South, DPadDown, South]);
    assert!(driver.app().game().name == "gift" && !driver.app().play.is_in_menu());

    driver.wait_until("it has an author", |driver| driver.author_time().is_some());
    driver.press_buttons(&[Start]);
    driver.press_buttons(&[DPadUp; 4]);
    let folder = home.path().join("files/gifts");
    driver.press_buttons(&[South, South]);
    driver.wait_until("it is saved", |_| folder.join("gift.apsis").exists());
    driver.press_buttons(&[South, South, DPadLeft, DPadLeft, South]);
    driver.wait_until("both are kept", |_| folder.join("gift 2.apsis").exists());
    driver.press_buttons(&[South, DPadUp, South, DPadRight]);
    assert!(driver.draws("gift.zip"));
    driver.press_buttons(&[East, DPadUp, South]);
    assert!(driver.playback().is_watching() && driver.app().play.is_standalone());
}

#[test]
fn unsaved_work_is_offered_only_in_the_editor_which_a_held_start_leaves() {
    let home = tempdir().unwrap();
    let mut driver = Driver::on_a_floor(home.path());
    driver
        .document()
        .edit("Lighten", |scenario| scenario.feel.gravity = 3.0);
    eframe::App::on_exit(driver.app());
    drop(driver);

    let mut driver = in_the_main_menu(home.path());
    assert!(!driver.shows("Recover unsaved work"));
    driver.press_buttons(&[DPadUp, DPadUp, South]);
    driver.run_frames(2);
    assert!(driver.shows("Recover unsaved work"));
    driver.press_buttons(&[DPadLeft, DPadRight, South]);
    assert_eq!(driver.scenario().feel.gravity, 3.0);
    driver.hold_button(Start, true);
    driver.run_frames(30);
    assert!(driver.app().play.is_in_main_menu());

    // Quit asks about that work, and the third button cancels.
    driver.press_buttons(&[DPadUp, South]);
    assert!(driver.shows("Save the changes"));
    driver.press_buttons(&[DPadLeft, DPadLeft, South]);
    assert!(!driver.shows("Save the changes") && driver.document().is_unsaved());
}

#[test]
fn any_seed_is_set_digit_by_digit() {
    let home = tempdir().unwrap();
    let mut driver = in_the_main_menu(home.path());
    driver.press_buttons(&[South, DPadDown, South, DPadUp, DPadUp]);
    driver.press_keys(&[egui::Key::Backspace; 5]);
    driver.press_buttons(&[DPadLeft, DPadRight, South, South, DPadRight, DPadRight]);
    driver.press_buttons(&[South, South, DPadRight, DPadDown, DPadDown, South]);
    assert_eq!(driver.scenario().layout.seed, 10_201);
}
