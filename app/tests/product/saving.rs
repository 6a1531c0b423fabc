//! Saving from the editor, which loses nothing without a question.

use crate::driver::Driver;
use crate::regressions::{FLOOR, scenario_text};
use apsis::document::PresetSlot;
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use std::fs::{read_to_string, write};
use std::path::{Path, PathBuf};
use tempfile::tempdir;

/// One of the user's own scenarios.
pub fn level(home: &Path, name: &str, feel: &str) -> PathBuf {
    let path = home.join(format!("presets/scenarios/{name}.toml"));
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    write(
        &path,
        scenario_text(&format!(
            "# My own\n[feel]\n{feel}\n\n# The ground\n{FLOOR}"
        )),
    )
    .unwrap();
    path
}

pub fn trashed(home: &Path) -> Vec<String> {
    let files = std::fs::read_dir(home.join("trash")).into_iter().flatten();
    files
        .map(|file| read_to_string(file.unwrap().path()).unwrap())
        .collect()
}

#[test]
fn saving_changes_only_what_was_edited() {
    let home = tempdir().unwrap();
    let path = level(home.path(), "mine", "preset = \"classic\" # for now");
    let before = read_to_string(&path).unwrap();
    let mut driver = Driver::opening(home.path(), &path);
    driver.save();
    assert_eq!(read_to_string(&path).unwrap(), before);
    driver.fill("Gravity value", "33");
    driver.save();
    assert_eq!(
        read_to_string(&path).unwrap(),
        before.replace("now\n", "now\ngravity = 33.0\n")
    );
    assert!(trashed(home.path()).is_empty() && !driver.document().is_unsaved());
}

fn assert_asks_and_trashes(driver: &mut Driver, home: &Path, path: &Path) {
    let outside = read_to_string(path).unwrap();
    assert!(driver.shows("has changed on disk") && !outside.contains("gravity = 33.0"));
    driver.click("Replace it");
    let saved = read_to_string(path).unwrap();
    assert!(
        saved.contains("gravity = 33.0") && saved.contains("# The ground"),
        "{saved}"
    );
    assert!(trashed(home).contains(&outside));
}

#[test]
fn a_save_asks_about_an_outside_change_and_puts_it_in_the_trash() {
    let home = tempdir().unwrap();
    let path = level(home.path(), "mine", "gravity = 10");
    let mut driver = Driver::opening(home.path(), &path);
    driver.fill("Gravity value", "33");

    level(home.path(), "mine", "gravty = 11");
    driver.wait_until("the typo is seen", |driver| driver.shows("gravty"));
    driver.save();
    assert_asks_and_trashes(&mut driver, home.path(), &path);
    driver.wait_until("the warning goes", |driver| !driver.shows("gravty"));

    level(home.path(), "mine", "gravity = 12");
    driver.save();
    assert_asks_and_trashes(&mut driver, home.path(), &path);

    // While another question is up.
    driver.slide("Decay", 0.7, 0.5, 2);
    driver.press(Modifiers::COMMAND, Key::N);
    level(home.path(), "mine", "gravity = 13");
    driver.click("Save");
    assert_asks_and_trashes(&mut driver, home.path(), &path);
    assert_eq!(driver.document().name, "untitled");
}

#[cfg(unix)]
#[test]
fn a_change_to_a_linked_file_is_seen_and_a_save_keeps_the_link() {
    let home = tempdir().unwrap();
    let desk = tempdir().unwrap();
    let path = level(desk.path(), "far", "gravity = 10");
    let link = home.path().join("link.toml");
    std::os::unix::fs::symlink(&path, &link).unwrap();
    let mut driver = Driver::opening(home.path(), &link);
    driver.fill("Gravity value", "33");
    level(desk.path(), "far", "gravity = 11");
    driver.wait_until("the change is seen", |driver| {
        driver.shows("changed by another program")
    });
    driver.click("Keep my edits");
    driver.save();
    assert_asks_and_trashes(&mut driver, home.path(), &path);
    assert!(link.is_symlink());
}

#[test]
fn a_recovery_copy_is_tried_until_it_is_written_and_remembers_what_the_file_was() {
    let home = tempdir().unwrap();
    let path = level(home.path(), "mine", "gravity = 10");
    let folder = home.path().join("recovery");
    write(&folder, "a file where the folder should be").unwrap();
    let mut driver = Driver::opening(home.path(), &path);
    driver.fill("Gravity value", "33");
    driver.wait_until("the failure is told", |driver| {
        driver.shows("cannot be kept")
    });
    std::fs::remove_file(&folder).unwrap();
    driver.wait_until("the copy is written", |_| {
        std::fs::read_dir(&folder).is_ok_and(|files| files.count() >= 3)
    });
    drop(driver);

    level(home.path(), "mine", "gravity = 11");
    let mut driver = Driver::start(home.path());
    driver.run_frames(2);
    driver.click("Recover");
    driver.save();
    assert_asks_and_trashes(&mut driver, home.path(), &path);
}

#[test]
fn the_feel_goes_along_only_when_asked_and_replaces_another_only_after_a_question() {
    let home = tempdir().unwrap();
    let first = level(home.path(), "first", "gravity = 10");
    let second = level(home.path(), "second", "gravity = 50");
    let mut driver = Driver::opening(home.path(), &first);
    let pick = |driver: &mut Driver, name: &str| {
        driver.click("Scenario");
        driver.click(name);
    };
    driver.fill("Gravity value", "33");
    pick(&mut driver, "second");
    driver.click("Save");
    assert!(
        read_to_string(&first).unwrap().contains("gravity = 33.0")
            && driver.scenario().feel.gravity == 50.0
    );

    pick(&mut driver, "first");
    driver.fill("Gravity value", "44");
    pick(&mut driver, "second");
    driver.click("Take the feel along");
    let own = read_to_string(&second).unwrap();
    driver.save();
    assert!(
        driver.shows("Replace the feel of “second”") && read_to_string(&second).unwrap() == own
    );
    driver.click("Replace its feel");
    assert!(
        read_to_string(&second).unwrap().contains("gravity = 44.0")
            && trashed(home.path()) == [own]
    );
    pick(&mut driver, "first");
    assert_eq!(driver.scenario().feel.gravity, 33.0);
}

