//! Imported models, in the picture and as their files change.

use crate::driver::Driver;
use crate::frames::{OffscreenView, scene_of};
use crate::regressions::{FLOOR, scenario, scenario_text};
use apsis_scene::Instance;
use apsis_sim::Timeline;
use glam::{Affine3A, vec3};
use serde_json::{Value, json};
use std::fs::write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::tempdir;

/// A level square 4 m across. Its texture is green on the left, and has this alpha on the right.
fn write_leaf(folder: &Path, alpha: u8) {
    let corners = "v -2 0 -2\nv 2 0 -2\nv 2 0 2\nv -2 0 2\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
    write(
        folder.join("leaf.obj"),
        format!("mtllib leaf.mtl\n{corners}usemtl leaf\nf 4/4 3/3 2/2 1/1"),
    )
    .unwrap();
    write(folder.join("leaf.mtl"), "newmtl leaf\nmap_Kd leaf.png").unwrap();
    let pixel = |x: u32, _| image::Rgba([0, 255, 0, if x < 8 { 255 } else { alpha }]);
    image::RgbaImage::from_fn(16, 16, pixel)
        .save(folder.join("leaf.png"))
        .unwrap();
}

#[test]
fn a_leaf_and_its_shadow_are_cut_out() {
    let folder = tempdir().unwrap();
    write_leaf(folder.path(), 0);
    let apsis_files::ModelMeshes {
        render: leaf,
        collision: _,
    } = apsis_files::load_model(&folder.path().join("leaf.obj"), &|_| true)
        .unwrap()
        .into_meshes()
        .unwrap();
    let level = scenario(&format!(
        "player.start = [0, 0, 9]\nlook.light = {{ bearing = 0, elevation = 30 }}\n{FLOOR}color = \"#c86432\"\nsurface = \"stone\""
    ));
    let mut scene = scene_of(
        &Timeline::new(Arc::new(level.rules(Arc::default()))),
        &level,
        16.0,
    );
    let mut view = OffscreenView::new();
    let bare = view.draw(&scene);
    scene.instances.push(Instance::new(
        &leaf,
        Affine3A::from_translation(vec3(0.0, 3.0, 0.0)),
    ));
    let builder = view.draw(&scene);
    let change =
        |point| (view.at(&builder, &scene, point) - view.at(&bare, &scene, point)).length();
    let shadow = 3.0 / 30_f32.to_radians().tan();
    assert!(change(vec3(-1.0, 3.0, 0.0)) > 50.0 && change(vec3(-1.0, 0.0, shadow)) > 15.0);
    assert!(change(vec3(1.0, 3.0, 0.0)) < 4.0 && change(vec3(1.0, 0.0, shadow)) < 4.0);
}

#[test]
fn a_model_is_reloaded_when_its_file_or_its_texture_changes() {
    let home = tempdir().unwrap();
    let art = tempdir().unwrap();
    write_leaf(art.path(), 255);
    let model = art.path().join("leaf.obj");
    let path = home.path().join("level.toml");
    write(
        &path,
        scenario_text(&format!(
            "{FLOOR}[[model]]\npath = '{}'\nposition = [0, 1, -4]",
            model.display()
        )),
    )
    .unwrap();
    let mut driver = Driver::opening(home.path(), &path);
    let triangles = |driver: &mut Driver| {
        driver
            .session()
            .rules()
            .meshes
            .values()
            .map(|collision_mesh| collision_mesh.triangles().len())
            .sum::<usize>()
    };
    driver.wait_until("it has loaded", |driver| triangles(driver) == 2);
    write(
        &model,
        std::fs::read_to_string(&model).unwrap() + "\nf 1 2 3",
    )
    .unwrap();
    driver.wait_until("the new shape is played", |driver| triangles(driver) == 3);

    driver.run_frames(2);
    let sent = driver.meshes_uploaded();
    let rules = driver.session().rules().clone();
    image::RgbImage::new(4, 4)
        .save(art.path().join("leaf.png"))
        .unwrap();
    driver.wait_until("the new texture is drawn", |driver| {
        driver.meshes_uploaded() > sent
    });
    write(&model, "v 1 nan 0").unwrap();
    driver.wait_until("the fault is told", |driver| {
        driver.shows("nan is not a number")
    });
    assert!(*driver.session().rules() == rules && !driver.document().is_unsaved());
}

#[test]
fn a_missing_texture_is_taken_up_once_it_is_put_beside_the_model() {
    let home = tempdir().unwrap();
    let art = tempdir().unwrap();
    write_leaf(art.path(), 255);
    write(
        art.path().join("leaf.mtl"),
        "newmtl leaf\nmap_Kd /elsewhere/Oak.PNG",
    )
    .unwrap();
    let path = home.path().join("level.toml");
    write(
        &path,
        scenario_text(&format!(
            "{FLOOR}[[model]]\npath = '{}'",
            art.path().join("leaf.obj").display()
        )),
    )
    .unwrap();
    let mut driver = Driver::opening(home.path(), &path);
    driver.wait_until("it is missed", |driver| {
        driver.shows("the texture is missing")
    });
    std::fs::copy(art.path().join("leaf.png"), art.path().join("oak.png")).unwrap();
    driver.wait_until("it is found", |driver| {
        !driver.shows("the texture is missing")
    });
}

