//! What goes in a pack, and what comes out of one again.

use super::samples::*;
use crate::tests::gltf::builder::Gltf;
use crate::*;
use apsis_sim::{Change, Intent, Tape};
use serde_json::json;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::tempdir;

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
/// It is in the path of every source, so that a leak can be searched for.
const AUTHOR: &str = "the-author";

/// Packs a scenario beside the author's folder, checks that no path has leaked, and deletes that folder.
fn send(scenario: &Scenario, run: Option<&PackedRun>, author: &Path) -> PathBuf {
    let path = author.with_file_name("level.zip");
    write_pack(scenario, run, &png(RED), &path).unwrap();
    for (name, bytes) in unzip(&path) {
        let text = format!("{name} {}", String::from_utf8_lossy(&bytes));
        assert!(!text.contains(AUTHOR) && !text.contains("../"), "{text}");
    }
    std::fs::remove_dir_all(author).unwrap();
    path
}

fn write_rock(folder: &Path, color: [u8; 3]) {
    write(
        &folder.join("rock.obj"),
        format!("mtllib rock.mtl\n{TRIANGLE}"),
    );
    write(&folder.join("rock.mtl"), "newmtl own\nmap_Kd skin.png");
    write(&folder.join("skin.png"), png(color));
}

fn model_colors(scenario: &Scenario) -> Vec<[u8; 3]> {
    scenario.model_paths().map(texture_color).collect()
}

#[test]
fn files_of_one_name_from_different_folders_stay_apart_and_a_shared_one_is_stored_once() {
    let root = tempdir().unwrap();
    let author = root.path().join(AUTHOR);
    write_rock(&author.join("a"), RED);
    write_rock(&author.join("b"), BLUE);
    write(
        &author.join("a/ROCK.obj"),
        format!("mtllib rock.mtl\n{TRIANGLE}v 1 1 1"),
    );
    let body =
        "model = [{ path = 'a/rock.obj' }, { path = 'b/rock.obj' }, { path = 'a/ROCK.obj' }]";
    let path = send(&level(&author, body), None, &author);

    assert_eq!(
        model_colors(&load_scenario(&path).unwrap()),
        [RED, BLUE, RED]
    );
    let entries = unzip(&path);
    assert_eq!(
        entries.keys().filter(|name| name.contains("skin")).count(),
        2
    );
    let thumbnail = Pack::open(&path).unwrap().thumbnail().unwrap();
    assert_eq!(thumbnail.dimensions(), (4, 2));
}

#[test]
fn an_obj_keeps_its_materials_wherever_they_were_and_no_path_leaks() {
    let root = tempdir().unwrap();
    let author = root.path().join(AUTHOR);
    let texture = author.join("art/my skin é.png");
    write(&texture, png(BLUE));
    write(&author.join("diary.txt"), "private thoughts");
    let mtl = format!(
        "newmtl own\nmap_Kd -s 1 1 1 {}\nmap_Bump C:\\{AUTHOR}\\lost.png\nmap_Ks ../diary.txt",
        texture.display()
    );
    write(&author.join("materials/all of them.mtl"), mtl);
    let obj = format!("# From /home/{AUTHOR}\nmtllib ..\\materials\\all of them.mtl\n{TRIANGLE}");
    write(&author.join("models/-岩 1.OBJ"), obj);
    let body = "player.model.path = '../models/-岩 1.OBJ'";
    let path = send(&level(&author.join("levels"), body), None, &author);

    assert_eq!(model_colors(&load_scenario(&path).unwrap()), [BLUE]);
    assert!(
        unzip(&path)
            .values()
            .all(|bytes| bytes != b"private thoughts")
    );
}

#[test]
fn an_obj_keeps_the_order_of_its_libraries_and_its_polypaint() {
    let root = tempdir().unwrap();
    let author = root.path().join(AUTHOR);
    write(&author.join("a/z.mtl"), "newmtl own\nKd 1 0 0");
    write(&author.join("b/y.mtl"), "newmtl own\nKd 0 0 1");
    write(
        &author.join("two.obj"),
        format!("mtllib a/z.mtl\nmtllib b/y.mtl\n{TRIANGLE}"),
    );
    write(
        &author.join("painted.obj"),
        format!("{TRIANGLE}#MRGB ffff0000ff00ff00ff0000ff"),
    );
    let vertices = |scenario: &Scenario| -> Vec<u8> {
        let models = scenario
            .model_paths()
            .map(|path| load_model(path.as_ref(), &|_| true));
        let vertices: Vec<_> = models
            .flat_map(|model| model.unwrap().mesh(|_| true).vertices)
            .collect();
        bytemuck::cast_slice(&vertices).to_vec()
    };
    let source = level(
        &author,
        "model = [{ path = 'two.obj' }, { path = 'painted.obj' }]",
    );
    let expected = vertices(&source);
    let path = send(&source, None, &author);
    assert_eq!(vertices(&load_scenario(&path).unwrap()), expected);
}

#[test]
fn a_gltf_and_a_glb_keep_their_buffers_and_images() {
    let root = tempdir().unwrap();
    let author = root.path().join(AUTHOR);
    write(&author.join("art/red skin.png"), png(RED));
    write(&author.join("art/blue.png"), png(BLUE));
    let mut file = Gltf::triangle();
    file.set_attribute("TEXCOORD_0", &[[0.0, 0.0]; 3]);
    file.set_material(json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }));
    file.json["textures"] = json!([{ "source": 0 }]);
    file.json["images"] = json!([
        { "uri": author.join("art/blue.png") },
        { "uri": format!("file:///home/{AUTHOR}/unused.png") },
    ]);
    write(&author.join("models/one.glb"), file.to_glb());
    file.json["images"][0]["uri"] = "../art/red%20skin.png".into();
    file.json["buffers"][0]["uri"] = "../data/mesh.bin".into();
    write(&author.join("data/mesh.bin"), &file.binary);
    write(&author.join("models/two.gltf"), file.json.to_string());
    let body = "model = [{ path = 'models/one.glb' }, { path = 'models/two.gltf' }]";
    let path = send(&level(&author, body), None, &author);

    assert_eq!(model_colors(&load_scenario(&path).unwrap()), [BLUE, RED]);
}

