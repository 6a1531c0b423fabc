//! The Look and Planet workspaces.

use crate::driver::Driver;
use crate::executable::{json, run};
use apsis::base::builtin;
use egui::{Key, Modifiers};
use std::collections::HashSet;
use tempfile::tempdir;

fn red_sky() -> String {
    builtin::shaders().0["sky.wgsl"]
        .replace("heavens(ray), 1.0", "ray * 0.0 + vec3f(0.6, 0.0, 0.0), 1.0")
}

fn sky_is_red(driver: &mut Driver) -> bool {
    // Along a row, since the skyline covers some of the sky.
    let viewport = driver.rect("Viewport");
    let image = driver.harness.render().unwrap();
    let is_red = |percent: &u8| {
        let at = viewport.lerp_inside(egui::vec2(f32::from(*percent) / 100.0, 0.3));
        let [red, green, ..] = image[(at.x as u32, at.y as u32)].0;
        red > 150 && green < 60
    };
    (1..100).filter(is_red).count() > 15
}

#[test]
fn a_shader_that_is_renamed_into_place_deleted_emptied_broken_and_mended_never_blanks_the_view() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.press(Modifiers::COMMAND, Key::N);
    driver.click("Look");
    let path = driver.app().user.shaders.user_copy("sky.wgsl").unwrap();
    assert!(!sky_is_red(&mut driver));
    std::fs::write(home.path().join("new"), red_sky()).unwrap();
    std::fs::rename(home.path().join("new"), &path).unwrap();
    driver.wait_until("the edit", sky_is_red);

    std::fs::remove_file(&path).unwrap();
    driver.run_frames(20);
    assert!(sky_is_red(&mut driver));
    for (text, said) in [
        (String::new(), "sky.wgsl: the entry point"),
        (
            red_sky().replace("let ray", "let rey"),
            "sky.wgsl:7: no definition in scope",
        ),
    ] {
        std::fs::write(&path, text).unwrap();
        driver.wait_until(said, |driver| driver.shows(said));
        assert!(sky_is_red(&mut driver));
    }
    std::fs::write(&path, red_sky().replace("0.6, 0.0", "0.0, 0.6")).unwrap();
    driver.wait_until("the mended shader", |driver| {
        !driver.shows("sky.wgsl:") && !sky_is_red(driver)
    });
    driver.app().user.shaders.reset("sky.wgsl").unwrap();
    driver.run_frames(2);
    assert!(
        *driver.app().user.shaders.in_use() == builtin::shaders()
            && home.path().join("trash/sky 1.wgsl").exists()
    );
}

#[test]
fn the_editor_starts_with_shaders_that_no_longer_fit_and_uses_those_that_do() {
    let home = tempdir().unwrap();
    let folder = home.path().join("shaders");
    let shaders = builtin::shaders().0;
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(
        folder.join("frame.wgsl"),
        shaders["frame.wgsl"].replace("    hour: f32,\n", "    extra: f32,\n    hour: f32,\n"),
    )
    .unwrap();
    std::fs::write(
        folder.join("bloom.wgsl"),
        shaders["bloom.wgsl"].replace("@group(1)", "@group(3)"),
    )
    .unwrap();
    std::fs::write(folder.join("sky.wgsl"), red_sky()).unwrap();
    let mut driver = Driver::start(home.path());
    driver.press(Modifiers::COMMAND, Key::N);
    assert!(
        driver.shows("the struct Frame is not as this release fills it")
            && driver.shows("bloom.wgsl: it does not fit")
            && sky_is_red(&mut driver)
    );
    assert_eq!(
        ["frame", "sky"].map(|name| run(&folder, &format!("check {name}.wgsl")).status.code()),
        [Some(1), Some(0)]
    );
}

#[test]
fn a_shader_from_release_0_1_is_kept_and_used_and_a_notice_says_what_it_lacks() {
    let home = tempdir().unwrap();
    let old = include_str!("../../../engine/render/tests/fixtures/release-0.1/terrain.wgsl");
    let path = home.path().join("shaders/terrain.wgsl");
    std::fs::create_dir(path.parent().unwrap()).unwrap();
    std::fs::write(&path, old).unwrap();
    let mut driver = Driver::start(home.path());
    assert!(driver.shows("Your terrain.wgsl is in use, and lacks effects that"));
    assert_eq!(driver.app().user.shaders.in_use().0["terrain.wgsl"], old);
    assert_eq!(std::fs::read_to_string(path).unwrap(), old);
}

