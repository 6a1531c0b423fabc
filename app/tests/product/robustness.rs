//! A lost device, two editors at once, and files from the first release.

use crate::driver::Driver;
use apsis::base::builtin::PRESETS;
use apsis::storage::{Persistent, RunRecord, Settings, Statistics};
use apsis_files::{LoadHooks, Preset, Recording};
use std::path::Path;
use tempfile::tempdir;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/app/tests/fixtures");

#[test]
fn a_lost_device_leaves_the_last_edit_and_a_report() {
    let home = tempdir().unwrap();
    let stopped = std::panic::catch_unwind(|| {
        let mut driver = Driver::start(home.path());
        driver
            .document()
            .edit("Gravity", |scenario| scenario.feel.gravity = 77.0);
        driver.app().viewport.gpu().device.destroy();
        driver.app().viewport.gpu().wait().ok();
        driver.run_frames(3);
    });
    assert!(
        stopped.is_err()
            && std::fs::read_to_string(home.path().join("crash-report.txt"))
                .unwrap()
                .contains("graphics device was lost")
    );
    let mut driver = Driver::start(home.path());
    driver.click("Recover");
    assert_eq!(driver.scenario().feel.gravity, 77.0);
}

#[test]
fn two_editors_keep_their_own_recovery_and_share_the_statistics() {
    let home = tempdir().unwrap();
    let editors = [51.0, 52.0].map(|gravity| {
        let mut driver = Driver::start(home.path());
        assert!(!driver.shows("Recover unsaved work"));
        driver
            .document()
            .edit("Gravity", |scenario| scenario.feel.gravity = gravity);
        driver.run_frames(2);
        driver
    });
    drop(editors);
    let recovering = [52.0, 51.0].map(|gravity| (gravity, Driver::start(home.path())));
    for (gravity, mut driver) in recovering {
        driver.click("Recover");
        assert_eq!(driver.scenario().feel.gravity, gravity);
    }

    let play = || {
        for _ in 0..20 {
            _ = Statistics::default()
                .add_run(
                    home.path(),
                    RunRecord {
                        kills: 1,
                        ..RunRecord::default()
                    },
                    None,
                )
                .unwrap();
        }
    };
    std::thread::scope(|scope| drop([scope.spawn(play), scope.spawn(play)]));
    assert_eq!(Statistics::load(home.path()).0.kills, 40);
    std::fs::write(home.path().join("statistics.toml"), "kills = [").unwrap();
    assert!(Driver::start(home.path()).shows("set aside"));
    assert_eq!(
        std::fs::read_to_string(home.path().join("statistics.damaged-1.toml")).unwrap(),
        "kills = ["
    );
}

#[test]
fn hints_show_until_they_are_dismissed() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.run_frames(2);
    driver.click("Next");
    assert!(driver.shows("Missed a jump?"));
    driver.click("No more hints");
    assert!(!Driver::start(home.path()).shows("No more hints"));
}

/// Every value of `stored` is in `read`, which a later release may have added keys to.
#[track_caller]
pub fn assert_whole(stored: &toml::Value, read: &toml::Value, key: &str) {
    match (stored, read) {
        (toml::Value::Table(stored), _) => {
            for (key, value) in stored {
                assert_whole(
                    value,
                    read.get(key).unwrap_or_else(|| panic!("{key} is lost")),
                    key,
                );
            }
        }
        (toml::Value::Array(stored), toml::Value::Array(read)) if stored.len() == read.len() => {
            for (stored, read) in stored.iter().zip(read) {
                assert_whole(stored, read, key);
            }
        }
        _ => assert_eq!(stored, read, "{key}"),
    }
}

/// These files are as the first release wrote them. They are never written again.
#[test]
fn a_stored_file_of_each_kind_opens_whole() {
    let home = tempdir().unwrap();
    let table = |text: &str| toml::Value::Table(text.parse().unwrap());
    let text = |folder: &Path, name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    for name in [
        "feel.toml",
        "planet.toml",
        "look.toml",
        "cast.toml",
        "scenario.toml",
    ] {
        let stored = text(FIXTURES.as_ref(), name);
        assert_whole(
            &table(&stored),
            &table(
                &Preset::parse(&stored, name, &Default::default())
                    .unwrap()
                    .to_toml(),
            ),
            name,
        );
    }
    fn copy<T: Persistent>(home: &Path) -> &'static str {
        std::fs::copy(Path::new(FIXTURES).join(T::FILE), home.join(T::FILE)).unwrap();
        T::load(home).0.save(home).unwrap();
        T::FILE
    }
    for name in [
        copy::<Settings>(home.path()),
        copy::<Statistics>(home.path()),
    ] {
        assert_whole(
            &table(&text(FIXTURES.as_ref(), name)),
            &table(&text(home.path(), name)),
            name,
        );
    }
    let recording = Recording::load(
        &Path::new(FIXTURES).join("recording.apsis"),
        &PRESETS,
        LoadHooks {
            tweak: &|_| Ok(()),
            load_collision_mesh: &mut |_| None,
        },
    )
    .unwrap();
    recording.save(&home.path().join("again.apsis")).unwrap();
    let [stored, again] = [
        text(FIXTURES.as_ref(), "recording.apsis"),
        text(home.path(), "again.apsis"),
    ]
    .map(|text| table(&text));
    assert!(
        recording.path.len() == 90
            && recording.tape.changes.len() == 6
            && stored["ticks"] == again["ticks"]
    );
    assert_whole(&stored["change"], &again["change"], "change");
    assert_whole(
        &table(stored["scenario"].as_str().unwrap()),
        &table(again["scenario"].as_str().unwrap()),
        "scenario",
    );
}
