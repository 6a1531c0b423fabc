//! Sculpting a planet in the editor.

use crate::driver::{Driver, key, pointer};
use crate::regressions::scenario_text;
use apsis_planet::{Brush, PathKind, RiverMouth, Shape, StampKind, direction_of};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use std::path::Path;
use std::sync::Arc;
use tempfile::{TempDir, tempdir};

fn sculpting(planet: &str) -> (TempDir, Driver) {
    let home = tempdir().unwrap();
    let path = home.path().join("level.toml");
    let level = format!(
        "[player]\nstart = [0.0, 41.0, 0.0]\n[[planet]]\nradius = 40.0\nresolution = 97\n{planet}"
    );
    std::fs::write(&path, scenario_text(&level)).unwrap();
    let driver = open(home.path(), &path);
    (home, driver)
}

fn open(home: &Path, path: &Path) -> Driver {
    let mut driver = Driver::opening(home, path);
    driver.click("Planet");
    driver.click("Sculpt");
    settle(&mut driver);
    driver
}

fn settle(driver: &mut Driver) {
    driver.wait_until("the meshes and the camera", |driver| {
        let scenario = driver.scenario().clone();
        !driver.session().needs_repaint(&scenario)
    });
    driver.run_frames(2);
}

fn shape(driver: &Driver) -> &Shape {
    &driver.scenario().layout.planets[0].planet.shape
}

/// From the middle of the viewport, in points.
fn at(driver: &Driver, right: f32, down: f32) -> Pos2 {
    driver.center_of("Viewport") + vec2(right, down)
}

fn use_tool(driver: &mut Driver, tool: &str, from: [f32; 2], to: [f32; 2]) {
    driver.click(tool);
    driver.drag(at(driver, from[0], from[1]), at(driver, to[0], to[1]), 8);
    settle(driver);
}

/// Fails unless the mesh that is drawn is the terrain that the game collides with, and that is the document's.
fn assert_drawn_is_played(driver: &mut Driver) {
    let shape = shape(driver).clone();
    let session = driver.session();
    let drawn = session.meshes().planets[0].as_ref().unwrap();
    assert!(Arc::ptr_eq(
        &drawn.terrain,
        &session.level().planets()[0].terrain
    ));
    assert_eq!(*drawn.terrain.shape(), shape);
}

#[test]
fn a_stroke_shows_in_the_next_frame_is_one_undo_step_and_leaves_the_camera_alone() {
    for planet in ["", "[planet.erosion]\nsteps = 2"] {
        let (_home, mut driver) = sculpting(planet);
        driver.click("Raise");
        let eye = driver.session().camera.eye();
        let start = at(&driver, -60.0, 0.0);
        driver.send([Event::PointerMoved(start)]);
        driver.send([pointer(start, PointerButton::Primary, true)]);
        for step in 1..=5 {
            let moved = start + vec2(20.0 * step as f32, 0.0);
            driver.send([Event::PointerMoved(moved)]);
            driver.run_frames(1);
            assert_eq!(shape(&driver).strokes[0].points.len(), step + 1);
            assert_drawn_is_played(&mut driver);
        }
        driver.send([pointer(start, PointerButton::Primary, false)]);
        assert!(driver.session().camera.eye().distance(eye) < 1e-3);
        let stroke = shape(&driver).strokes[0].clone();
        assert_eq!(stroke.fresh, !planet.is_empty());
        let ground = driver.session().level().planets()[0]
            .terrain
            .ground(direction_of(stroke.points[2]));
        assert!((ground.radius - 40.0 - stroke.height).abs() < 0.1);

        driver.press(Modifiers::COMMAND, Key::Z);
        assert!(shape(&driver).strokes.is_empty() && driver.document().next_undo().is_none());
    }
}

