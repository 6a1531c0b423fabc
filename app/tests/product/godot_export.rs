//! Exporting a Godot project, and exporting again. `make interop` plays one in Godot.

use crate::driver::Driver;
use crate::executable::{error_of, json};
use crate::regressions::{FLOOR, scenario_text};
use apsis::base::builtin;
use apsis_planet::Planet;
use egui::{Key, Modifiers};
use serde_json::json;
use std::fs::{create_dir, read_to_string, remove_file, write};
use std::path::Path;
use tempfile::tempdir;

const EXPORT: &str = "export level.toml --godot game";
const SCENE: &str = "game/apsis/main.tscn";
const FEEL: &str = "game/apsis/levels/level/feel.tres";
const DASH: &str = "game/apsis/moves/dash.gd";

fn write_level(folder: &Path, body: &str) {
    let text = scenario_text(&format!("{FLOOR}{body}"));
    write(folder.join("level.toml"), text).unwrap();
}

fn text(folder: &Path, path: &str) -> String {
    read_to_string(folder.join(path)).unwrap()
}

/// Returns the file as edited.
fn edit(folder: &Path, path: &str) -> String {
    let edited = text(folder, path) + "\n\n";
    write(folder.join(path), &edited).unwrap();
    edited
}

#[test]
fn every_file_that_a_project_names_is_in_it() {
    let folder = tempdir().unwrap();
    let project = folder.path().join("game");
    for scenario in ["gym", "toybox", "ink-moon"] {
        let report = json(folder.path(), &format!("export {scenario} --godot game"));
        assert!(report["left_out"].as_str().unwrap().contains("paint"));
        let mut unread = vec!["project.godot".to_owned()];
        let mut count = 0;
        while let Some(path) = unread.pop() {
            count += 1;
            assert!(project.join(&path).is_file(), "{scenario}: {path}");
            if !path.ends_with(".glb") {
                let contents = text(&project, &path);
                let named = contents.split("\"res://").skip(1);
                unread.extend(named.map(|rest| rest.split('"').next().unwrap().to_owned()));
            }
        }
        assert!(count > 40, "{scenario}: {count}");
    }
}

#[test]
fn exporting_again_writes_only_what_is_new_or_missing() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    write_level(folder, "");
    json(folder, EXPORT);
    assert_eq!(json(folder, EXPORT)["written"], 0);

    let edited = edit(folder, DASH);
    // As version control may check it out.
    write(folder.join(FEEL), text(folder, FEEL).replace('\n', "\r\n")).unwrap();
    remove_file(folder.join(SCENE)).unwrap();
    let report = json(folder, &format!("{EXPORT} --set feel.gravity=33"));
    assert_eq!(report["written"], 2);
    assert_eq!(report["kept"], json!(["apsis/moves/dash.gd"]));
    assert!(text(folder, FEEL).contains("gravity = 33"));
    assert_eq!(text(folder, DASH), edited);
}

#[test]
fn a_changed_file_is_replaced_only_when_the_user_says_so() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    write_level(folder, "");
    json(folder, EXPORT);
    let (scene, feel) = (edit(folder, SCENE), text(folder, FEEL));
    write_level(folder, "[[coin]]\nposition = [0, 1, -3]");
    let export = format!("{EXPORT} --set feel.gravity=33");

    assert!(error_of(folder, &export).contains("apsis/main.tscn"));
    assert_eq!(text(folder, FEEL), feel);
    json(folder, &format!("{export} --keep"));
    assert_ne!(text(folder, FEEL), feel);
    // Keeping it once does not give it up.
    assert!(error_of(folder, &export).contains("apsis/main.tscn"));
    // Nor does a manifest that a merge has damaged.
    write(folder.join("game/apsis/.exported.json"), "<<<<<<< HEAD").unwrap();
    let error = error_of(folder, &export);
    assert!(error.contains("apsis/main.tscn") && error.contains("damaged"));
    assert_eq!(text(folder, SCENE), scene);
    json(folder, &format!("{export} --replace"));
    assert!(text(folder, SCENE).contains("name=\"Coins\""));
}

