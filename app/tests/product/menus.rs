//! The game's menus and the Cast workspace, by mouse, keys and gamepad.

use crate::driver::{Driver, key};
use apsis::input::GamepadEvent;
use apsis::storage::{Persistent, Settings, Statistics};
use apsis_sim::{Cheats, Difficulty, EventKind, MoveKind, Objective, Outcome};
use egui::{Key, Modifiers};
use gilrs::{Axis, Button};
use std::path::Path;
use tempfile::tempdir;

impl Driver {
    pub fn press_keys(&mut self, keys: &[Key]) {
        for key in keys {
            self.press(Modifiers::NONE, *key);
        }
    }

    pub fn saw_event(&mut self, what: EventKind) -> bool {
        self.session()
            .world()
            .recent_events
            .iter()
            .any(|event| event.kind == what)
    }
}

#[test]
fn a_gamepad_goes_from_the_main_menu_into_a_game_and_back_to_untouched_work() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.slide("Gravity", 0.3, 0.6, 3);
    let work = driver.scenario().clone();
    driver.press(Modifiers::COMMAND, Key::M);
    assert!(driver.app().play.is_in_main_menu());
    driver.press_buttons(&[
        Button::South,
        Button::South,
        Button::DPadDown,
        Button::DPadRight,
        Button::DPadDown,
    ]);
    driver.press_keys(&[Key::Backspace; 5]);
    driver.send([egui::Event::Text("42".to_owned())]);
    driver.press_buttons(&[Button::DPadDown; 2]);
    driver.press_buttons(&[Button::South]);
    driver.wait_until("the first planet is ready", |driver| {
        driver.session().rules().is_generated()
    });
    let layout = driver.session().rules().layout.clone();
    assert_eq!(
        (layout.seed, layout.difficulty, layout.game.objective),
        (42, Difficulty::Hard, Objective::Expedition)
    );
    driver.wait_until("the crash can be skipped", |driver| {
        driver.playback().director.can_skip()
    });
    driver.press_buttons(&[Button::South]);

    let before = driver.session().world().player().pawn.body;
    for event in [
        GamepadEvent::Axis(Axis::LeftStickY, 1.0),
        GamepadEvent::Axis(Axis::RightStickX, 1.0),
    ] {
        driver.app().gamepad.queue(event);
    }
    driver.press_buttons(&[Button::South, Button::East, Button::RightTrigger2]);
    let after = driver.session().world().player().pawn.body;
    assert!(
        driver.saw_event(EventKind::Jumped)
            && driver.saw_event(EventKind::MoveStarted(MoveKind::Dash))
            && driver.saw_event(EventKind::Fired { weapon: 0 })
    );
    assert!(
        before.turn_toward(after.heading) > 0.2
            && (after.feet - before.feet).dot(before.heading) > 0.5
    );

    driver.press_buttons(&[Button::Start]);
    let tick = driver.session().timeline().tick();
    driver.press_buttons(&[Button::DPadUp, Button::DPadUp]);
    assert_eq!(driver.session().timeline().tick(), tick);
    driver.press_buttons(&[Button::South]);
    assert!(
        !driver.app().play.is_fullscreen()
            && *driver.scenario() == work
            && driver.document().next_undo() == Some("Gravity")
    );
}

#[test]
fn options_and_a_new_key_take_effect_and_are_remembered() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.press_keys(&[Key::F11, Key::Escape]);
    driver.click("Options");
    driver.click("Shake");
    driver.press_keys(&[Key::ArrowLeft; 11]);
    driver.click("Field of view");
    driver.press_keys(&[Key::ArrowRight]);
    driver.click("Controls");
    driver.click("Jump");
    driver.press_keys(&[Key::L]);
    driver.click("Left");
    driver.press_keys(&[Key::W, Key::Escape, Key::Escape, Key::Escape]);
    let saved = Settings::load(home.path()).0;
    assert_eq!(
        (
            saved.options.shake,
            saved.options.field_of_view,
            saved.bindings.movement_keys()
        ),
        (0.0, 72.0, "A W S D".to_owned())
    );
    drop(driver);

    let mut driver = Driver::start(home.path());
    driver.press_keys(&[Key::Space]);
    assert!(!driver.saw_event(EventKind::Jumped) && driver.session().camera.rig.fov == 72.0);
    driver.send([key(Key::L, true, Modifiers::NONE)]);
    driver.run_frames(2);
    assert!(driver.saw_event(EventKind::Jumped) && !driver.playback().is_watching());
}

