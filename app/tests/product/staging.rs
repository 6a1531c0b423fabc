//! The staged moments: their scripts, and how the window and the command line play them.

use crate::driver::{Driver, key};
use crate::executable::{error_of, json};
use crate::fights::field;
use crate::regressions::{scenario, scenario_text};
use apsis::base::builtin;
use apsis::input::Control;
use apsis::session::scene::GameCamera;
use apsis::shell::{Launch, StartScreen};
use apsis_files::Scenario;
use apsis_present::cutscene::{Cutscene, Moment, Viewer};
use apsis_present::planet_name;
use apsis_sim::{Change, Landmark, Objective, Outcome, Staging};
use egui::{Key, Modifiers};
use glam::vec3;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use tempfile::tempdir;

const FLOOR: &str = "[[box]]\ncenter = [0, -0.5, 0]\nsize = [200, 1, 200]\n";

/// Every moment, each of these seconds.
fn staging(length: f32) -> Staging {
    Staging {
        crash: length,
        flight: length,
        entrance: length,
        death: length,
        fleet: length,
        ..Staging::default()
    }
}

/// A flat expedition with a wreck, and a queen who is in sight from the start.
fn queens_field(length: f32) -> Scenario {
    let mut scenario = field(&[("queen", 12.0)]);
    scenario.layout.game.objective = Objective::Expedition;
    scenario.layout.staging = staging(length);
    scenario.layout.landmarks.push(Landmark {
        position: vec3(10.0, 0.0, -8.0),
        ..Landmark::default()
    });
    scenario
}

impl Driver {
    fn playing(home: &Path, scenario: Scenario) -> Self {
        let mut driver = Self::start(home);
        driver.harness.state_mut().renders_scene = false;
        driver.start_game("staged", scenario);
        driver.run_frames(2);
        driver
    }

    fn moment(&mut self) -> Option<Moment> {
        self.playback().director.moment()
    }

    fn wait_for(&mut self, moment: Moment) {
        self.wait_until(moment.name(), |driver| driver.moment() == Some(moment));
    }

    fn skip(&mut self) {
        self.wait_until("it can be skipped", |driver| {
            driver.playback().director.can_skip()
        });
        self.press(Modifiers::NONE, Key::Space);
    }

    fn hash_at(&mut self, tick: u32) -> u64 {
        self.wait_until("the tick comes", |driver| {
            driver.session().world().tick >= tick
        });
        let state = self.session().timeline().resimulate(tick, tick, |_, _| {});
        state.world.hash()
    }
}

#[test]
fn a_run_is_the_same_whether_its_cutscenes_are_watched_skipped_or_not_staged() {
    let home = tempdir().unwrap();
    let plain = Driver::playing(home.path(), queens_field(0.0)).hash_at(40);
    let mut watcher = Driver::playing(home.path(), queens_field(1.0));
    assert_eq!(
        (watcher.moment(), watcher.session().world().tick),
        (Some(Moment::Crash), 0)
    );
    watcher.wait_for(Moment::Entrance);
    assert_eq!(watcher.hash_at(40), plain);

    let mut skipper = Driver::playing(home.path(), queens_field(60.0));
    skipper.skip();
    skipper.wait_for(Moment::Entrance);
    skipper.skip();
    assert_eq!(skipper.hash_at(40), plain, "a skip's press must not jump");
}

#[test]
fn a_held_or_mashed_jump_does_not_skip_the_pause_menu_holds_it_and_a_restart_has_no_crash() {
    let home = tempdir().unwrap();
    let mut driver = Driver::playing(home.path(), queens_field(4.0));
    for _ in 0..8 {
        driver.press(Modifiers::NONE, Key::Space);
    }
    driver.send([key(Key::Space, true, Modifiers::NONE)]);
    driver.run_frames(50);
    assert_eq!(driver.moment(), Some(Moment::Crash));
    driver.press(Modifiers::NONE, Key::Escape);
    driver.run_frames(90);
    assert_eq!(driver.moment(), Some(Moment::Crash));
    driver.click("Restart");
    assert_eq!(driver.moment(), Some(Moment::Entrance));
}

#[test]
fn the_results_wait_for_the_death_and_the_fleet_which_stays_behind_them() {
    let home = tempdir().unwrap();
    let mut scenario = queens_field(2.5);
    scenario.layout.staging.crash = 0.0;
    scenario.layout.staging.entrance = 0.0;
    let cast = &mut scenario.cast;
    let queen = cast.character("queen").unwrap();
    cast.characters[queen].health = 0.1;
    let mut driver = Driver::playing(home.path(), scenario);
    driver.playback().controls.set(Control::Fire, true);
    driver.wait_for(Moment::Death);
    let tick = driver.session().world().tick;
    driver.wait_for(Moment::Fleet);
    driver.run_frames(60);
    assert!(driver.session().world().tick == tick && !driver.shows("Retry"));
    driver.wait_until("the results come", |driver| driver.shows("Retry"));
    assert_eq!(driver.moment(), Some(Moment::Fleet));
    driver.click("Retry");
    assert_eq!(driver.moment(), None);
}