/// A level square 4 m across with one material, whose positions and texture are files beside it.
fn write_gltf_square(folder: &Path, material: &Value) -> PathBuf {
    let positions = [-2, 0, -2, -2, 0, 2, 2, 0, -2, 2, 0, 2];
    let uvs = [0, 0, 0, 1, 1, 0, 1, 1];
    let numbers = positions.iter().chain(&uvs);
    let bytes: Vec<u8> = numbers.flat_map(|n| (*n as f32).to_le_bytes()).collect();
    write(folder.join("square data.bin"), bytes).unwrap();
    let pixel = |x: u32, _| image::Rgb([if x < 8 { 255 } else { 0 }; 3]);
    image::RgbImage::from_fn(16, 16, pixel)
        .save(folder.join("left.png"))
        .unwrap();
    let attributes = json!({ "POSITION": 0, "TEXCOORD_0": 1 });
    let file = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": attributes, "mode": 5, "material": 0 }] }],
        "materials": [material],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "left.png" }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4 },
            { "bufferView": 0, "byteOffset": 48, "componentType": 5126, "type": "VEC2", "count": 4 },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 80 }],
        "buffers": [{ "uri": "square%20data.bin", "byteLength": 80 }],
    });
    let path = folder.join("square.gltf");
    write(&path, file.to_string()).unwrap();
    path
}

#[test]
fn a_material_glows_in_its_own_colour_where_its_texture_says_and_an_unlit_one_ignores_the_sun() {
    let folder = tempdir().unwrap();
    let mut view = OffscreenView::new();
    // The colours of the square's left and right halves.
    let mut draw = |material: &Value, sun_elevation: i32| {
        let path = write_gltf_square(folder.path(), material);
        let model = apsis_files::load_model(&path, &|_| true).unwrap();
        let level = scenario(&format!(
            "player.start = [0, 0, 9]\nlook.light = {{ bearing = 180, elevation = {sun_elevation} }}\n{FLOOR}"
        ));
        let timeline = Timeline::new(Arc::new(level.rules(Arc::default())));
        let mut scene = scene_of(&timeline, &level, 16.0);
        scene.instances.push(Instance::new(
            &model.into_meshes().unwrap().render,
            Affine3A::from_translation(vec3(0.0, 3.0, 0.0)),
        ));
        let picture = view.draw(&scene);
        [-1.0, 1.0].map(|x| view.at(&picture, &scene, vec3(x, 3.0, 0.0)))
    };
    let black = json!({ "baseColorFactor": [0, 0, 0, 1] });
    let glowing = json!({
        "pbrMetallicRoughness": black,
        "emissiveFactor": [0, 1, 0],
        "emissiveTexture": { "index": 0 },
    });
    let [left, right] = draw(&glowing, 30);
    assert!(left.y > 180.0 && left.y > left.x + 60.0, "{left}");
    assert!(right.y < 90.0, "{right}");

    let grey = json!({ "baseColorFactor": [0.3, 0.3, 0.3, 1] });
    let mut change_with_sun =
        |material: Value| (draw(&material, 80)[0] - draw(&material, 15)[0]).length();
    let lit = change_with_sun(json!({ "pbrMetallicRoughness": grey }));
    let unlit = change_with_sun(json!({
        "pbrMetallicRoughness": grey,
        "extensions": { "KHR_materials_unlit": {} },
    }));
    assert!(lit > 30.0 && unlit < 8.0, "{lit} {unlit}");
}

#[test]
fn a_gltf_loads_once_its_buffer_is_there_and_again_when_that_changes() {
    let home = tempdir().unwrap();
    let art = tempdir().unwrap();
    let model = write_gltf_square(art.path(), &json!({}));
    let buffer = art.path().join("square data.bin");
    let mut bytes = std::fs::read(&buffer).unwrap();
    std::fs::remove_file(&buffer).unwrap();
    let path = home.path().join("level.toml");
    let level = format!("{FLOOR}[[model]]\npath = '{}'", model.display());
    write(&path, scenario_text(&level)).unwrap();
    let mut driver = Driver::opening(home.path(), &path);
    driver.wait_until("it is missed", |driver| driver.shows("square data.bin"));

    let left_edge = |driver: &mut Driver| {
        let mesh = driver.session().rules().meshes.values().next().cloned();
        mesh.map(|mesh| mesh.bounds().mins.x)
    };
    write(&buffer, &bytes).unwrap();
    driver.wait_until("it has loaded", |driver| left_edge(driver) == Some(-2.0));
    bytes[..4].copy_from_slice(&(-5_f32).to_le_bytes());
    write(&buffer, &bytes).unwrap();
    driver.wait_until("it is wider", |driver| left_edge(driver) == Some(-5.0));
}

#[test]
fn an_exported_planet_is_checked_and_opened_as_a_model() {
    let home = tempdir().unwrap();
    crate::executable::json(
        home.path(),
        "planet marble --set resolution=9 -o Marble.GLB",
    );
    let checked = &crate::executable::json(home.path(), "check Marble.GLB")[0];
    // Six faces of eight by eight squares.
    assert_eq!(checked["triangles"], 6 * 8 * 8 * 2);
    let refusal = crate::executable::run(home.path(), "simulate Marble.GLB").stderr;
    assert!(String::from_utf8_lossy(&refusal).contains("Marble.GLB: is a model"));

    let path = home.path().join("level.toml");
    write(&path, scenario_text(FLOOR)).unwrap();
    let mut driver = Driver::opening(home.path(), &path);
    driver.open(&home.path().join("Marble.GLB"));
    driver.wait_until("it is in the level", |driver| {
        driver.document().scenario().layout.models.len() == 1
    });
}