#[test]
fn a_death_shows_its_screen_is_counted_and_can_be_retried() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    let mut scenario = crate::fights::field(&[("railgun", 8.0)]);
    scenario.layout.game.objective = Objective::Expedition;
    scenario.cast.characters[0].health = 1.0;
    driver.app().editor.options.cheats = Cheats {
        invulnerable: true,
        frozen: true,
    };
    driver.start_game("ambush", scenario);
    driver.wait_until("the run ends", |driver| driver.shows("Retry"));
    let statistics = Statistics::load(home.path()).0;
    let record = &statistics.scenarios["ambush, normal"];
    assert_eq!(
        (
            statistics.deaths["railgun"],
            record.runs,
            record.wins,
            statistics.history[0].seed
        ),
        (1, 1, 0, Some(0))
    );
    assert!(
        record
            .best_score
            .is_some_and(|score| (2980..3000).contains(&score))
    );
    driver.click("Retry");
    assert!(
        driver.session().world().progress.outcome == Outcome::Running
            && !driver.app().play.is_in_menu()
    );
}

#[test]
fn the_cast_is_edited_live_and_names_follow_a_rename() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.open("turf".as_ref());
    driver.click("Cast");
    assert!(driver.shows("252.0") && driver.shows("0.33 s"));
    driver.click("cast.weapon.0.damage");
    driver.enter("50");
    assert!(
        driver.shows("600.0")
            && driver.shows("0.08 s")
            && driver.session().rules().cast.weapons[0].damage == 50.0
    );
    driver.click("Characters");
    driver.click("Name");
    driver.enter("artist");
    let spawn_points = driver.scenario().layout.spawn_points.iter();
    let names: Vec<_> = spawn_points.map(|point| point.name.as_str()).collect();
    assert_eq!(names, ["sniper", "slosher", "sniper", "artist", "slosher"]);
    assert_eq!(driver.session().world().actors.len(), 6);
    driver.click("Add");
    assert_eq!(driver.scenario().cast.characters[3].name, "artist 2");

    driver.click("Invulnerable");
    assert_eq!(
        driver.session().world().cheats,
        Cheats {
            invulnerable: true,
            frozen: false
        }
    );
    driver.press_keys(&[Key::F11]);
    assert_eq!(driver.session().world().cheats, Cheats::default());
}

#[test]
fn any_planet_can_be_fought_over_and_an_expedition_takes_a_planet_and_a_stage() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.click("Planet");
    assert_eq!(
        driver.session().world().cheats,
        Cheats {
            invulnerable: true,
            frozen: true
        }
    );
    for (button, least) in [("Turf war here", 6), ("Fight here", 15)] {
        driver.click(button);
        driver.wait_until(button, |driver| {
            driver.session().world().actors.len() >= least
        });
        assert_eq!(
            driver.session().state().level.layout().planets[0].planet,
            apsis::base::builtin::part("meadow").unwrap()
        );
        driver.press_keys(&[Key::F11]);
    }
    driver.open("expedition".as_ref());
    driver.open("luna".as_ref());
    let luna = apsis::base::builtin::part("luna").unwrap();
    driver.wait_until("the planet is in", |driver| {
        driver
            .session()
            .state()
            .level
            .layout()
            .planets
            .first()
            .is_some_and(|placed| placed.planet == luna)
    });
    driver.click("Level");
    driver.wait_until("the hive is ready", |driver| {
        driver.session().rules().is_ready(4)
    });
    driver.run_frames(1);
    driver.click("5 hive");
    let state = driver.session().state();
    assert!(state.world.boss(&state.rules.cast).is_some() && state.world.progress.tuned);
}

#[test]
fn a_key_held_from_play_moves_no_menu_and_two_presses_in_one_frame_both_count() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    let key = |pressed: Key, down: bool| crate::driver::key(pressed, down, Modifiers::NONE);
    driver.press(Modifiers::NONE, Key::F11);
    driver.send([key(Key::W, true)]);
    driver.press(Modifiers::NONE, Key::Escape);
    driver.send([key(Key::W, true)]);
    driver.send([true, false, true, false].map(|down| key(Key::ArrowDown, down)));
    driver.press(Modifiers::NONE, Key::Enter);
    assert!(driver.shows("Reset them all"));
}

