//! Results that release 0.1 gave, and that every later one must give too. The files in
//! `fixtures/release-0.1` were written by that release, and are never written again.

use crate::executable::json;
use crate::robustness::assert_whole;
use apsis::storage::{Persistent, Settings, Statistics};
use apsis_files::Preset;
use std::path::{Path, PathBuf};
use tempfile::tempdir;

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("app/tests/fixtures/release-0.1")
        .join(name)
}

#[test]
fn its_recordings_keep_to_their_paths() {
    let files: Vec<_> = std::fs::read_dir(fixture("recordings"))
        .unwrap()
        .map(|file| file.unwrap().file_name())
        .collect();
    assert_eq!(files.len(), 13);
    for file in files {
        let result = json(
            &fixture("recordings"),
            &format!("replay {}", file.display()),
        );
        assert!(
            result["departs_at"].is_null() && result["ticks"].as_u64() > Some(300),
            "{file:?}: {result}"
        );
    }
}

#[test]
fn a_recording_that_meets_a_mended_fault_opens_and_says_where_it_departs() {
    let result = json(&fixture(""), "replay lift.apsis");
    assert!(
        result["departs_at"]
            .as_u64()
            .is_some_and(|tick| (90..110).contains(&tick)),
        "{result}"
    );
    // It stopped dead at a kerb that it met at the very end of a tick.
    assert_eq!(json(&fixture(""), "replay kerb.apsis")["departs_at"], 22);
    let home = tempdir().unwrap();
    let mut driver = crate::driver::Driver::opening(home.path(), &fixture("lift.apsis"));
    driver.wait_until("its path is shown", |driver| {
        driver.shows("The recorded path is drawn")
    });
}

#[test]
fn its_scenario_with_every_kind_of_object_and_its_data_folder_open_whole() {
    let table = |text: &str| toml::Value::Table(text.parse().unwrap());
    let stored = std::fs::read_to_string(fixture("every-object.toml")).unwrap();
    let read = Preset::parse(&stored, "every-object.toml", &Default::default()).unwrap();
    assert_whole(
        &table(&stored),
        &table(&read.to_toml()),
        "every-object.toml",
    );

    let home = tempdir().unwrap();
    Settings::load(&fixture("home"))
        .0
        .save(home.path())
        .unwrap();
    Statistics::load(&fixture("home"))
        .0
        .save(home.path())
        .unwrap();
    for name in [Settings::FILE, Statistics::FILE] {
        let [stored, again] = [&fixture("home"), home.path()]
            .map(|folder| std::fs::read_to_string(folder.join(name)));
        assert_whole(&table(&stored.unwrap()), &table(&again.unwrap()), name);
    }
}
