//! Holds the app and the engine to their layers, and every crate to having no import circles.
//!
//! It reads the source with `syn` and links none of the product, so it builds in a moment.

mod imports;
mod manifests;
mod rules;

use imports::CrateImports;
use manifests::forbidden_dependencies;
use rules::{Layer, import_circles, layer_violations};
use std::path::{Path, PathBuf};

/// Each folder of `app/src`, with those that it may import.
const APP_LAYERS: &[Layer] = &[
    Layer::new("base", &[]),
    Layer::new("ui", &["base"]),
    Layer::new("input", &["base"]),
    Layer::new("storage", &["base", "input"]),
    Layer::new("document", &["base"]),
    Layer::new("session", &["base", "input", "storage"]),
    Layer::new("game", &["base", "ui", "input", "storage", "session"]),
    Layer::new(
        "editor",
        &["base", "ui", "input", "storage", "document", "session"],
    ),
    Layer::new(
        "shell",
        &[
            "base", "ui", "input", "storage", "document", "session", "game", "editor",
        ],
    ),
    Layer::new("cli", &["base", "storage", "session", "shell"]),
];

/// No folder in this one may import another in it.
const WORKSPACES: &str = "editor/workspaces";

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The folder of every crate in a folder, at any depth.
fn crate_folders(folder: &Path) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.join("Cargo.toml").is_file() {
            folders.extend(crate_folders(&path));
            folders.push(path);
        }
    }
    folders
}

fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn no_import_in_the_app_points_upward_or_to_another_workspace() {
    let app = CrateImports::read(&repository().join("app/src/lib.rs"));
    assert!(app.imports.len() > 200, "the app's imports were not found");
    assert_none(&layer_violations(&app, APP_LAYERS, WORKSPACES));
}

#[test]
fn no_crate_has_an_import_circle() {
    let mut roots: Vec<PathBuf> = crate_folders(&repository().join("engine"))
        .iter()
        .map(|folder| folder.join("src/lib.rs"))
        .filter(|root| root.is_file())
        .collect();
    assert!(roots.len() >= 9, "the engine's crates were not found");
    roots.push(repository().join("app/src/lib.rs"));
    let mut faults = Vec::new();
    for root in roots {
        for circle in import_circles(&CrateImports::read(&root)) {
            faults.push(format!("{}: {circle}", root.parent().unwrap().display()));
        }
    }
    assert_none(&faults);
}

#[test]
fn each_engine_crate_depends_only_on_what_it_may_use() {
    let folders = crate_folders(&repository().join("engine"));
    assert!(folders.len() >= 16, "the engine's crates were not found");
    let mut faults = Vec::new();
    for folder in folders {
        let manifest = std::fs::read_to_string(folder.join("Cargo.toml")).unwrap();
        faults.extend(forbidden_dependencies(&manifest));
    }
    assert_none(&faults);
}

#[test]
fn a_forbidden_dependency_is_found() {
    for (name, dependency) in [
        ("movement", "apsis-level"),
        ("render", "apsis-sim"),
        ("sim", "apsis-scene"),
        ("sim", "apsis"),
        ("files", "wgpu"),
        ("bench", "wgpu"),
        ("render", "egui-wgpu"),
        ("present", "eframe"),
    ] {
        for entry in [
            format!("[dependencies]\n{dependency}.workspace = true"),
            format!("[dependencies]\nrenamed.package = '{dependency}'"),
            format!("[target.'cfg(unix)'.dependencies]\n{dependency} = '1'"),
        ] {
            assert_eq!(
                forbidden_dependencies(&format!("package.name = 'apsis-{name}'\n{entry}")),
                [format!("apsis-{name} may not depend on {dependency}")],
                "{entry}"
            );
        }
    }
    assert_eq!(
        forbidden_dependencies("package.name = 'apsis-new'"),
        ["apsis-new is in no layer"]
    );
}

/// A crate that keeps every rule.
const SOUND_CRATE: &[(&str, &str)] = &[
    ("lib.rs", "mod base; mod editor; pub use editor::Editor;"),
    ("base/mod.rs", "mod job; mod clock; pub use job::Job;"),
    ("base/job.rs", "pub struct Job;"),
    ("base/clock.rs", "use super::Job; pub fn now() {}"),
    ("editor/mod.rs", "mod workspaces; pub struct Editor;"),
    (
        "editor/workspaces/mod.rs",
        "mod jump; mod look; const ALL: [u8; 2] = [jump::ID, look::ID];",
    ),
    (
        "editor/workspaces/jump/mod.rs",
        "use crate::base::Job; pub const ID: u8 = 0;",
    ),
    ("editor/workspaces/look.rs", "pub const ID: u8 = 1;"),
];

/// What is wrong with the sound crate once some code is added to one of its files.
fn faults_after_adding(file: &str, code: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in SOUND_CRATE {
        let path = folder.path().join(name);
        let added = if *name == file { code } else { "" };
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, format!("{text}\n{added}")).unwrap();
    }
    let made_up = CrateImports::read(&folder.path().join("lib.rs"));
    let mut faults = layer_violations(&made_up, APP_LAYERS, WORKSPACES);
    faults.extend(import_circles(&made_up));
    faults
}

#[test]
fn a_sound_crate_has_no_faults() {
    assert_none(&faults_after_adding("lib.rs", ""));
}

#[test]
fn an_upward_import_is_found_however_it_is_written() {
    for code in [
        "use crate::editor::Editor;",
        "use crate::{base, editor::{self, Editor as Renamed}};",
        "use crate::editor::*;",
        "pub use crate::editor::Editor;",
        "use super::super::editor::Editor;",
        "use crate::Editor;",
        "fn make() { let _ = crate::editor::Editor; }",
        "fn make() { use crate::editor::Editor; }",
        "fn make() { let _ = vec![(1, crate::editor::Editor)]; }",
        "mod inner { struct Holder(crate::editor::Editor); }",
    ] {
        let faults = faults_after_adding("base/job.rs", code);
        assert_eq!(
            faults,
            ["base/job.rs imports editor/mod.rs, but base may not use editor"],
            "{code}"
        );
    }
}

#[test]
fn one_workspace_importing_another_is_found() {
    assert_eq!(
        faults_after_adding("editor/workspaces/look.rs", "use super::jump::ID as JUMP;"),
        ["editor/workspaces/look.rs imports another workspace: editor/workspaces/jump/mod.rs"]
    );
}

#[test]
fn a_circle_is_found_through_a_re_export() {
    assert_eq!(
        faults_after_adding("base/job.rs", "fn start() { super::clock::now(); }"),
        ["base/clock.rs -> base/job.rs -> base/clock.rs"]
    );
}

#[test]
fn a_circle_between_a_parent_and_its_child_is_found() {
    assert_eq!(
        faults_after_adding("editor/workspaces/look.rs", "use super::ALL;"),
        ["editor/workspaces/look.rs -> editor/workspaces/mod.rs -> editor/workspaces/look.rs"]
    );
}