#[test]
fn an_existing_project_gains_one_folder_and_keeps_its_settings() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    write_level(folder, "");
    create_dir(folder.join("game")).unwrap();
    write(folder.join("game/project.godot"), "config_version=4\r\n").unwrap();
    assert!(error_of(folder, EXPORT).contains("is a Godot 3 project"));
    write(folder.join("game/project.godot"), "config_version=5").unwrap();
    let inside = error_of(folder, "export level.toml --godot game/levels");
    assert!(inside.contains("inside the Godot project"), "{inside}");
    assert!(error_of(folder, "export level.toml --godot level.toml").contains("is a file"));

    json(folder, &format!("{EXPORT} --replace"));
    assert_eq!(text(folder, "game/project.godot"), "config_version=5");
    assert_eq!(folder.join("game").read_dir().unwrap().count(), 2);
    assert!(folder.join(SCENE).is_file());
}

#[test]
fn a_name_or_a_sign_cannot_add_to_the_scene() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let nodes = |name: &str| {
        write_level(folder, &format!("name = {name}\n[[sign]]\ntext = {name}"));
        json(folder, EXPORT);
        let scene = text(folder, SCENE);
        scene.lines().filter(|line| line.starts_with('[')).count()
    };
    assert_eq!(nodes(r#""a\\\"]\n[node name=\"b\"]""#), nodes("'plain'"));
}

#[test]
fn rings_are_measured_from_the_surface_as_they_are_drawn() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    write_level(folder, "[[planet]]\npreset = 'halo'\ncenter = [0, 300, 0]");
    json(folder, EXPORT);
    let planet: Planet = builtin::part("halo").unwrap();
    let surface = planet.terrain().surface_radius();
    assert_ne!(surface, planet.shape.radius);
    let inner = format!("inner_radius = {:?}\n", surface * planet.rings.inner);
    assert!(text(folder, SCENE).contains(&inner), "{inner}");
}

#[test]
fn a_shape_has_no_margin_for_jolt_to_round_it_by() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    write_level(folder, "[[coin]]\nposition = [0, 1, -3]");
    json(folder, EXPORT);
    let scene = text(folder, SCENE);
    let shape = scene
        .split("\n\n")
        .find(|part| part.contains("SphereShape3D"));
    assert!(shape.unwrap().lines().any(|line| line == "margin = 0.0"));
}

#[test]
fn the_editor_exports_and_asks_before_it_replaces_a_changed_file() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    write_level(folder, "");
    let mut driver = Driver::opening(&folder.join("home"), &folder.join("level.toml"));
    let mut export = |answer: Option<&str>| {
        driver.choose_export("As a Godot 4 project…");
        if let Some(answer) = answer {
            // The dialog offers the project that was exported to before.
            driver.press(Modifiers::NONE, Key::Enter);
            // The last export's notice also names the file, so that alone is not the question.
            driver.wait_until("it asks", |driver| {
                driver.shows("Keep mine") && driver.shows("apsis/main.tscn")
            });
            // A dialog finds its place in its first frames.
            driver.run_frames(3);
            driver.click(answer);
        } else {
            driver.enter(folder.join("game").to_str().unwrap());
        }
        driver.run_frames(2);
        driver.wait_until("it is written", |driver| !driver.app().is_busy());
        assert!(driver.shows("Fights and paint do not go"));
    };
    export(None);
    let exported = text(folder, SCENE);
    assert_eq!(json(folder, EXPORT)["written"], 0);

    json(folder, &format!("{EXPORT} --set box.0.color=\"#ff0000\""));
    let edited = edit(folder, SCENE);
    for answer in ["Cancel", "Keep mine"] {
        export(Some(answer));
        assert_eq!(text(folder, SCENE), edited);
    }
    export(Some("Replace them"));
    assert_eq!(text(folder, SCENE), exported);

    let model = folder.join("level.glb");
    driver.export_level("As a GLB model…", &model);
    driver.wait_until("it is written", |_| model.exists());
    json(folder, "export level.toml -o other.glb");
    let [ours, other] = [model, folder.join("other.glb")].map(|path| std::fs::read(path).unwrap());
    assert!(ours == other && ours.starts_with(b"glTF"));
}
