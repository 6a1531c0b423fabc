//! A best time follows exactly what affects the run.

use crate::driver::{Driver, key};
use crate::regressions::{FLOOR, scenario_text};
use crate::release_0_1::fixture;
use apsis::base::builtin;
use apsis::storage::{Persistent, Statistics};
use apsis_sim::{Change, Outcome};
use egui::{Key, Modifiers};
use tempfile::tempdir;

pub fn run_to_the_goal(driver: &mut Driver) -> u32 {
    driver.playback().apply(Change::Restart);
    driver.send([key(Key::W, true, Modifiers::NONE)]);
    driver.wait_until("the goal is reached", |driver| {
        driver.session().world().progress.outcome == Outcome::Won
    });
    driver.send([key(Key::W, false, Modifiers::NONE)]);
    driver.session().world().progress.clock
}

#[test]
fn slow_motion_sets_none_and_one_lasts_through_a_move_but_not_a_change_of_shape() {
    let home = tempdir().unwrap();
    let first = home.path().join("first");
    let second = home.path().join("second");
    let level = format!(
        "{FLOOR}[goal]\ncenter = [0, 1, -2.5]\n[[model]]\npath = \"rock.obj\"\nposition = [9, 0, 0]"
    );
    std::fs::create_dir(&first).unwrap();
    std::fs::write(first.join("course.toml"), scenario_text(&level)).unwrap();
    std::fs::write(first.join("rock.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3").unwrap();
    let mut driver = Driver::opening(home.path(), &first.join("course.toml"));
    driver.playback().speed = 0.25;
    run_to_the_goal(&mut driver);
    assert_eq!(driver.best_time(), None);
    driver.playback().speed = 1.0;
    let time = run_to_the_goal(&mut driver);
    assert_eq!(driver.best_time(), Some(time));

    std::fs::rename(&first, &second).unwrap();
    let best_on_opening = || {
        let mut driver = Driver::opening(home.path(), &second.join("course.toml"));
        driver.wait_until("the model has loaded", |driver| !driver.app().is_busy());
        driver.best_time()
    };
    drop(driver);
    std::fs::remove_dir_all(home.path().join("recovery")).ok();
    assert_eq!(best_on_opening(), Some(time));
    std::fs::write(
        second.join("rock.obj"),
        "v 0 0 0\nv 5 0 0\nv 0 1 1\nf 1 2 3",
    )
    .unwrap();
    assert_eq!(best_on_opening(), None);
}

#[test]
fn those_of_release_0_1_stay_with_their_levels() {
    let home = tempdir().unwrap();
    std::fs::copy(
        fixture("home/statistics.toml"),
        home.path().join(Statistics::FILE),
    )
    .unwrap();
    let mut driver = Driver::start(home.path());
    let stored = std::fs::read_to_string(fixture("every-object.toml")).unwrap();
    let mut own: apsis_files::Scenario = apsis_files::Preset::parse(&stored, "", &builtin::PRESETS)
        .unwrap()
        .into_inner("")
        .unwrap();
    let mut best_on = |scenario| {
        driver.start_game("course", scenario);
        driver.run_frames(1);
        driver.wait_until("it has loaded", |driver| !driver.app().is_busy());
        driver.best_time()
    };
    for (name, time) in [
        ("playground", 862),
        ("skyway", 4256),
        ("stepping-stones", 2261),
        ("playground", 862),
    ] {
        let mut scenario: apsis_files::Scenario = builtin::part(name).unwrap();
        // Its time was set with this feel and no solid scenery, and does not count as it ships.
        if name == "playground" {
            assert_eq!(best_on(scenario.clone()), None);
            scenario.feel = builtin::part("space-jump").unwrap();
            assert_eq!(best_on(scenario.clone()), None);
            for placed in scenario.layout.planets.iter_mut() {
                for layer in &mut placed.planet.scenery {
                    layer.solid = false;
                }
            }
        }
        assert_eq!(best_on(scenario), Some(time), "{name}");
    }
    assert_eq!(best_on(own.clone()), Some(131));
    // The id that it was first kept under cannot tell one kind of enemy from another.
    let other = own
        .cast
        .characters
        .iter()
        .rfind(|character| character.name != own.layout.spawn_points[0].name)
        .unwrap();
    own.layout.spawn_points[0].name = other.name.clone();
    assert_eq!(best_on(own), None);
}