/// The Play page, with a hundred of the user's levels, of which the first is broken and the last has a long Greek name.
fn among_many_levels(home: &Path) -> Driver {
    let folder = home.join("presets/scenarios");
    std::fs::create_dir_all(&folder).unwrap();
    let level = crate::regressions::scenario_text("[[box]]\nsize = [9, 1, 9]");
    for name in (1..99)
        .map(|number| format!("level-{number}"))
        .chain(["σπηλιά ".repeat(12) + "2"])
    {
        std::fs::write(folder.join(name + ".toml"), &level).unwrap();
    }
    std::fs::write(folder.join("broken.toml"), "[[box").unwrap();
    let mut driver = Driver::start(home);
    driver.harness.state_mut().renders_scene = false;
    driver.press(Modifiers::COMMAND, Key::M);
    driver.click("Play");
    driver
}

#[test]
fn cards_are_chosen_by_keys_among_a_hundred_levels_and_a_broken_one_says_why() {
    let home = tempdir().unwrap();
    let mut driver = among_many_levels(home.path());
    assert!(driver.shows("Turf War") && !driver.shows("Level 98"));
    // The user's levels fill the last 25 rows.
    driver.press_keys(&[Key::End]);
    driver.press_keys(&[Key::PageUp; 12]);
    driver.press_keys(&[Key::Enter]);
    assert!(driver.shows("This scenario cannot be played") && driver.shows("broken.toml"));
    driver.press_keys(&[Key::Escape, Key::End]);
    driver.run_frames(6);
    assert!(driver.shows("Level 98") && !driver.shows("Level 10") && !driver.shows("Turf War"));
    driver.press_keys(&[Key::ArrowLeft, Key::Enter]);
    assert!(driver.app().game().name.starts_with("σπηλιά") && !driver.app().play.is_in_menu());
}

#[test]
fn the_wheel_scrolls_the_cards_and_only_a_game_with_a_seed_asks_for_one() {
    let home = tempdir().unwrap();
    let mut driver = among_many_levels(home.path());
    driver.click("Turf War");
    assert!(driver.shows("Difficulty") && driver.shows("Seed"));
    driver.click("Back");
    for _ in 0..20 {
        driver.send([egui::Event::MouseWheel {
            unit: egui::MouseWheelUnit::Point,
            delta: egui::vec2(0.0, -250.0),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Wheel,
            modifiers: Modifiers::NONE,
        }]);
        driver.run_frames(12);
        if driver.shows("Level 4") {
            break;
        }
    }
    driver.click("Level 2");
    assert!(driver.app().game().name == "level-2" && !driver.app().play.is_in_menu());
}

#[test]
fn a_pack_that_was_played_once_has_a_card() {
    let home = tempdir().unwrap();
    let exported = crate::executable::run(home.path(), "export stepping-stones -o gift.zip");
    assert!(exported.status.success());
    let mut driver = Driver::start(home.path());
    driver.harness.state_mut().renders_scene = false;
    driver.press(Modifiers::COMMAND, Key::M);
    driver.open(&home.path().join("gift.zip"));
    driver.press_keys(&[Key::Escape]);
    driver.click("Main menu");
    driver.click("Play");
    driver.press_buttons(&[Button::DPadUp, Button::DPadUp]);
    assert!(driver.shows("Gift"));
    driver.press_buttons(&[Button::South]);
    assert!(driver.app().game().name == "gift" && !driver.app().play.is_in_menu());
}

#[test]
fn a_lesson_and_a_pickup_prompt_show_and_leave_the_middle_of_the_view_to_the_player() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.harness.state_mut().renders_scene = false;
    let mut scenario: apsis_files::Scenario = apsis::base::builtin::part("tutorial").unwrap();
    scenario.layout.player.start = scenario.layout.pickups[0].position;
    driver.start_game("lesson", scenario);
    for wanted in ["Run with [W", "[F] Take it"] {
        driver.wait_until(wanted, |driver| driver.draws(wanted));
    }
    let middle = egui::Rect::from_x_y_ranges(390.0..=850.0, 130.0..=720.0);
    for (text, rect) in driver.drawn_texts() {
        assert!(!rect.intersects(middle), "{text} at {rect}");
    }
}
