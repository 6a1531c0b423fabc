//! The panels: rows, undo, shortcuts, presets and files that change on disk.

use crate::driver::{Driver, key, pointer};
use apsis::editor::WORKSPACES;
use apsis::shell::Launch;
use apsis_files::{Preset, Scenario};
use egui::{Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use tempfile::tempdir;

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;

fn measured_height(driver: &Driver) -> String {
    driver
        .harness
        .get_by_label_contains("Measured Height")
        .value()
        .unwrap()
}

#[test]
fn drag_gravity_see_the_height_change_undo_save_and_load() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    let first = driver.scenario().clone();
    let height = measured_height(&driver);
    driver.slide("Gravity", 0.6, 0.4, 4);
    let tuned = driver.scenario().clone();
    assert!(tuned.feel.gravity < first.feel.gravity);
    assert_ne!(measured_height(&driver), height);
    assert_eq!(driver.session().state().rules.feel, tuned.feel);
    assert!(driver.shows("Reset Gravity") && driver.document().is_unsaved());

    driver.press(CTRL, Key::Z);
    assert_eq!(
        (driver.scenario(), measured_height(&driver)),
        (&first, height)
    );
    driver.press(CTRL | Modifiers::SHIFT, Key::Z);
    assert_eq!(driver.scenario(), &tuned);

    driver.click("Save as…");
    driver.enter("floaty");
    driver.press(CTRL, Key::S);
    driver.enter("my level");
    assert!(!driver.document().is_unsaved());
    drop(driver);

    let mut driver = Driver::start(home.path());
    assert_eq!(driver.scenario(), &tuned);
    driver.click("classic");
    assert!(measured_height(&driver).contains("2.43"));
    driver.click("floaty");
    assert_eq!(driver.scenario(), &tuned);
}

#[test]
fn a_number_that_is_typed_and_not_entered_is_used_by_fullscreen_and_everything_stays_on_return() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.click("Keep jumping");
    driver.click("Gravity value");
    driver.type_text("12");
    driver.send([
        Event::Text(",5".to_owned()),
        key(Key::F11, true, NONE),
        key(Key::F11, false, NONE),
    ]);
    driver.run_frames(2);
    assert!(
        driver.app().play.is_fullscreen()
            && driver.app().play.mouse.captured
            && !driver.shows("Gravity")
    );
    assert!(driver.playback().auto_jump.is_none());
    assert_eq!(driver.session().state().rules.feel.gravity, 12.5);

    driver.press(NONE, Key::Escape);
    assert!(driver.shows("Back to the editor") && !driver.app().play.mouse.captured);
    let world = driver.session().world().clone();
    driver.press(NONE, Key::F11);
    driver.run_frames(5);

    assert!(
        driver.playback().is_paused()
            && driver.playback().auto_jump.is_some()
            && driver.document().is_unsaved()
    );
    assert_eq!(
        (
            &driver.session().world().clone(),
            driver.document().next_undo()
        ),
        (&world, Some("Gravity"))
    );
    driver.press(NONE, Key::Space);
    assert!(!driver.playback().is_paused());
}

#[test]
fn keys_drive_the_player_during_a_drag_and_space_presses_no_button() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    let start = driver.scenario().layout.player.start;
    driver.send([key(Key::W, true, NONE)]);
    driver.slide("Decay", 0.7, 0.5, 15);
    assert!(
        driver
            .session()
            .world()
            .player()
            .pawn
            .body
            .feet
            .distance(start)
            > 2.0
    );

    driver.harness.get_by_label("classic").focus();
    driver.run_frames(2);
    let feel = driver.scenario().feel.clone();
    driver.press(NONE, Key::Space);
    assert!(!driver.session().world().player().pawn.body.is_grounded());
    assert_eq!(driver.scenario().feel, feel);
}

#[test]
fn showing_a_value_beyond_its_slider_or_finer_than_its_step_changes_nothing() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    let mut scenario = driver.scenario().clone();
    scenario.feel.gravity = 777.123_5;
    scenario.feel.jump.decay = 0.123_456_79;
    scenario.look.tone.exposure = -7.000_001;
    scenario.layout.planets[0].planet.shape.seed = u32::MAX;
    let path = home.path().join("odd.toml");
    Preset::from(scenario.clone())
        .save(&path, &apsis::base::builtin::PRESETS)
        .unwrap();
    driver.open(&path);
    driver.run_frames(1);
    driver.click("Gravity value");
    driver.press(NONE, Key::Enter);
    for workspace in WORKSPACES {
        driver.click(workspace.name);
    }
    assert_eq!(driver.scenario(), &scenario);
    assert!(!driver.document().is_unsaved());
}

#[test]
fn a_bad_file_is_named_and_a_failed_save_is_shown_and_neither_touches_the_work() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.slide("Gravity", 0.6, 0.4, 2);
    let work = driver.scenario().clone();
    let bad = home.path().join("bad.toml");
    std::fs::write(&bad, "format = 1\nkind = \"feel\"\ngravty = 3").unwrap();
    driver.press(CTRL, Key::O);
    driver.enter(bad.to_str().unwrap());
    assert!(driver.shows("bad.toml:3: gravty: unknown key; did you mean `gravity`?"));
    driver.click("OK");

    std::fs::write(
        home.path().join("presets"),
        "a file where the folder should be",
    )
    .unwrap();
    driver.press(CTRL, Key::S);
    driver.enter("mine");
    assert!(driver.shows("could not be saved") && driver.document().is_unsaved());
    assert_eq!(driver.scenario(), &work);
}

