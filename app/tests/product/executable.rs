//! Runs the real executable, with a data folder of its own and no display.

use serde_json::Value;
use std::path::Path;
use std::process::{Command, Output};

pub fn apsis(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_apsis"));
    command
        .current_dir(folder)
        .env("APSIS_HOME", folder.join("home"))
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
}

pub fn run(folder: &Path, words: &str) -> Output {
    apsis(folder).args(words.split(' ')).output().unwrap()
}

pub fn json(folder: &Path, words: &str) -> Value {
    let output = run(folder, &format!("{words} --json"));
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

/// What a command says when it fails.
pub fn error_of(folder: &Path, words: &str) -> String {
    let output = run(folder, words);
    assert_eq!(output.status.code(), Some(1), "{words}");
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// The rows of a trace, without its header.
pub fn trace(path: &Path) -> Vec<Vec<f64>> {
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.starts_with("tick,x,y,z,vx,vy,vz,grounded"));
    text.lines()
        .skip(1)
        .map(|row| row.split(',').map(|cell| cell.parse().unwrap()).collect())
        .collect()
}