#[test]
fn a_planet_keeps_its_height_map_and_scenery_and_loses_a_path_that_it_does_not_use() {
    let root = tempdir().unwrap();
    let author = root.path().join(AUTHOR);
    write_rock(&author, RED);
    write(&author.join("height.png"), png([255; 3]));
    let body = "[[planet]]\nscenery = [{ kind = 'model', path = 'rock.obj' }]\n\
        layer = [{ kind = 'image', path = 'height.png' }, { path = 'old.png' }]";
    let source = level(&author, body);
    let packed = load_scenario(&send(&source, None, &author)).unwrap();

    assert_eq!(model_colors(&packed), [RED]);
    assert_eq!(packed.height_map_problems(), []);
    let [before, after] = [&source, &packed].map(|it| &it.layout.planets[0].planet.shape.layers);
    assert!(after[0].image == before[0].image && after[1].path.is_empty());
}

#[test]
fn a_recording_keeps_the_files_that_it_had_only_between_edits() {
    let root = tempdir().unwrap();
    let author = root.path().join(AUTHOR);
    write_rock(&author.join("a"), RED);
    write_rock(&author.join("b"), BLUE);
    write(&author.join("height.png"), png([255; 3]));
    let last = level(&author, "model = [{ path = 'a/rock.obj' }]");
    let body = "player.model.path = 'b/rock.obj'\n\
        [[planet]]\nlayer = [{ kind = 'image', path = 'height.png' }]";
    let rules = |scenario: &Scenario| Arc::new(scenario.rules(Arc::default()));
    let tape = Tape {
        rules: rules(&last),
        intents: vec![Intent::default(); 3],
        changes: vec![
            (1, Change::Edit(rules(&level(&author, body)))),
            (2, Change::Edit(rules(&last))),
        ],
    };
    let run = PackedRun::Recording(Recording::from_tape(tape, last.look.clone()));
    let path = send(&last, Some(&run), &author);

    assert!(Recording::is_recording_file(&path));
    let hooks = LoadHooks {
        tweak: &|_| Ok(()),
        load_collision_mesh: &mut |_| None,
    };
    let recording = Recording::load(&path, &Builtins::new(), hooks).unwrap();
    let Change::Edit(between) = &recording.tape.changes[0].1 else {
        panic!("the edit is gone");
    };
    let between = Scenario::from_rules(between, last.look);
    assert_eq!(model_colors(&between), [BLUE]);
    assert_eq!(between.height_map_paths().count(), 1);
    assert_eq!(between.height_map_problems(), []);
}

#[test]
fn a_missing_model_is_named_and_the_earlier_pack_stays_as_it_was() {
    let root = tempdir().unwrap();
    let path = root.path().join("level.zip");
    write_pack(&level(root.path(), ""), None, &[], &path).unwrap();
    let before = std::fs::read(&path).unwrap();
    let broken = level(root.path(), "model = [{ path = 'gone.obj' }]");
    let problem = write_pack(&broken, None, &[], &path).unwrap_err();
    assert!(
        problem
            .to_string()
            .ends_with("gone.obj: there is no such file")
    );
    assert_eq!(std::fs::read(&path).unwrap(), before);
    assert_eq!(root.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_pack_replaces_an_earlier_export_but_not_another_zip_or_the_pack_that_it_reads_from() {
    let root = tempdir().unwrap();
    write_rock(root.path(), RED);
    let source = level(root.path(), "model = [{ path = 'rock.obj' }]");
    let path = root.path().join("level.zip");
    write_pack(&level(root.path(), ""), None, &[], &path).unwrap();
    assert_eq!(load_scenario(&path).unwrap().model_paths().count(), 0);
    write_pack(&source, None, &[], &path).unwrap();
    let packed = load_scenario(&path).unwrap();
    assert_eq!(model_colors(&packed), [RED]);
    let problem = write_pack(&packed, None, &[], &path).unwrap_err();
    assert!(problem.message.contains("this level's own models"));

    let backup = root.path().join("backup.zip");
    write(
        &backup,
        zip(&[("level.toml", scenario_text("").as_bytes())]),
    );
    let problem = write_pack(&source, None, &[], &backup).unwrap_err();
    assert!(problem.message.contains("a zip from another program"));
}

#[test]
fn unpacking_copies_to_a_new_folder_and_outlasts_the_pack() {
    let root = tempdir().unwrap();
    let author = root.path().join(AUTHOR);
    write_rock(&author, BLUE);
    let path = send(
        &level(&author, "model = [{ path = 'rock.obj' }]"),
        None,
        &author,
    );
    let mut scenario = load_scenario(&path).unwrap();
    let mine = root.path().join("cave files/models/rock.obj");
    write(&mine, "mine");

    let file = root.path().join("cave.toml");
    let unpacked = unpack(&scenario.clone().into(), &file).unwrap();
    unpacked.redirect(&mut scenario);
    std::fs::remove_file(path).unwrap();
    assert_eq!(model_colors(&scenario), [BLUE]);
    assert_eq!(std::fs::read(mine).unwrap(), b"mine");
    assert!(unpack(&scenario.into(), &file).is_none());
}
