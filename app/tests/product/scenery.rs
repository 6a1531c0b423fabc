//! Models that are scattered as scenery, on the command line and in the editor.

use crate::driver::Driver;
use crate::executable::{json, run};
use crate::regressions::scenario_text;
use std::fs::write;
use tempfile::tempdir;

/// The one piece stands a few steps in front of the start.
const LEVEL: &str = "player.start = [0, 20, 0]\n[[planet]]\n\
    scenery = [{ kind = 'model', path = 'wall.obj', size = 1.5, density = 0, solid = true }]\n\
    stroke = [{ brush = 'plant', strength = 0, points = [[70, 180]] }]";
/// Two wide walls that cross.
const WALL: &str = "v -2 0 0\nv 2 0 0\nv 2 1 0\nv -2 1 0\nv 0 0 -2\nv 0 0 2\nv 0 1 2\nv 0 1 -2\n\
    f 1 2 3 4\nf 5 6 7 8\n";

#[test]
fn a_command_fails_without_the_model_and_a_recording_replays_with_it() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    write(folder.join("level.toml"), scenario_text(LEVEL)).unwrap();
    let error_of = |words: &str| {
        let output = run(folder, words);
        assert!(!output.status.success(), "{words}");
        String::from_utf8_lossy(&output.stderr).into_owned()
    };
    for words in ["check level.toml", "simulate level.toml"] {
        assert!(error_of(words).contains("wall.obj: there is no such file"));
    }
    write(folder.join("wall.obj"), "v 0 0 0").unwrap();
    assert!(error_of("simulate level.toml").contains("wall.obj"));

    write(folder.join("wall.obj"), WALL).unwrap();
    json(
        folder,
        "simulate level.toml --ticks 180 --hold forward@0..180 --record run.apsis",
    );
    assert!(json(folder, "replay run.apsis")["departs_at"].is_null());
    let unsolid = json(
        folder,
        "replay run.apsis --set planet.0.scenery.0.solid=false",
    );
    assert!(unsolid["departs_at"].is_u64());
}

#[test]
fn the_editor_warns_of_a_missing_model_and_loads_it_when_it_comes() {
    let home = tempdir().unwrap();
    let folder = tempdir().unwrap();
    let path = folder.path().join("level.toml");
    write(&path, scenario_text(LEVEL)).unwrap();
    let mut driver = Driver::opening(home.path(), &path);
    driver.wait_until("the warning", |driver| driver.shows("wall.obj"));
    write(folder.path().join("wall.obj"), WALL).unwrap();
    driver.wait_until("the model", |driver| {
        driver.session().rules().meshes.len() == 1
    });
    assert!(!driver.document().is_unsaved());
}
