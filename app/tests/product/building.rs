//! The Level workspace.

use crate::rig::{Rig, key};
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

fn on_a_floor(rig: &mut Rig) {
    rig.press(Modifiers::COMMAND, Key::N);
}

fn screen(rig: &mut Rig, point: Vec3) -> Pos2 {
    let rect = rig.rect("Viewport");
    let place = rig
        .session()
        .camera
        .rig
        .camera()
        .project(point, rect.aspect_ratio())
        .unwrap();
    rect.lerp_inside(vec2(place.x, place.y))
}

fn frame(rig: &mut Rig) {
    rig.press(Modifiers::NONE, Key::F);
    rig.frames(14);
}

#[test]
fn handles_move_turn_and_size_a_platform_by_snapped_steps_that_each_undo() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    on_a_floor(&mut rig);
    rig.click("Add a platform");
    frame(&mut rig);
    let first = rig.scenario().layout.blocks[1].clone();

    let [from, to] = [0.0, 2.1].map(|x| screen(&mut rig, first.center + Vec3::X * x));
    rig.drag(
        rig.place("X handle"),
        rig.place("X handle") + (to - from),
        4,
    );
    assert_eq!(
        rig.scenario().layout.blocks[1].center,
        first.center + Vec3::X * 2.0
    );

    rig.press(Modifiers::NONE, Key::Num3);
    let [from, to] = [4.0, 5.0].map(|x| screen(&mut rig, first.center + Vec3::X * x));
    rig.drag(
        rig.place("+X handle"),
        rig.place("+X handle") + (to - from),
        4,
    );
    let sized = rig.scenario().layout.blocks[1].clone();
    assert_eq!(
        (sized.size, sized.center),
        (first.size + Vec3::X, first.center + Vec3::X * 2.5)
    );

    rig.press(Modifiers::NONE, Key::Num2);
    let to = screen(&mut rig, sized.center + Vec3::X * 2.0);
    rig.drag(rig.place("Y handle"), to, 4);
    assert_eq!(rig.scenario().layout.blocks[1].rotation, Vec3::Y * 45.0);

    for _ in 0..3 {
        rig.press(Modifiers::COMMAND, Key::Z);
    }
    assert_eq!(rig.scenario().layout.blocks[1], first);
}

#[test]
fn a_deleted_box_and_a_long_drag_with_a_key_held_are_two_undo_steps() {
    let home = tempdir().unwrap();
    let mut rig = Rig::with(
        Launch {
            home: home.path().to_owned(),
            ..Launch::default()
        },
        vec2(760.0, 420.0),
        1.0,
    );
    let before = rig.scenario().clone();
    rig.click("Level");
    rig.click("Bobber");
    rig.press(Modifiers::NONE, Key::Delete);
    let deleted = rig.scenario().clone();
    assert!(
        deleted.layout.blocks.len() == 5
            && deleted
                .layout
                .blocks
                .iter()
                .all(|block| block.name != "Bobber")
    );

    rig.click("Jump");
    rig.send([key(Key::W, true, Modifiers::NONE)]);
    rig.slide("Gravity", 0.2, 0.9, 300);
    rig.send([key(Key::W, false, Modifiers::NONE)]);
    assert_ne!(rig.scenario().feel, before.feel);
    for expected in [deleted, before] {
        rig.press(Modifiers::COMMAND, Key::Z);
        assert_eq!(*rig.scenario(), expected);
    }
}

#[test]
fn a_click_picks_what_is_drawn_under_it_at_any_scale() {
    for scale in [1.0, 1.25, 2.0] {
        let home = tempdir().unwrap();
        let mut rig = Rig::with(
            Launch {
                home: home.path().to_owned(),
                ..Launch::default()
            },
            vec2(1277.0, 721.0) / scale,
            scale,
        );
        rig.press(Modifiers::COMMAND, Key::N);
        rig.press(Modifiers::COMMAND, Key::Num2);
        let first_box = ObjectRef::at(&rig.scenario().layout, apsis_sim::ObjectKind::Block, 0);
        rig.app().project.selection.object = first_box;
        frame(&mut rig);
        let edge = screen(&mut rig, vec3(-3.0, 0.0, -6.0));
        for (down, expected) in [(-1.0, None), (1.0, first_box)] {
            rig.click_at(edge + vec2(0.0, down), PointerButton::Primary);
            assert_eq!(
                rig.app().project.selection.object,
                expected,
                "at scale {scale}"
            );
            rig.frames(12);
        }
    }
}

