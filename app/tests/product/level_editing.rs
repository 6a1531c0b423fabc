//! The Level workspace.

use crate::driver::{Driver, key};
use apsis::document::objects::{ModelRole, ObjectRef};
use apsis::editor::Command;
use apsis::shell::Launch;
use apsis_files::{Preset, Scenario};
use apsis_sim::{Collision, Solid};
use egui::{Key, Modifiers, PointerButton, Pos2, vec2};
use glam::{Vec3, vec3};
use std::fmt::Write;
use std::path::Path;
use tempfile::tempdir;

pub fn new_flat_level(driver: &mut Driver) {
    driver.press(Modifiers::COMMAND, Key::N);
}

pub fn screen_position(driver: &mut Driver, point: Vec3) -> Pos2 {
    let rect = driver.rect("Viewport");
    let place = driver
        .session()
        .camera
        .rig
        .camera()
        .project(point, rect.aspect_ratio())
        .unwrap();
    rect.lerp_inside(vec2(place.x, place.y))
}

pub fn frame_selection(driver: &mut Driver) {
    driver.press(Modifiers::NONE, Key::F);
    driver.run_frames(14);
}

#[test]
fn handles_move_turn_and_size_a_platform_by_snapped_steps_that_each_undo() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    new_flat_level(&mut driver);
    driver.click("Add a platform");
    frame_selection(&mut driver);
    let first = driver.scenario().layout.blocks[1].clone();

    let [from, to] = [0.0, 2.1].map(|x| screen_position(&mut driver, first.center + Vec3::X * x));
    driver.drag(
        driver.center_of("X handle"),
        driver.center_of("X handle") + (to - from),
        4,
    );
    assert_eq!(
        driver.scenario().layout.blocks[1].center,
        first.center + Vec3::X * 2.0
    );

    driver.press(Modifiers::NONE, Key::Num3);
    let [from, to] = [4.0, 5.0].map(|x| screen_position(&mut driver, first.center + Vec3::X * x));
    driver.drag(
        driver.center_of("+X handle"),
        driver.center_of("+X handle") + (to - from),
        4,
    );
    let sized = driver.scenario().layout.blocks[1].clone();
    assert_eq!(
        (sized.size, sized.center),
        (first.size + Vec3::X, first.center + Vec3::X * 2.5)
    );

    driver.press(Modifiers::NONE, Key::Num2);
    let to = screen_position(&mut driver, sized.center + Vec3::X * 2.0);
    driver.drag(driver.center_of("Y handle"), to, 4);
    assert_eq!(driver.scenario().layout.blocks[1].rotation, Vec3::Y * 45.0);

    for _ in 0..3 {
        driver.press(Modifiers::COMMAND, Key::Z);
    }
    assert_eq!(driver.scenario().layout.blocks[1], first);
}

#[test]
fn a_deleted_box_and_a_long_drag_with_a_key_held_are_two_undo_steps() {
    let home = tempdir().unwrap();
    let mut driver = Driver::with(
        Launch {
            home: home.path().to_owned(),
            ..Launch::default()
        },
        vec2(760.0, 420.0),
        1.0,
    );
    let before = driver.scenario().clone();
    driver.click("Level");
    driver.fill("Find an object", "bob");
    driver.click("Bobber");
    driver.press(Modifiers::NONE, Key::Delete);
    let deleted = driver.scenario().clone();
    assert!(
        deleted.layout.blocks.len() == 5
            && deleted
                .layout
                .blocks
                .iter()
                .all(|block| block.name != "Bobber")
    );

    driver.click("Jump");
    driver.send([key(Key::W, true, Modifiers::NONE)]);
    driver.slide("Gravity", 0.2, 0.9, 300);
    driver.send([key(Key::W, false, Modifiers::NONE)]);
    assert_ne!(driver.scenario().feel, before.feel);
    for expected in [deleted, before] {
        driver.press(Modifiers::COMMAND, Key::Z);
        assert_eq!(*driver.scenario(), expected);
    }
}

#[test]
fn a_click_picks_what_is_drawn_under_it_at_any_scale() {
    for scale in [1.0, 1.25, 2.0] {
        let home = tempdir().unwrap();
        let mut driver = Driver::with(
            Launch {
                home: home.path().to_owned(),
                ..Launch::default()
            },
            vec2(1277.0, 721.0) / scale,
            scale,
        );
        driver.press(Modifiers::COMMAND, Key::N);
        driver.press(Modifiers::COMMAND, Key::Num2);
        let first_box = ObjectRef::at(&driver.scenario().layout, apsis_sim::ObjectKind::Block, 0);
        driver.app().project.selection.select(first_box);
        frame_selection(&mut driver);
        let edge = screen_position(&mut driver, vec3(-3.0, 0.0, -6.0));
        for (down, expected) in [(-1.0, None), (1.0, first_box)] {
            driver.click_at(edge + vec2(0.0, down), PointerButton::Primary);
            assert_eq!(
                driver.app().project.selection.active(),
                expected,
                "at scale {scale}"
            );
            driver.run_frames(12);
        }
    }
}