#[test]
fn a_pin_keeps_its_name_and_origin() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.click("classic");
    driver.click("Gravity value");
    driver.type_text("33");
    driver.click("Pin A");
    driver.click("heavy");
    for (name, changed) in [("classic", true), ("heavy", false), ("classic", true)] {
        driver.press(Modifiers::NONE, Key::B);
        assert_eq!(
            (
                driver
                    .document()
                    .preset_name(PresetSlot::Feel)
                    .map(str::to_owned)
                    .as_deref(),
                driver.document().differs_from_preset(PresetSlot::Feel)
            ),
            (Some(name), changed)
        );
    }
    assert_eq!(driver.scenario().feel.gravity, 33.0);
}

#[test]
fn a_name_with_a_dot_gets_its_ending_and_the_final_name_is_checked() {
    let home = tempdir().unwrap();
    let path = level(home.path(), "jump v1.2", "gravity = 10");
    let before = read_to_string(&path).unwrap();
    let mut driver = Driver::start(home.path());
    driver.save();
    driver.click("Another folder…");
    driver.enter(path.with_extension("").to_str().unwrap());
    assert!(driver.shows("already a “jump v1.2.toml”") && read_to_string(&path).unwrap() == before);
    driver.click("Replace");
    assert!(driver.document().path == Some(path) && trashed(home.path()) == [before]);
}

#[test]
fn a_run_begun_from_the_menu_waits_and_can_be_resumed_or_saved() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    let none = Modifiers::NONE;
    let play = |driver: &mut Driver, name: &str| {
        driver.start_game(name, crate::regressions::scenario(FLOOR));
        driver.press(none, Key::Space);
    };
    play(&mut driver, "meadow run");
    driver.save();
    driver.press(none, Key::B);
    assert!(driver.app().play.is_fullscreen() && driver.app().game().name == "meadow run");
    driver.press(none, Key::Escape);
    let tape = driver.session().timeline().tape().clone();
    driver.press(none, Key::F11);
    driver.click("Resume");
    assert!(driver.app().play.is_fullscreen() && *driver.session().timeline().tape() == tape);
    driver.click("Main menu");
    driver.click("Continue");
    assert!(*driver.session().timeline().tape() == tape);

    driver.press(none, Key::F11);
    driver.click("Save a recording…");
    driver.enter(home.path().join("kept").to_str().unwrap());
    driver.wait_until("it is saved", |_| home.path().join("kept.apsis").exists());
    assert_eq!(
        crate::executable::json(home.path(), "replay kept.apsis")["ticks"],
        tape.intents.len()
    );
    play(&mut driver, "another");
    driver.press(none, Key::F11);
    driver.wait_until("the first goes to the trash", |_| {
        home.path().join("trash/meadow run 1.apsis").exists()
    });
}

#[test]
fn a_dropped_take_can_be_brought_back_and_so_can_the_one_that_replaced_it() {
    let home = tempdir().unwrap();
    let mut driver = Driver::opening(home.path(), &level(home.path(), "mine", "gravity = 10"));
    driver.press(Modifiers::NONE, Key::Space);
    driver.run_frames(50);
    driver.press(Modifiers::NONE, Key::P);
    let tape = driver.session().timeline().tape().clone();
    let world = driver.session().world().clone();
    driver.playback().seek(5);
    driver.press(Modifiers::NONE, Key::Space);
    driver.press(Modifiers::NONE, Key::P);
    let second = driver.session().timeline().tape().clone();
    driver.click("Bring it back");
    assert!(second != tape && *driver.session().timeline().tape() == tape);
    driver.playback().seek(world.tick);
    assert!(*driver.session().world() == world);
    driver.click("Bring back a dropped take");
    driver.harness.get_by_label_contains("From 0:00").click();
    driver.run_frames(2);
    assert!(*driver.session().timeline().tape() == second);
}

#[test]
fn picking_another_built_in_changes_the_preset_line_and_nothing_else() {
    use apsis::base::builtin::{PRESETS, part};
    let text = scenario_text(
        "[feel]\npreset = \"heavy\" # for now\n[[planet]]\npreset = \"marble\"\ncenter = [0, -40, 0]\n",
    );
    let mut level = crate::regressions::scenario(&text[scenario_text("").len()..]);
    level.feel = part("moon").unwrap();
    level.layout.planets[0].planet = part("meadow").unwrap();
    level.feel.gravity = 2.0;
    let saved = apsis_files::Preset::from(level)
        .patch_toml(&text, Path::new("level.toml"), &PRESETS)
        .unwrap();
    assert_eq!(
        saved,
        text.replace("heavy", "moon")
            .replace("marble", "meadow")
            .replace("now\n", "now\ngravity = 2.0\n")
    );
}

#[test]
fn settings_that_were_changed_elsewhere_outlast_a_save() {
    use apsis::storage::{Persistent, Settings};
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    write(
        home.path().join(Settings::FILE),
        "[options]\nsensitivity = 2.5",
    )
    .unwrap();
    driver.app().user.settings.options.invert_y = true;
    driver.click("No more hints");
    let saved = Settings::load(home.path()).0;
    assert!(saved.options.sensitivity == 2.5 && saved.options.invert_y && saved.hints_seen > 0);
}