#[test]
fn ctrl_inverts_a_brush_escape_cancels_a_stroke_and_the_ground_can_be_brushed_from_on_it() {
    let (_home, mut driver) = sculpting("");
    driver.click("Raise");
    let middle = at(&driver, 0.0, 0.0);
    let press = |pressed| Event::PointerButton {
        pos: middle,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::COMMAND,
    };
    driver.send([Event::PointerMoved(middle)]);
    driver.send([press(true)]);
    assert_eq!(shape(&driver).strokes[0].brush, Brush::Lower);
    driver.send([key(Key::Escape, true, Modifiers::NONE)]);
    driver.send([press(false)]);
    assert!(shape(&driver).strokes.is_empty());

    driver.click("Stand on it");
    settle(&mut driver);
    driver.click_at(at(&driver, 60.0, 110.0), PointerButton::Primary);
    assert!(shape(&driver).strokes[0].points[0].latitude > 75.0);
    assert!(!driver.app().play.mouse.captured);
}

#[test]
fn a_stamp_is_put_down_sized_by_its_handles_and_deleted() {
    let (_home, mut driver) = sculpting("");
    use_tool(&mut driver, "Crater", [-50.0, 0.0], [0.0, 0.0]);
    let placed = shape(&driver).stamps[0].clone();
    let toward_eye = driver.session().camera.eye().normalize();
    assert!(direction_of(placed.at).distance(toward_eye) < 0.03);

    // The height's handle stands over the mark.
    driver.drag(at(&driver, 0.0, -42.0), at(&driver, 0.0, -62.0), 4);
    let raised = shape(&driver).stamps[0].clone();
    assert!(raised.height > placed.height + 1.0 && raised.at == placed.at);
    assert_eq!(driver.document().next_undo(), Some("Resize crater"));
    driver.press(Modifiers::NONE, Key::Delete);
    assert!(shape(&driver).stamps.is_empty());
    settle(&mut driver);
    assert_drawn_is_played(&mut driver);
}

#[test]
fn a_volcano_on_a_continent_with_a_river_a_site_forests_and_ice_is_made_saved_and_reopened() {
    let (home, mut driver) = sculpting("[planet.sea]\nlevel = 1.0");
    use_tool(&mut driver, "Land", [0.0, -130.0], [0.0, 130.0]);
    use_tool(&mut driver, "Volcano", [0.0, -30.0], [0.0, -30.0]);
    use_tool(&mut driver, "River", [0.0, 0.0], [20.0, 45.0]);
    use_tool(&mut driver, "Flat site", [0.0, 85.0], [0.0, 85.0]);
    driver.press(Modifiers::NONE, Key::Escape);
    driver.slide("Erosion", 0.0, 0.2, 3);
    driver.click("Climate");
    driver.click("Add forest");
    driver.save();
    let made = driver.scenario().clone();
    let kinds: Vec<_> = shape(&driver)
        .stamps
        .iter()
        .map(|stamp| stamp.kind)
        .collect();
    assert_eq!(kinds, [StampKind::Volcano, StampKind::Flat]);
    assert_eq!(shape(&driver).paths[1].kind, PathKind::River);
    assert!(shape(&driver).erosion.steps > 5);
    drop(driver);

    let mut driver = open(home.path(), &home.path().join("level.toml"));
    assert_eq!(
        driver.scenario().layout.planets[0].planet,
        made.layout.planets[0].planet
    );
    assert_drawn_is_played(&mut driver);
    let drawn = driver.session().meshes().planets[0].clone().unwrap();
    assert_eq!(drawn.terrain.field().rivers()[0].mouth, RiverMouth::Sea);
    assert!(drawn.scenery.pieces().count() > 20);
    assert_eq!(drawn.terrain.surface(glam::Vec3::NEG_Y).ice, u8::MAX);
}

#[test]
fn what_stands_on_an_eroded_planet_follows_a_stamp_in_the_same_undo_step() {
    let (_home, mut driver) = sculpting(
        "[planet.erosion]\nsteps = 20\n[[planet.stamp]]\nkind = 'plateau'\nat = [90.0, 0.0]\nheight = 1.0",
    );
    let before = driver.scenario().clone();
    driver.click("Select stamp.0");
    driver.slide("Height", 0.5, 0.7, 3);
    settle(&mut driver);
    let top = 40.0 + shape(&driver).stamps[0].height;
    assert!(top > 44.0 && (driver.scenario().layout.player.start.y - top).abs() < 0.2);
    assert_drawn_is_played(&mut driver);
    driver.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(*driver.scenario(), before);
}
