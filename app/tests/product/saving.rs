//! Saving from the editor, which loses nothing without a question.

use crate::results::{FLOOR, scenario_text};
use crate::rig::Rig;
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

impl Rig {
    pub fn on(home: &Path, path: &Path) -> Self {
        let mut rig = Self::start(home);
        rig.open(path);
        rig.frames(12);
        rig
    }

    pub fn save(&mut self) {
        self.press(Modifiers::COMMAND, Key::S);
    }
}

#[test]
fn saving_changes_only_what_was_edited() {
    let home = tempdir().unwrap();
    let path = level(home.path(), "mine", "preset = \"classic\" # for now");
    let before = read_to_string(&path).unwrap();
    let mut rig = Rig::on(home.path(), &path);
    rig.save();
    assert_eq!(read_to_string(&path).unwrap(), before);
    rig.fill("Gravity value", "33");
    rig.save();
    assert_eq!(
        read_to_string(&path).unwrap(),
        before.replace("now\n", "now\ngravity = 33.0\n")
    );
    assert!(trashed(home.path()).is_empty() && !rig.document().is_unsaved());
}

fn assert_asks_and_trashes(rig: &mut Rig, home: &Path, path: &Path) {
    let outside = read_to_string(path).unwrap();
    assert!(rig.shows("has changed on disk") && !outside.contains("gravity = 33.0"));
    rig.click("Replace it");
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
    let mut rig = Rig::on(home.path(), &path);
    rig.fill("Gravity value", "33");

    level(home.path(), "mine", "gravty = 11");
    rig.until("the typo is seen", |rig| rig.shows("gravty"));
    rig.save();
    assert_asks_and_trashes(&mut rig, home.path(), &path);
    rig.until("the warning goes", |rig| !rig.shows("gravty"));

    level(home.path(), "mine", "gravity = 12");
    rig.save();
    assert_asks_and_trashes(&mut rig, home.path(), &path);

    // While another question is up.
    rig.slide("Decay", 0.7, 0.5, 2);
    rig.press(Modifiers::COMMAND, Key::N);
    level(home.path(), "mine", "gravity = 13");
    rig.click("Save");
    assert_asks_and_trashes(&mut rig, home.path(), &path);
    assert_eq!(rig.document().name, "untitled");
}

#[cfg(unix)]
#[test]
fn a_change_to_a_linked_file_is_seen_and_a_save_keeps_the_link() {
    let home = tempdir().unwrap();
    let desk = tempdir().unwrap();
    let path = level(desk.path(), "far", "gravity = 10");
    let link = home.path().join("link.toml");
    std::os::unix::fs::symlink(&path, &link).unwrap();
    let mut rig = Rig::on(home.path(), &link);
    rig.fill("Gravity value", "33");
    level(desk.path(), "far", "gravity = 11");
    rig.until("the change is seen", |rig| {
        rig.shows("changed by another program")
    });
    rig.click("Keep my edits");
    rig.save();
    assert_asks_and_trashes(&mut rig, home.path(), &path);
    assert!(link.is_symlink());
}

#[test]
fn a_recovery_copy_is_tried_until_it_is_written_and_remembers_what_the_file_was() {
    let home = tempdir().unwrap();
    let path = level(home.path(), "mine", "gravity = 10");
    let folder = home.path().join("recovery");
    write(&folder, "a file where the folder should be").unwrap();
    let mut rig = Rig::on(home.path(), &path);
    rig.fill("Gravity value", "33");
    rig.until("the failure is told", |rig| rig.shows("cannot be kept"));
    std::fs::remove_file(&folder).unwrap();
    rig.until("the copy is written", |_| {
        std::fs::read_dir(&folder).is_ok_and(|files| files.count() >= 3)
    });
    drop(rig);

    level(home.path(), "mine", "gravity = 11");
    let mut rig = Rig::start(home.path());
    rig.frames(2);
    rig.click("Recover");
    rig.save();
    assert_asks_and_trashes(&mut rig, home.path(), &path);
}

#[test]
fn the_feel_goes_along_only_when_asked_and_replaces_another_only_after_a_question() {
    let home = tempdir().unwrap();
    let first = level(home.path(), "first", "gravity = 10");
    let second = level(home.path(), "second", "gravity = 50");
    let mut rig = Rig::on(home.path(), &first);
    let pick = |rig: &mut Rig, name: &str| {
        rig.click("Scenario");
        rig.click(name);
    };
    rig.fill("Gravity value", "33");
    pick(&mut rig, "second");
    rig.click("Save");
    assert!(
        read_to_string(&first).unwrap().contains("gravity = 33.0")
            && rig.scenario().feel.gravity == 50.0
    );

    pick(&mut rig, "first");
    rig.fill("Gravity value", "44");
    pick(&mut rig, "second");
    rig.click("Take the feel along");
    let own = read_to_string(&second).unwrap();
    rig.save();
    assert!(rig.shows("Replace the feel of “second”") && read_to_string(&second).unwrap() == own);
    rig.click("Replace its feel");
    assert!(
        read_to_string(&second).unwrap().contains("gravity = 44.0")
            && trashed(home.path()) == [own]
    );
    pick(&mut rig, "first");
    assert_eq!(rig.scenario().feel.gravity, 33.0);
}