#[test]
fn on_a_planet_new_things_stand_upright_and_the_player_can_be_dropped_anywhere() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.click("Level");
    let spot = driver.rect("Viewport").lerp_inside(vec2(0.85, 0.75));
    driver.click_at(spot, PointerButton::Secondary);
    driver.click("Add a platform here");
    for _ in 0..12 {
        driver.press(Modifiers::COMMAND, Key::D);
    }
    let added: Vec<_> = driver
        .scenario()
        .layout
        .blocks
        .iter()
        .skip(6)
        .map(|block| block.rest_pose())
        .collect();
    assert!(added.len() == 13 && added[12].center.angle_between(added[0].center) > 1.0);
    for pose in &added {
        assert!(
            (pose.rotation * Vec3::Y).angle_between(pose.center) < 0.02
                && (pose.center.length() - added[0].center.length()).abs() < 0.05
        );
    }

    frame_selection(&mut driver);
    let top = screen_position(&mut driver, added[12].to_world(vec3(1.4, 0.25, 1.4)));
    driver.click_at(top, PointerButton::Secondary);
    driver.click("Play from here");
    let ground = driver.session().world().player().pawn.body.ground.unwrap();
    assert!(
        ground.point.distance(added[12].center) < 4.0
            && matches!(ground.solid, Solid::Block(18) | Solid::Planet(0))
    );
}

/// A flat square of `2 * side * side` triangles, 300 units across.
pub fn write_grid(path: &Path, side: u32) {
    let mut text = String::new();
    for index in 0..(side + 1) * (side + 1) {
        let [x, z] = [index % (side + 1), index / (side + 1)]
            .map(|place| place as f32 * 300.0 / side as f32);
        writeln!(text, "v {x} 7 {z}").unwrap();
    }
    for corner in (0..side * side).map(|cell| cell / side * (side + 1) + cell % side + 1) {
        writeln!(
            text,
            "f {corner} {} {} {}",
            corner + side + 1,
            corner + side + 2,
            corner + 1
        )
        .unwrap();
    }
    std::fs::write(path, text).unwrap();
}

#[test]
fn a_million_triangles_import_while_the_game_runs() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    let path = home.path().join("big.obj");
    write_grid(&path, 708);
    driver.open(&path);
    let tick = driver.session().timeline().tick();
    driver.run_frames(2);
    assert!(
        driver.app().is_busy()
            && driver.session().timeline().tick() > tick
            && driver.scenario().layout.models.is_empty()
    );
    driver.wait_until("the import", |driver| {
        driver.scenario().layout.models.len() == 1
    });
    driver.run_frames(1);
    assert!(driver.shows("big, 1002528 triangles"));
}

#[test]
fn an_imported_model_is_fitted_saved_by_a_relative_path_and_kept_when_its_file_is_gone() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    let model = home.path().join("my raft.obj");
    let saved = home.path().join("course.toml");
    new_flat_level(&mut driver);
    write_grid(&model, 2);
    driver.press(Modifiers::COMMAND, Key::I);
    driver.enter(model.to_str().unwrap());
    driver.wait_until("the import", |driver| {
        driver.scenario().layout.models.len() == 1
    });
    let placed = driver.scenario().layout.models[0].clone();
    assert!(
        (placed.file.scale * 300.0 - 3.4).abs() < 1e-3
            && placed.file.offset == vec3(-150.0, -7.0, -150.0)
    );
    assert_eq!(
        (placed.collision, placed.position.y),
        (Collision::Triangles, 0.0)
    );
    driver
        .app()
        .run_command(Command::ImportModel(model.clone(), ModelRole::Player));
    driver.wait_until("the player's model", |driver| {
        driver.scenario().layout.player.model.is_some()
    });

    Preset::from(driver.scenario().clone())
        .save(&saved, &apsis::base::builtin::PRESETS)
        .unwrap();
    let text = std::fs::read_to_string(&saved).unwrap();
    assert!(text.contains("path = \"my raft.obj\""));
    std::fs::remove_file(&model).unwrap();
    let other_home = tempdir().unwrap();
    let mut driver = Driver::start(other_home.path());
    driver.open(&saved);
    driver.wait_until("the message", |driver| {
        driver.shows("my raft.obj: there is no such file")
    });
    let reopened: Scenario = driver.scenario().clone();
    driver.press(Modifiers::COMMAND, Key::S);
    assert!(reopened.layout.models.len() == 1 && std::fs::read_to_string(&saved).unwrap() == text);
}

#[test]
fn every_kind_of_thing_shows_its_place_when_it_is_selected() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.click("Level");
    let mut seen = Vec::new();
    for name in ["tutorial", "turf"] {
        driver.open(name.as_ref());
        for object in ObjectRef::all(&driver.scenario().layout) {
            if !seen.contains(&(object.kind, object.handle)) {
                seen.push((object.kind, object.handle));
                driver.app().project.selection.select(Some(object));
                driver.run_frames(2);
                assert!(driver.shows(" Z"), "{object:?}");
            }
        }
    }
    assert!(seen.len() >= 9, "{}", seen.len());
}

#[test]
fn choosing_an_objective_makes_a_game_of_a_bare_level_in_one_undo_step() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    new_flat_level(&mut driver);
    let bare = driver.scenario().clone();
    for objective in ["turf", "expedition"] {
        driver.click("Objective");
        driver.click(objective);
        driver.wait_until("the game", |driver| {
            driver.session().world().player().fighter.is_some()
        });
        let level = driver.session().state().level.clone();
        let lacks = driver.shows("nobody to play against");
        assert!(
            !level.paint_surfaces().all.is_empty()
                && lacks == level.layout().spawn_points.is_empty()
                && lacks == (objective == "turf")
        );
        driver.press(Modifiers::COMMAND, Key::Z);
        assert!(*driver.scenario() == bare);
        driver.run_frames(2);
    }
}

#[test]
fn a_model_is_refused_by_an_expedition_which_would_never_show_it() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    let path = home.path().join("wedge.obj");
    std::fs::write(&path, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
    driver.open("expedition".as_ref());
    driver.open(&path);
    driver.wait_until("the refusal", |driver| {
        driver.shows("nothing can be put into it")
    });
    assert!(driver.scenario().layout.models.is_empty());
}
