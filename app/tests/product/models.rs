//! Imported models, in the picture and as their files change.

use crate::driver::Driver;
use crate::frames::{OffscreenView, scene_of};
use crate::regressions::{FLOOR, scenario, scenario_text};
use apsis_scene::Instance;
use apsis_sim::Timeline;
use glam::{Affine3A, vec3};
use std::fs::write;
use std::path::Path;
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
