use crate::rig::{Rig, key, pointer};
use apsis::editor::WORKSPACES;
use apsis::shell::Launch;
use apsis_files::{Preset, Scenario};
use egui::{Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use tempfile::tempdir;

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;

fn measured_height(rig: &Rig) -> String {
    rig.harness
        .get_by_label_contains("Measured Height")
        .value()
        .unwrap()
}

#[test]
fn drag_gravity_see_the_height_change_undo_save_and_load() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    let first = rig.scenario().clone();
    let height = measured_height(&rig);
    rig.slide("Gravity", 0.6, 0.4, 4);
    let tuned = rig.scenario().clone();
    assert!(tuned.feel.gravity < first.feel.gravity);
    assert_ne!(measured_height(&rig), height);
    assert_eq!(rig.session().state().rules.feel, tuned.feel);
    assert!(rig.shows("Reset Gravity") && rig.document().is_unsaved());

    rig.press(CTRL, Key::Z);
    assert_eq!((rig.scenario(), measured_height(&rig)), (&first, height));
    rig.press(CTRL | Modifiers::SHIFT, Key::Z);
    assert_eq!(rig.scenario(), &tuned);

    rig.click("Save as…");
    rig.enter("floaty");
    rig.press(CTRL, Key::S);
    rig.enter("my level");
    assert!(!rig.document().is_unsaved());
    drop(rig);

    let mut rig = Rig::start(home.path());
    assert_eq!(rig.scenario(), &tuned);
    rig.click("classic");
    assert!(measured_height(&rig).contains("2.43"));
    rig.click("floaty");
    assert_eq!(rig.scenario(), &tuned);
}

#[test]
fn a_number_that_is_typed_and_not_entered_is_used_by_fullscreen_and_everything_stays_on_return() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    rig.click("Keep jumping");
    rig.click("Gravity value");
    rig.type_text("12");
    rig.send([
        Event::Text(",5".to_owned()),
        key(Key::F11, true, NONE),
        key(Key::F11, false, NONE),
    ]);
    rig.frames(2);
    assert!(
        rig.app().play.is_fullscreen() && rig.app().play.mouse.captured && !rig.shows("Gravity")
    );
    assert!(rig.playback().auto_jump.is_none());
    assert_eq!(rig.session().state().rules.feel.gravity, 12.5);

    rig.press(NONE, Key::Escape);
    assert!(rig.shows("Back to the editor") && !rig.app().play.mouse.captured);
    let world = rig.session().world().clone();
    rig.press(NONE, Key::F11);
    rig.frames(5);

    assert!(
        rig.playback().is_paused()
            && rig.playback().auto_jump.is_some()
            && rig.document().is_unsaved()
    );
    assert_eq!(
        (&rig.session().world().clone(), rig.document().next_undo()),
        (&world, Some("Gravity"))
    );
    rig.press(NONE, Key::Space);
    assert!(!rig.playback().is_paused());
}

#[test]
fn keys_drive_the_player_during_a_drag_and_space_presses_no_button() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    let start = rig.scenario().layout.player.start;
    rig.send([key(Key::W, true, NONE)]);
    rig.slide("Decay", 0.7, 0.5, 15);
    assert!(
        rig.session()
            .world()
            .player()
            .pawn
            .body
            .feet
            .distance(start)
            > 2.0
    );

    rig.harness.get_by_label("classic").focus();
    rig.frames(2);
    let feel = rig.scenario().feel.clone();
    rig.press(NONE, Key::Space);
    assert!(!rig.session().world().player().pawn.body.is_grounded());
    assert_eq!(rig.scenario().feel, feel);
}

#[test]
fn showing_a_value_beyond_its_slider_or_finer_than_its_step_changes_nothing() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    let mut scenario = rig.scenario().clone();
    scenario.feel.gravity = 777.123_5;
    scenario.feel.jump.decay = 0.123_456_79;
    scenario.look.tone.exposure = -7.000_001;
    scenario.layout.planets[0].planet.shape.seed = u32::MAX;
    let path = home.path().join("odd.toml");
    Preset::from(scenario.clone())
        .save(&path, &apsis::base::builtin::PRESETS)
        .unwrap();
    rig.open(&path);
    rig.frames(1);
    rig.click("Gravity value");
    rig.press(NONE, Key::Enter);
    for workspace in WORKSPACES {
        rig.click(workspace.name);
    }
    assert_eq!(rig.scenario(), &scenario);
    assert!(!rig.document().is_unsaved());
}

#[test]
fn a_bad_file_is_named_and_a_failed_save_is_shown_and_neither_touches_the_work() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    rig.slide("Gravity", 0.6, 0.4, 2);
    let work = rig.scenario().clone();
    let bad = home.path().join("bad.toml");
    std::fs::write(&bad, "format = 1\nkind = \"feel\"\ngravty = 3").unwrap();
    rig.press(CTRL, Key::O);
    rig.enter(bad.to_str().unwrap());
    assert!(rig.shows("bad.toml:3: gravty: unknown key; did you mean `gravity`?"));
    rig.click("OK");

    std::fs::write(
        home.path().join("presets"),
        "a file where the folder should be",
    )
    .unwrap();
    rig.press(CTRL, Key::S);
    rig.enter("mine");
    assert!(rig.shows("could not be saved") && rig.document().is_unsaved());
    assert_eq!(rig.scenario(), &work);
}

