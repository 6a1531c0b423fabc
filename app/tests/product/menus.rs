//! The game's menus and the Cast workspace, by mouse, keys and gamepad.

use crate::rig::{Rig, key};
use apsis::input::GamepadEvent;
use apsis::storage::{Persistent, Settings, Statistics};
use apsis_sim::{Cheats, Difficulty, EventKind, MoveKind, Objective, Outcome};
use egui::{Key, Modifiers};
use gilrs::{Axis, Button};
use tempfile::tempdir;

impl Rig {
    fn keys(&mut self, keys: &[Key]) {
        for key in keys {
            self.press(Modifiers::NONE, *key);
        }
    }

    fn pad(&mut self, buttons: &[Button]) {
        for button in buttons {
            for pressed in [true, false] {
                self.app()
                    .gamepad
                    .queue(GamepadEvent::Button(*button, pressed));
            }
            self.frames(2);
        }
    }

    fn did(&mut self, what: EventKind) -> bool {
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
    let mut rig = Rig::start(home.path());
    rig.slide("Gravity", 0.3, 0.6, 3);
    let work = rig.scenario().clone();
    rig.press(Modifiers::COMMAND, Key::M);
    assert!(rig.app().play.is_in_main_menu());
    rig.pad(&[
        Button::South,
        Button::DPadDown,
        Button::DPadDown,
        Button::DPadRight,
        Button::DPadDown,
    ]);
    rig.keys(&[Key::Backspace; 5]);
    rig.send([egui::Event::Text("42".to_owned())]);
    rig.pad(&[Button::DPadDown, Button::DPadDown, Button::South]);
    rig.until("the first planet is ready", |rig| {
        rig.session().rules().is_generated()
    });
    let layout = rig.session().rules().layout.clone();
    assert_eq!(
        (layout.seed, layout.difficulty, layout.game.objective),
        (42, Difficulty::Hard, Objective::Expedition)
    );

    let before = rig.session().world().player().pawn.body;
    for event in [
        GamepadEvent::Axis(Axis::LeftStickY, 1.0),
        GamepadEvent::Axis(Axis::RightStickX, 1.0),
    ] {
        rig.app().gamepad.queue(event);
    }
    rig.pad(&[Button::South, Button::East, Button::RightTrigger2]);
    let after = rig.session().world().player().pawn.body;
    assert!(
        rig.did(EventKind::Jumped)
            && rig.did(EventKind::MoveStarted(MoveKind::Dash))
            && rig.did(EventKind::Fired { weapon: 0 })
    );
    assert!(
        before.turn_toward(after.heading) > 0.2
            && (after.feet - before.feet).dot(before.heading) > 0.5
    );

    rig.pad(&[Button::Start]);
    let tick = rig.session().timeline().tick();
    rig.pad(&[Button::DPadUp, Button::DPadUp]);
    assert_eq!(rig.session().timeline().tick(), tick);
    rig.pad(&[Button::South]);
    assert!(
        !rig.app().play.is_fullscreen()
            && *rig.scenario() == work
            && rig.document().next_undo() == Some("Gravity")
    );
}

#[test]
fn options_and_a_new_key_take_effect_and_are_remembered() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    rig.keys(&[Key::F11, Key::Escape]);
    rig.click("Options");
    rig.click("Shake");
    rig.keys(&[Key::ArrowLeft; 11]);
    rig.click("Field of view");
    rig.keys(&[Key::ArrowRight]);
    rig.click("Controls");
    rig.click("Jump");
    rig.keys(&[Key::L]);
    rig.click("Left");
    rig.keys(&[Key::W, Key::Escape, Key::Escape, Key::Escape]);
    let saved = Settings::load(home.path()).0;
    assert_eq!(
        (
            saved.options.shake,
            saved.options.field_of_view,
            saved.bindings.movement_keys()
        ),
        (0.0, 72.0, "A W S D".to_owned())
    );
    drop(rig);