#[test]
fn the_level_workspace_previews_a_moment_and_a_scrub_or_an_edit_ends_it() {
    let home = tempdir().unwrap();
    let path = home.path().join("wreck.toml");
    let text = format!("staging.crash = 30\n{FLOOR}[[landmark]]\nposition = [10, 0, -8]");
    std::fs::write(&path, scenario_text(&text)).unwrap();
    let mut driver = Driver::opening(home.path(), &path);
    driver.harness.state_mut().renders_scene = false;
    assert_eq!(driver.moment(), None, "the editor has no opening");
    driver.press(Modifiers::COMMAND, Key::Num2);
    driver.click("Staging");
    driver.run_frames(10);
    let endings: [fn(&mut Driver); 2] = [
        |driver| driver.playback().seek(3),
        |driver| {
            driver
                .document()
                .edit("Crash", |it| it.layout.staging.crash = 20.0);
        },
    ];
    for end in endings {
        driver.click("Preview the crash");
        assert_eq!(driver.moment(), Some(Moment::Crash));
        end(&mut driver);
        driver.run_frames(2);
        assert_eq!(driver.moment(), None);
    }
}

/// A corridor 2 m wide and 3.5 m high, with the goal 4 m along it.
fn corridor(view: &str) -> String {
    let mut text = format!("player.view = '{view}'\ngoal.center = [0, 1.2, -4]\n{FLOOR}");
    for (center, size) in [("-1.5, 2", "1, 4"), ("1.5, 2", "1, 4"), ("0, 4", "4, 1")] {
        text += &format!("[[box]]\ncenter = [{center}, 0]\nsize = [{size}, 100]\n");
    }
    text
}

#[test]
fn a_finish_frames_the_hero_from_inside_the_walls_and_a_restart_ends_it_at_once() {
    let home = tempdir().unwrap();
    for view in ["first", "third"] {
        let mut driver = Driver::playing(home.path(), scenario(&corridor(view)));
        driver.send([key(Key::W, true, Modifiers::NONE)]);
        driver.wait_for(Moment::Finish);
        for _ in 0..50 {
            driver.run_frames(1);
            let eye = driver.session().staged().unwrap().camera.eye;
            assert!(
                eye.x.abs() < 1.0 && (0.0..3.5).contains(&eye.y),
                "{view}: {eye}"
            );
        }
        let frame = driver.session().staged().unwrap();
        let feet = frame.state.world.player().pawn.body.feet;
        assert!(feet.distance(vec3(0.0, 0.0, -4.0)) < 0.1, "{feet}");
        for height in [0.0, 3.0] {
            let place = frame.camera.project(feet.with_y(height), 1.0).unwrap();
            assert!((place - 0.5).abs().max_element() < 0.5, "{view}: {place}");
        }
        driver.playback().apply(Change::Restart);
        driver.run_frames(1);
        assert!(driver.session().staged().is_none());
    }
}

#[test]
fn a_designer_gets_the_finish_only_by_stopping_and_only_until_they_play_on() {
    let home = tempdir().unwrap();
    let path = home.path().join("corridor.toml");
    std::fs::write(&path, scenario_text(&corridor("third"))).unwrap();
    let mut driver = Driver::opening(home.path(), &path);
    driver.harness.state_mut().renders_scene = false;
    driver.press(Modifiers::COMMAND, Key::Num2);
    driver.send([key(Key::W, true, Modifiers::NONE)]);
    driver.wait_until("it is won", |driver| {
        driver.session().world().progress.outcome == Outcome::Won
    });
    driver.run_frames(10);
    assert_eq!(driver.moment(), None);
    driver.send([key(Key::W, false, Modifiers::NONE)]);
    driver.wait_for(Moment::Finish);
    driver.send([key(Key::W, true, Modifiers::NONE)]);
    driver.run_frames(1);
    assert_eq!(driver.moment(), None);
}