#[test]
fn on_a_planet_new_things_stand_upright_and_the_player_can_be_dropped_anywhere() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    rig.click("Level");
    let spot = rig.rect("Viewport").lerp_inside(vec2(0.85, 0.75));
    rig.click_at(spot, PointerButton::Secondary);
    rig.click("Add a platform here");
    for _ in 0..12 {
        rig.press(Modifiers::COMMAND, Key::D);
    }
    let added: Vec<_> = rig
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

    frame(&mut rig);
    let top = screen(&mut rig, added[12].to_world(vec3(1.4, 0.25, 1.4)));
    rig.click_at(top, PointerButton::Secondary);
    rig.click("Play from here");
    let ground = rig.session().world().player().pawn.body.ground.unwrap();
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
    let mut rig = Rig::start(home.path());
    let path = home.path().join("big.obj");
    write_grid(&path, 708);
    rig.open(&path);
    let tick = rig.session().timeline().tick();
    rig.frames(2);
    assert!(
        rig.app().is_busy()
            && rig.session().timeline().tick() > tick
            && rig.scenario().layout.models.is_empty()
    );
    rig.until("the import", |rig| rig.scenario().layout.models.len() == 1);
    rig.frames(1);
    assert!(rig.shows("big, 1002528 triangles"));
}

#[test]
fn an_imported_model_is_fitted_saved_by_a_relative_path_and_kept_when_its_file_is_gone() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    let model = home.path().join("my raft.obj");
    let saved = home.path().join("course.toml");
    on_a_floor(&mut rig);
    write_grid(&model, 2);
    rig.press(Modifiers::COMMAND, Key::I);
    rig.enter(model.to_str().unwrap());
    rig.until("the import", |rig| rig.scenario().layout.models.len() == 1);
    let placed = rig.scenario().layout.models[0].clone();
    assert!(
        (placed.file.scale * 300.0 - 3.4).abs() < 1e-3
            && placed.file.offset == vec3(-150.0, -7.0, -150.0)
    );
    assert_eq!(
        (placed.collision, placed.position.y),
        (Collision::Triangles, 0.0)
    );
    rig.app()
        .run_command(Command::ImportModel(model.clone(), ModelRole::Player));
    rig.until("the player's model", |rig| {
        rig.scenario().layout.player.model.is_some()
    });

    Preset::from(rig.scenario().clone())
        .save(&saved, &apsis::base::builtin::PRESETS)
        .unwrap();
    let text = std::fs::read_to_string(&saved).unwrap();
    assert!(text.contains("path = \"my raft.obj\""));
    std::fs::remove_file(&model).unwrap();
    let other_home = tempdir().unwrap();
    let mut rig = Rig::start(other_home.path());
    rig.open(&saved);
    rig.until("the message", |rig| {
        rig.shows("my raft.obj: there is no such file")
    });
    let reopened: Scenario = rig.scenario().clone();
    rig.press(Modifiers::COMMAND, Key::S);
    assert!(reopened.layout.models.len() == 1 && std::fs::read_to_string(&saved).unwrap() == text);
}

#[test]
fn every_kind_of_thing_shows_its_place_when_it_is_selected() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    rig.click("Level");
    let mut seen = Vec::new();
    for name in ["tutorial", "turf"] {
        rig.open(name.as_ref());
        for object in ObjectRef::all(&rig.scenario().layout) {
            if !seen.contains(&(object.kind, object.handle)) {
                seen.push((object.kind, object.handle));
                rig.app().project.selection.object = Some(object);
                rig.frames(2);
                assert!(rig.shows(" Z"), "{object:?}");
            }
        }
    }
    assert!(seen.len() >= 9, "{}", seen.len());
}

#[test]
fn choosing_an_objective_makes_a_game_of_a_bare_level_in_one_undo_step() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    on_a_floor(&mut rig);
    let bare = rig.scenario().clone();
    for objective in ["turf", "expedition"] {
        rig.click("Objective");
        rig.click(objective);
        rig.until("the game", |rig| {
            rig.session().world().player().fighter.is_some()
        });
        let level = rig.session().state().level.clone();
        let lacks = rig.shows("nobody to play against");
        assert!(
            !level.paint_surfaces().all.is_empty()
                && lacks == level.layout().spawn_points.is_empty()
                && lacks == (objective == "turf")
        );
        rig.press(Modifiers::COMMAND, Key::Z);
        assert!(*rig.scenario() == bare);
        rig.frames(2);
    }
}

#[test]
fn a_model_is_refused_by_an_expedition_which_would_never_show_it() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    let path = home.path().join("wedge.obj");
    std::fs::write(&path, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
    rig.open("expedition".as_ref());
    rig.open(&path);
    rig.until("the refusal", |rig| rig.shows("nothing can be put into it"));
    assert!(rig.scenario().layout.models.is_empty());
}