    let mut rig = Rig::start(home.path());
    rig.keys(&[Key::Space]);
    assert!(!rig.did(EventKind::Jumped) && rig.session().camera.rig.fov == 72.0);
    rig.send([key(Key::L, true, Modifiers::NONE)]);
    rig.frames(2);
    assert!(rig.did(EventKind::Jumped) && !rig.playback().is_watching());
}

#[test]
fn a_death_shows_its_screen_is_counted_and_can_be_retried() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    let mut scenario = crate::fights::field(&[("railgun", 8.0)]);
    scenario.layout.game.objective = Objective::Expedition;
    scenario.cast.characters[0].health = 1.0;
    rig.app().editor.options.cheats = Cheats {
        invulnerable: true,
        frozen: true,
    };
    rig.start_game("ambush", scenario);
    rig.until("the run ends", |rig| rig.shows("Retry"));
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
    rig.click("Retry");
    assert!(
        rig.session().world().progress.outcome == Outcome::Running && !rig.app().play.is_in_menu()
    );
}

#[test]
fn the_cast_is_edited_live_and_names_follow_a_rename() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    rig.open("turf".as_ref());
    rig.click("Cast");
    assert!(rig.shows("252.0") && rig.shows("0.33 s"));
    rig.click("cast.weapon.0.damage");
    rig.enter("50");
    assert!(
        rig.shows("600.0")
            && rig.shows("0.08 s")
            && rig.session().rules().cast.weapons[0].damage == 50.0
    );
    rig.click("Characters");
    rig.click("Name");
    rig.enter("artist");
    assert!(
        rig.scenario()
            .layout
            .spawn_points
            .iter()
            .all(|post| post.name == "artist")
            && rig.session().world().actors.len() == 6
    );
    rig.click("Add");
    assert_eq!(rig.scenario().cast.characters[2].name, "artist 2");

    rig.click("Invulnerable");
    assert_eq!(
        rig.session().world().cheats,
        Cheats {
            invulnerable: true,
            frozen: false
        }
    );
    rig.keys(&[Key::F11]);
    assert_eq!(rig.session().world().cheats, Cheats::default());
}

#[test]
fn any_planet_can_be_fought_over_and_an_expedition_takes_a_planet_and_a_stage() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    rig.click("Planet");
    assert_eq!(
        rig.session().world().cheats,
        Cheats {
            invulnerable: true,
            frozen: true
        }
    );
    for (button, least) in [("Turf war here", 6), ("Fight here", 15)] {
        rig.click(button);
        rig.until(button, |rig| rig.session().world().actors.len() >= least);
        assert_eq!(
            rig.session().state().level.layout().planets[0].planet,
            apsis::base::builtin::part("meadow").unwrap()
        );
        rig.keys(&[Key::F11]);
    }
    rig.open("expedition".as_ref());
    rig.open("luna".as_ref());
    let luna = apsis::base::builtin::part("luna").unwrap();
    rig.until("the planet is in", |rig| {
        rig.session()
            .state()
            .level
            .layout()
            .planets
            .first()
            .is_some_and(|placed| placed.planet == luna)
    });
    rig.click("Level");
    rig.until("the hive is ready", |rig| rig.session().rules().is_ready(4));
    rig.frames(1);
    rig.click("5 hive");
    let state = rig.session().state();
    assert!(state.world.boss(&state.rules.cast).is_some() && state.world.progress.tuned);
}

#[test]
fn a_key_held_from_play_moves_no_menu_and_two_presses_in_one_frame_both_count() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    let key = |pressed: Key, down: bool| crate::rig::key(pressed, down, Modifiers::NONE);
    rig.press(Modifiers::NONE, Key::F11);
    rig.send([key(Key::W, true)]);
    rig.press(Modifiers::NONE, Key::Escape);
    rig.send([key(Key::W, true)]);
    rig.send([true, false, true, false].map(|down| key(Key::ArrowDown, down)));
    rig.press(Modifiers::NONE, Key::Enter);
    assert!(rig.shows("Reset them all"));
}