#[test]
fn a_colour_edit_uploads_no_geometry_and_a_shape_edit_carries_the_platforms() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    rig.click("Planet");
    rig.until("the terrain is drawn", |rig| !rig.app().is_busy());
    rig.frames(2);
    let before = rig.scenario().clone();
    let uploads = rig.meshes_uploaded();
    let stops = |rig: &Rig| {
        rig.scenario().layout.planets[0]
            .planet
            .paintwork
            .stops
            .clone()
    };
    rig.click("Add a colour stop");
    rig.click("Colour hex");
    rig.enter("#f0f");
    let added = *stops(&rig).last().unwrap();
    let handle = rig.place(&format!("Colour stop {}", stops(&rig).len()));
    assert_eq!(added.color.0, [255, 0, 255]);
    rig.drag(handle, handle + vec2(120.0, 0.0), 3);
    assert!(stops(&rig).last().unwrap().at > added.at + 0.1);
    assert_eq!(rig.meshes_uploaded(), uploads);
    rig.click("Delete the stop");
    assert_eq!(rig.scenario(), &before);

    let altitudes = |rig: &mut Rig| {
        let level = rig.session().state().level.clone();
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
    let old = altitudes(&mut rig);
    rig.slide("Radius", 0.6, 0.8, 4);
    rig.until("the new terrain is drawn", |rig| {
        rig.meshes_uploaded() > uploads
    });
    assert!(
        altitudes(&mut rig)
            .iter()
            .zip(old)
            .all(|(new, old)| (new - old).abs() < 0.01)
    );
    assert!(rig.session().world().player().pawn.body.is_grounded());
}

#[test]
fn the_search_finds_a_parameter_of_another_workspace_and_edits_it() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    rig.press(CTRL, Key::F);
    rig.enter("sun elev");
    rig.slide("Sun elevation", 0.7, 0.99, 2);
    assert_eq!(rig.scenario().look.light.elevation, 90.0);
}

#[test]
fn switching_away_lets_go_of_the_keys_and_the_mouse() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    let at = rig.place("Viewport");
    let heading = rig.session().world().player().pawn.body.right();
    for _ in 0..20 {
        rig.send([
            Event::PointerMoved(at),
            pointer(at, PointerButton::Primary, true),
            pointer(at, PointerButton::Primary, false),
        ]);
        assert!(rig.app().play.mouse.captured);
        rig.send([
            key(Key::W, true, NONE),
            pointer(at, PointerButton::Primary, true),
        ]);
        rig.send([
            Event::WindowFocused(false),
            Event::MouseMoved(vec2(300.0, 0.0)),
        ]);
        assert!(!rig.app().play.mouse.captured);
        rig.send([
            Event::WindowFocused(true),
            pointer(at + vec2(50.0, 0.0), PointerButton::Primary, false),
            Event::MouseMoved(vec2(300.0, 0.0)),
        ]);
        let timeline = rig.session().timeline();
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
        let mut rig = Rig::with(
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
            rig.press(CTRL, key);
            assert!(
                rig.app().editor.tabs.active_info().name == workspace.name
                    && !rig.shows("graphics adapter")
            );
        }
    }
}

#[test]
fn a_paused_untouched_editor_asks_for_no_frames() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    let asks = |rig: &Rig| {
        rig.harness.output().viewport_output[&egui::ViewportId::ROOT]
            .repaint_delay
            .as_secs()
            < 60
    };
    assert!(asks(&rig));
    rig.press(NONE, Key::P);
    rig.until("it falls idle", |rig| !asks(rig));
}

#[test]
fn work_is_offered_back_after_a_crash_and_a_changed_file_is_reloaded_or_asked_about() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    rig.slide("Gravity", 0.6, 0.4, 2);
    rig.frames(50);
    let mut work: Scenario = rig.scenario().clone();
    drop(rig);
    let mut rig = Rig::start(home.path());
    rig.frames(2);
    rig.click("Recover");
    assert_eq!(rig.scenario(), &work);

    rig.press(CTRL, Key::S);
    rig.enter("mine");
    let path = rig.document().path.clone().unwrap();
    work.feel.gravity = 50.0;
    Preset::from(work.clone())
        .save(&path, &apsis::base::builtin::PRESETS)
        .unwrap();
    rig.until("the file is reloaded", |rig| {
        rig.scenario().feel.gravity == 50.0
    });
    rig.slide("Decay", 0.7, 0.5, 2);
    work.feel.gravity = 60.0;
    Preset::from(work)
        .save(&path, &apsis::base::builtin::PRESETS)
        .unwrap();
    rig.until("the editor asks", |rig| {
        rig.shows("changed by another program")
    });
    assert_eq!(rig.scenario().feel.gravity, 50.0);
}