#[test]
fn the_paint_sample_shows_both_teams_in_a_level_with_no_paint_and_edits_nothing() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.click("Look");
    driver.click("Liquids");
    let before = driver.scenario().clone();
    let blue_paint = |driver: &mut Driver| {
        let image = driver.harness.render().unwrap();
        let is_paint = |[red, green, blue, _]: [u8; 4]| blue > 170 && red < 90 && green < 100;
        image.pixels().filter(|pixel| is_paint(pixel.0)).count()
    };
    let without = blue_paint(&mut driver);
    driver.click("Show a sample of paint");
    assert!(blue_paint(&mut driver) > without + 200);
    assert!(*driver.scenario() == before);
}

#[test]
fn a_look_changes_no_world_hash() {
    let folder = tempdir().unwrap();
    let hash = |set: &str| {
        json(
            folder.path(),
            &format!("simulate --autopilot --ticks 400{set}"),
        )["hash"]
            .clone()
    };
    assert_eq!(
        hash(""),
        hash(
            " --set look.preset=dusk --set look.particles.on=false --set look.frost.preview=1 --set planet.0.clouds.cover=1"
        )
    );
    assert_ne!(hash(""), hash(" --set feel.gravity=27"));
}

#[test]
fn playing_a_planet_leaves_the_open_work_and_its_undo_history_alone() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    let first = driver.scenario().clone();
    driver.click("Planet");
    driver.click("atoll");
    let edited = driver.scenario().clone();
    driver.click("Play this planet");
    driver.wait_until("the course", |driver| driver.app().play.is_fullscreen());
    assert!(driver.scenario().layout.blocks.len() > 10 && *driver.document().scenario() == edited);
    driver.press(Modifiers::NONE, Key::F11);
    assert_eq!(*driver.scenario(), edited);
    driver.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(*driver.scenario(), first);
}

#[test]
fn a_planet_exports_as_meshes_and_as_maps_with_no_seam() {
    let folder = tempdir().unwrap();
    let about = json(
        folder.path(),
        "planet terra --set resolution=33 -o terra.glb --maps maps --map-width 256",
    );
    assert!((about["sea_share"].as_f64().unwrap() - 0.5).abs() < 0.03);
    let gltf =
        gltf::Gltf::from_slice(&std::fs::read(folder.path().join("terra.glb")).unwrap()).unwrap();
    let terrain = gltf.meshes().next().unwrap().primitives().next().unwrap();
    let reader = terrain.reader(|_| gltf.blob.as_deref());
    let positions = reader.read_positions().unwrap();
    let welded: HashSet<_> = positions
        .map(|position| position.map(f32::to_bits))
        .collect();
    assert_eq!(about["vertices"], welded.len());
    assert!(reader.read_normals().is_some() && reader.read_tex_coords(0).is_some());
    // After the terrain and the sea come the kinds of scenery, each with many pieces.
    assert!(gltf.meshes().count() > 2 && gltf.nodes().count() > 10 * gltf.meshes().count());

    json(folder.path(), "planet luna --set resolution=33 -o luna.obj");
    let checked = &json(folder.path(), "check luna.obj")[0];
    assert!(checked["triangles"] == 12 * 32 * 32 && checked["problems"] == serde_json::json!([]));

    for name in ["height", "color", "normal"] {
        let map = image::open(folder.path().join(format!("maps/{name}.png"))).unwrap();
        assert_eq!(
            (
                map.width(),
                map.height(),
                map.color() == image::ColorType::L16
            ),
            (256, 128, name == "height")
        );
        let map = map.into_rgb32f();
        let step = |x: u32| {
            (0..128)
                .map(|y| (map[(x, y)][0] - map[((x + 1) % 256, y)][0]).abs())
                .sum::<f32>()
        };
        assert!(
            step(255) > 0.0 && step(255) < 1.5 * step(254).max(step(0)),
            "{name}"
        );
    }
}

#[test]
fn the_export_menu_writes_a_planet_with_its_scenery_and_its_maps() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.click("Planet");
    driver.click("atoll");
    driver.document().edit("Coarsen", |scenario| {
        scenario.layout.planets[0].planet.shape.resolution = 9;
    });
    let mut export = |label: &str, name: &str, last_file: &str| {
        driver.click("Export");
        driver.click(label);
        driver.enter(home.path().join(name).to_str().unwrap());
        let path = home.path().join(last_file);
        driver.wait_until(last_file, |_| path.exists());
        std::fs::read(path).unwrap()
    };
    let glb = export("As a GLB mesh…", "atoll.glb", "atoll.glb");
    assert!(gltf::Gltf::from_slice(&glb).unwrap().meshes().count() > 2);
    let index = export("As maps, 1024 wide…", "maps", "maps/maps.json");
    let index: serde_json::Value = serde_json::from_slice(&index).unwrap();
    assert_eq!(index["width"], 1024);
}