#[test]
fn a_colour_edit_uploads_no_geometry_and_a_shape_edit_carries_the_platforms() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.click("Planet");
    driver.wait_until("the terrain is drawn", |driver| !driver.app().is_busy());
    driver.run_frames(2);
    let before = driver.scenario().clone();
    let uploads = driver.meshes_uploaded();
    let stops = |driver: &Driver| {
        driver.scenario().layout.planets[0]
            .planet
            .colors
            .stops
            .clone()
    };
    driver.click("Add a colour stop");
    driver.click("Colour hex");
    driver.enter("#f0f");
    let added = *stops(&driver).last().unwrap();
    let handle = driver.center_of(&format!("Colour stop {}", stops(&driver).len()));
    assert_eq!(added.color.0, [255, 0, 255]);
    driver.drag(handle, handle + vec2(120.0, 0.0), 3);
    assert!(stops(&driver).last().unwrap().at > added.at + 0.1);
    assert_eq!(driver.meshes_uploaded(), uploads);
    driver.click("Delete the stop");
    assert_eq!(driver.scenario(), &before);

    let altitudes = |driver: &mut Driver| {
        let level = driver.session().state().level.clone();
        let points = level
            .layout()
            .blocks
            .iter()
            .map(|block| block.center)
            .chain([level.layout().player.start]);
        points
            .map(|point| level.planets()[0].altitude(point))
            .collect::<Vec<_>>()
    };
    let old = altitudes(&mut driver);
    driver.slide("Radius", 0.6, 0.8, 4);
    driver.wait_until("the new terrain is drawn", |driver| {
        driver.meshes_uploaded() > uploads
    });
    assert!(
        altitudes(&mut driver)
            .iter()
            .zip(old)
            .all(|(new, old)| (new - old).abs() < 0.01)
    );
    assert!(driver.session().world().player().pawn.body.is_grounded());
}

#[test]
fn the_search_finds_a_parameter_of_another_workspace_and_edits_it() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.press(CTRL, Key::F);
    driver.enter("sun elev");
    driver.slide("Sun elevation", 0.7, 0.99, 2);
    assert_eq!(driver.scenario().look.light.elevation, 90.0);
}

#[test]
fn switching_away_lets_go_of_the_keys_and_the_mouse() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    let at = driver.center_of("Viewport");
    let heading = driver.session().world().player().pawn.body.right();
    for _ in 0..20 {
        driver.send([
            Event::PointerMoved(at),
            pointer(at, PointerButton::Primary, true),
            pointer(at, PointerButton::Primary, false),
        ]);
        assert!(driver.app().play.mouse.captured);
        driver.send([
            key(Key::W, true, NONE),
            pointer(at, PointerButton::Primary, true),
        ]);
        driver.send([
            Event::WindowFocused(false),
            Event::MouseMoved(vec2(300.0, 0.0)),
        ]);
        assert!(!driver.app().play.mouse.captured);
        driver.send([
            Event::WindowFocused(true),
            pointer(at + vec2(50.0, 0.0), PointerButton::Primary, false),
            Event::MouseMoved(vec2(300.0, 0.0)),
        ]);
        let timeline = driver.session().timeline();
        assert_eq!(timeline.tape().intents.last(), Some(&Default::default()));
        assert!(timeline.world().player().pawn.body.right().dot(heading) > 0.9999);
    }
}

#[test]
fn every_workspace_draws_in_a_window_of_any_size() {
    let home = tempdir().unwrap();
    for (size, scale) in [
        (vec2(1277.0, 721.0), 1.25),
        (vec2(1.0, 1.0), 1.0),
        (vec2(420.0, 260.0), 2.0),
    ] {
        let mut driver = Driver::with(
            Launch {
                home: home.path().to_owned(),
                ..Launch::default()
            },
            size,
            scale,
        );
        let keys = [
            Key::Num1,
            Key::Num2,
            Key::Num3,
            Key::Num4,
            Key::Num5,
            Key::Num6,
        ];
        for (workspace, key) in WORKSPACES.iter().zip(keys) {
            driver.press(CTRL, key);
            assert!(
                driver.app().editor.tabs.active_info().name == workspace.name
                    && !driver.shows("graphics adapter")
            );
        }
    }
}

#[test]
fn a_paused_untouched_editor_asks_for_no_frames() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    let asks = |driver: &Driver| driver.repaint_delay().as_secs() < 60;
    assert!(asks(&driver));
    driver.press(NONE, Key::P);
    driver.wait_until("it falls idle", |driver| !asks(driver));
}

#[test]
fn work_is_offered_back_after_a_crash_and_a_changed_file_is_reloaded_or_asked_about() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.slide("Gravity", 0.6, 0.4, 2);
    driver.run_frames(50);
    let mut work: Scenario = driver.scenario().clone();
    drop(driver);
    let mut driver = Driver::start(home.path());
    driver.run_frames(2);
    driver.click("Recover");
    assert_eq!(driver.scenario(), &work);

    driver.press(CTRL, Key::S);
    driver.enter("mine");
    let path = driver.document().path.clone().unwrap();
    work.feel.gravity = 50.0;
    Preset::from(work.clone())
        .save(&path, &apsis::base::builtin::PRESETS)
        .unwrap();
    driver.wait_until("the file is reloaded", |driver| {
        driver.scenario().feel.gravity == 50.0
    });
    driver.slide("Decay", 0.7, 0.5, 2);
    work.feel.gravity = 60.0;
    Preset::from(work)
        .save(&path, &apsis::base::builtin::PRESETS)
        .unwrap();
    driver.wait_until("the editor asks", |driver| {
        driver.shows("changed by another program")
    });
    assert_eq!(driver.scenario().feel.gravity, 50.0);
}
