//! `--feel`, which gives a scenario another feel.

use crate::executable::{json, run, trace};
use std::path::Path;
use tempfile::{TempDir, tempdir};

const FLAT: &str = "format = 1\nkind = \"scenario\"\n[feel.run]\nspeed = 3\n[goal]\ncenter = [0, 1, -25]\n\
    [[box]]\ncenter = [0, -0.5, -5]\nsize = [20, 1, 20]\n[[box]]\ncenter = [0, -0.5, -31]\nsize = [20, 1, 20]\n";
const FAST: &str = "format = 1\nkind = \"feel\"\n[run]\nspeed = 12\n";

fn folder() -> TempDir {
    let folder = tempdir().unwrap();
    let own = folder.path().join("home/presets/feels");
    std::fs::create_dir_all(&own).unwrap();
    std::fs::write(own.join("mine.toml"), FAST).unwrap();
    std::fs::write(folder.path().join("fast.toml"), FAST).unwrap();
    std::fs::write(folder.path().join("flat.toml"), FLAT).unwrap();
    folder
}

/// The speed forward at the end of a command's trace.
fn speed(folder: &Path, words: &str) -> f64 {
    json(folder, &format!("{words} --trace path.csv"));
    let rows = trace(&folder.join("path.csv"));
    (-rows.last().unwrap()[6] * 100.0).round() / 100.0
}

#[test]
fn it_takes_a_path_or_a_name_and_comes_before_set() {
    let folder = folder();
    let speed_with = |words: &str| {
        let words = format!("simulate flat.toml --hold forward@0..30 --ticks 30 {words}");
        speed(folder.path(), words.trim())
    };
    assert_eq!(speed_with("--record run.apsis"), 3.0);
    assert_eq!(speed_with("--feel fast.toml"), 12.0);
    assert_eq!(speed_with("--feel mine"), 12.0);
    assert_eq!(speed_with("--feel classic"), 2.1);
    assert_eq!(speed_with("--set feel.run.speed=5 --feel mine"), 5.0);
    assert_eq!(speed(folder.path(), "replay run.apsis --feel mine"), 12.0);
    assert_eq!(json(folder.path(), "reach flat.toml")["finishable"], false);
    assert_eq!(
        json(folder.path(), "reach flat.toml --feel mine")["finishable"],
        true
    );
    assert_eq!(
        json(folder.path(), "check flat.toml --feel mine")[0]["ok"],
        true
    );
}

#[test]
fn render_shows_the_camera_of_the_feel_that_it_is_given() {
    let folder = folder();
    let first = "format = 1\nkind = \"feel\"\n[camera]\nview = \"first\"\n";
    std::fs::write(folder.path().join("first.toml"), first).unwrap();
    let picture = |words: &str| {
        json(
            folder.path(),
            &format!("render flat.toml -o view.png --size 64x36 {words}"),
        );
        std::fs::read(folder.path().join("view.png")).unwrap()
    };
    let by_feel = picture("--feel first.toml");
    assert!(by_feel == picture("--set player.view=first") && by_feel != picture("--feel mine"));
}

#[test]
fn it_says_when_the_feel_is_none_or_there_is_no_scenario() {
    let folder = folder();
    for (words, cause) in [
        (
            "simulate --feel meadow",
            "this is a planet, and a feel is needed",
        ),
        ("reach --feel clasic", "did you mean `classic`"),
        ("simulate --feel ship.glb", "ship.glb: is a model"),
        ("render meadow -o a.png --feel mine", "meadow is a planet"),
        ("check classic --feel mine", "classic is a feel"),
        ("check ship.glb --feel mine", "ship.glb is a model"),
        ("planet --random --feel mine", "makes a planet"),
        ("play --feel mine", "none is given"),
        ("meadow --feel mine", "meadow is a planet"),
    ] {
        let output = run(folder.path(), words);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{words}");
        assert!(
            message.starts_with("--feel") && message.contains(cause),
            "{words}: {message}"
        );
    }
}