/// Checks a cutscene at every twentieth of a second.
fn check_script(scenario: &Scenario, cutscene: &Cutscene, what: &str) {
    let game_camera = GameCamera::new(scenario, 1.78).on_tick(cutscene.state());
    let viewer = Viewer {
        first_camera: game_camera,
        game_camera,
        shake: 1.0,
        flashes: 1.0,
    };
    let recipes = builtin::recipes().unwrap();
    let cues = cutscene.cues(0.0, cutscene.length());
    assert!(
        !cues.is_empty()
            && cues
                .iter()
                .all(|cue| recipes.sounds.contains_key(cue.sound))
    );
    for step in 0..=(cutscene.length() * 20.0) as u16 {
        let seconds = f32::from(step) / 20.0;
        let frame = cutscene.frame(seconds, viewer);
        let feet = frame.state.world.player().pawn.body.feet;
        assert!(frame.camera.rotation.is_normalized(), "{what} at {seconds}");
        for planet in frame.state.level.planets() {
            let [eye, hero] = [frame.camera.eye, feet].map(|point| planet.altitude(point));
            assert!(
                eye > 0.0 && hero > -1.0,
                "{what} at {seconds}: {eye}, {hero}"
            );
        }
        assert!(
            cutscene
                .music(seconds)
                .is_none_or(|piece| recipes.music.contains_key(piece))
        );
    }
    if cutscene.moment() != Moment::Fleet {
        let nearly_over = cutscene.frame(cutscene.length() - 0.001, viewer);
        assert!(
            nearly_over.camera.eye.distance(game_camera.eye) < 0.01,
            "{what}"
        );
        assert!(
            nearly_over.camera.forward().distance(game_camera.forward()) < 0.01,
            "{what}"
        );
    }
}

#[test]
fn every_script_stays_out_of_the_ground_and_ends_in_the_games_camera_on_any_planets() {
    let planet = |theme: &str, radius: u32| {
        format!(
            "[[planet]]\npreset = 'meadow'\ntheme = '{theme}'\nkeep = true\nradius = {radius}\nresolution = 32\n"
        )
    };
    let systems = [
        (
            planet("green", 6) + &planet("red", 150) + &planet("hive", 9),
            [true, true],
        ),
        (planet("hive", 40), [false, true]),
        (planet("green", 30) + &planet("blue", 30), [true, false]),
    ];
    for (system, (planets, [has_flight, has_boss])) in systems.into_iter().enumerate() {
        let head =
            "cast.preset = 'scouts'\nplayer.character = 'scout'\ngame.objective = 'expedition'\n";
        let mut scenario = scenario(&format!("{head}{planets}"));
        scenario.layout.staging = staging(6.0);
        let rules = Arc::new(scenario.rules(Default::default()));
        let moments = [
            (Moment::Crash, 0, true),
            (Moment::Flight, 1, has_flight),
            (Moment::Flight, 2, has_flight),
            (Moment::Entrance, 0, has_boss),
            (Moment::Fleet, 0, true),
        ];
        for (moment, stage, can_happen) in moments {
            let what = format!("the {} of system {system}", moment.name());
            let cutscene = Cutscene::rehearse(moment, &rules, stage);
            assert_eq!(cutscene.is_some(), can_happen, "{what}");
            if let Some(cutscene) = cutscene {
                check_script(&scenario, &cutscene, &what);
            }
        }
        scenario.layout.staging.fleet = 0.0;
        let rules = Arc::new(scenario.rules(Default::default()));
        if has_boss {
            let death = Cutscene::rehearse(Moment::Death, &rules, 0).unwrap();
            check_script(&scenario, &death, "the death");
        }
    }
}

#[test]
fn a_planet_has_its_own_name_or_one_that_no_other_of_its_system_has() {
    let mut layout = scenario(&"[[planet]]\n".repeat(32)).layout;
    let names: BTreeSet<_> = (0..32).map(|index| planet_name(&layout, index)).collect();
    assert_eq!(names.len(), 32);
    layout.planets[3].name = "Home".into();
    assert_eq!(planet_name(&layout, 3), "Home");
}

#[test]
fn render_draws_a_strip_of_a_moment_and_says_when_there_is_none() {
    let folder = tempdir().unwrap();
    let strip = "render skyway --moment finish --at 0,0.5,1,2 --size 64x36 -o strip.png";
    let result = json(folder.path(), strip);
    assert_eq!([&result["width"], &result["height"]], [192, 72]);
    let error = error_of(
        folder.path(),
        "render skyway --moment fleet --at 1 -o no.png",
    );
    assert!(error.contains("staging.fleet"), "{error}");
}

#[test]
fn the_autopilot_plays_a_game_in_the_window_and_leaves_no_record() {
    let home = tempdir().unwrap();
    let launch = Launch {
        home: home.path().to_owned(),
        screen: StartScreen::Game {
            name: "short".to_owned(),
            scenario: Box::new(scenario(&format!("{FLOOR}[goal]\ncenter = [4, 1, -4]\n"))),
        },
        autopilot: true,
        ..Launch::default()
    };
    let mut driver = Driver::with(launch, egui::vec2(1280.0, 720.0), 1.0);
    driver.harness.state_mut().renders_scene = false;
    driver.wait_until("the goal", |driver| {
        driver.session().world().progress.outcome == Outcome::Won
    });
    driver.run_frames(5);
    assert_eq!(driver.best_time(), None);
}