#[test]
fn a_pin_keeps_its_name_and_origin() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    rig.click("classic");
    rig.click("Gravity value");
    rig.type_text("33");
    rig.click("Pin A");
    rig.click("heavy");
    for (name, changed) in [("classic", true), ("heavy", false), ("classic", true)] {
        rig.press(Modifiers::NONE, Key::B);
        assert_eq!(
            (
                rig.document()
                    .preset_name(PresetSlot::Feel)
                    .map(str::to_owned)
                    .as_deref(),
                rig.document().differs_from_preset(PresetSlot::Feel)
            ),
            (Some(name), changed)
        );
    }
    assert_eq!(rig.scenario().feel.gravity, 33.0);
}

#[test]
fn a_name_with_a_dot_gets_its_ending_and_the_final_name_is_checked() {
    let home = tempdir().unwrap();
    let path = level(home.path(), "jump v1.2", "gravity = 10");
    let before = read_to_string(&path).unwrap();
    let mut rig = Rig::start(home.path());
    rig.save();
    rig.click("Another folder…");
    rig.enter(path.with_extension("").to_str().unwrap());
    assert!(rig.shows("already a “jump v1.2.toml”") && read_to_string(&path).unwrap() == before);
    rig.click("Replace");
    assert!(rig.document().path == Some(path) && trashed(home.path()) == [before]);
}

#[test]
fn a_run_begun_from_the_menu_waits_and_can_be_resumed_or_saved() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    let none = Modifiers::NONE;
    let play = |rig: &mut Rig, name: &str| {
        rig.start_game(name, crate::results::scenario(FLOOR));
        rig.press(none, Key::Space);
    };
    play(&mut rig, "meadow run");
    rig.save();
    rig.press(none, Key::B);
    assert!(rig.app().play.is_fullscreen() && rig.app().game().name == "meadow run");
    rig.press(none, Key::Escape);
    let tape = rig.session().timeline().tape().clone();
    rig.press(none, Key::F11);
    rig.click("Resume");
    assert!(rig.app().play.is_fullscreen() && *rig.session().timeline().tape() == tape);
    rig.click("Main menu");
    rig.click("Continue");
    assert!(*rig.session().timeline().tape() == tape);

    rig.press(none, Key::F11);
    rig.click("Save a recording…");
    rig.enter(home.path().join("kept").to_str().unwrap());
    rig.until("it is saved", |_| home.path().join("kept.apsis").exists());
    assert_eq!(
        crate::command_line::json(home.path(), "replay kept.apsis")["ticks"],
        tape.intents.len()
    );
    play(&mut rig, "another");
    rig.press(none, Key::F11);
    rig.until("the first goes to the trash", |_| {
        home.path().join("trash/meadow run 1.apsis").exists()
    });
}

#[test]
fn a_dropped_take_can_be_brought_back_and_so_can_the_one_that_replaced_it() {
    let home = tempdir().unwrap();
    let mut rig = Rig::on(home.path(), &level(home.path(), "mine", "gravity = 10"));
    rig.press(Modifiers::NONE, Key::Space);
    rig.frames(50);
    rig.press(Modifiers::NONE, Key::P);
    let tape = rig.session().timeline().tape().clone();
    let world = rig.session().world().clone();
    rig.playback().seek(5);
    rig.press(Modifiers::NONE, Key::Space);
    rig.press(Modifiers::NONE, Key::P);
    let second = rig.session().timeline().tape().clone();
    rig.click("Bring it back");
    assert!(second != tape && *rig.session().timeline().tape() == tape);
    rig.playback().seek(world.tick);
    assert!(*rig.session().world() == world);
    rig.click("Bring back a dropped take");
    rig.harness.get_by_label_contains("From 0:00").click();
    rig.frames(2);
    assert!(*rig.session().timeline().tape() == second);
}

#[test]
fn picking_another_built_in_changes_the_preset_line_and_nothing_else() {
    use apsis::base::builtin::{PRESETS, part};
    let text = scenario_text(
        "[feel]\npreset = \"heavy\" # for now\n[[planet]]\npreset = \"marble\"\ncenter = [0, -40, 0]\n",
    );
    let mut level = crate::results::scenario(&text[scenario_text("").len()..]);
    level.feel = part("moon").unwrap();
    level.layout.planets[0].planet = part("meadow").unwrap();
    level.feel.gravity = 2.0;
    let saved = apsis_files::Preset::from(level)
        .text_over(&text, Path::new("level.toml"), &PRESETS)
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
    let mut rig = Rig::start(home.path());
    write(
        home.path().join(Settings::FILE),
        "[options]\nsensitivity = 2.5",
    )
    .unwrap();
    rig.app().user.settings.options.invert_y = true;
    rig.click("No more hints");
    let saved = Settings::load(home.path()).0;
    assert!(saved.options.sensitivity == 2.5 && saved.options.invert_y && saved.hints_seen > 0);
}
