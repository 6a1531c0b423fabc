//! Adding, drawing and attaching pieces in the Level workspace.

use crate::driver::Driver;
use crate::level_editing::{frame_selection, new_flat_level};
use crate::level_selection::{drag_between, drag_handle, layout, selected};
use apsis::document::objects::PALETTE;
use apsis_sim::{BlockShape, Button, Change, Intent, ObjectKind, Timeline};
use egui::{Key, Modifiers};
use glam::{Vec2, Vec3, vec3};
use tempfile::{TempDir, tempdir};

fn floor_from_above() -> (TempDir, Driver) {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.harness.state_mut().renders_scene = false;
    new_flat_level(&mut driver);
    driver.press(Modifiers::NONE, Key::Num7);
    frame_selection(&mut driver);
    (home, driver)
}

#[test]
fn every_button_adds_its_piece_on_flat_ground_and_on_a_planet() {
    for scenario in ["skyway", "playground"] {
        let home = tempdir().unwrap();
        let mut driver = Driver::opening(home.path(), scenario.as_ref());
        driver.harness.state_mut().renders_scene = false;
        driver.click("Level");
        for piece in PALETTE.iter().filter(|piece| !piece.kind.is_unique()) {
            let before = layout(&driver).objects(piece.kind).count();
            driver.click(&format!("Add {}", piece.noun));
            assert!(
                layout(&driver).objects(piece.kind).count() > before,
                "{}",
                piece.noun
            );
            assert_eq!(
                driver.app().project.selection.active().unwrap().kind,
                piece.kind
            );
        }
        assert_eq!(layout(&driver).check_attachments(), Ok(()));
    }
}

#[test]
fn a_drag_draws_a_solid_on_the_surface_and_stairs_rise_its_way() {
    let (_home, mut driver) = floor_from_above();
    driver.press(Modifiers::NONE, Key::Num4);
    drag_between(&mut driver, vec3(1.05, 0.0, -1.95), vec3(4.0, 0.0, -4.05));
    let slab = &layout(&driver).blocks[1];
    assert_eq!(
        (slab.center, slab.size),
        (vec3(2.5, 0.25, -3.0), vec3(3.0, 0.5, 2.0))
    );

    driver.click("What to draw");
    driver.click("Draw stairs");
    drag_between(&mut driver, vec3(0.0, 0.0, 2.0), vec3(-5.0, 0.0, 4.0));
    let stairs = &layout(&driver).blocks[2];
    assert_eq!(
        (stairs.shape, stairs.center, stairs.size),
        (
            BlockShape::Stairs,
            vec3(-2.5, 1.0, 3.0),
            vec3(2.0, 2.0, 5.0)
        )
    );
    assert!((stairs.rest_pose().rotation * Vec3::NEG_Z).distance(Vec3::NEG_X) < 1e-5);
    driver.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(layout(&driver).blocks.len(), 2);
}

#[test]
fn stairs_join_the_platforms_at_both_ends() {
    let (_home, mut driver) = floor_from_above();
    driver.click("Floor");
    for button in ["Add stairs", "Add a platform", "Add a platform"] {
        driver.click(button);
    }
    let centers: Vec<_> = layout(&driver)
        .blocks
        .iter()
        .skip(1)
        .map(|block| block.center)
        .collect();
    assert_eq!(
        centers,
        [
            vec3(0.0, 1.0, -8.5),
            vec3(0.0, 1.75, -13.0),
            vec3(0.0, 1.75, -19.5)
        ]
    );
}

#[test]
fn a_checkpoint_on_a_platform_follows_every_edit_of_it() {
    let (_home, mut driver) = floor_from_above();
    driver.click("Floor");
    driver.click("Add a platform");
    driver.click("Add a checkpoint");
    let checkpoint = |driver: &Driver| {
        let checkpoint = layout(driver).checkpoints.last().unwrap();
        (
            checkpoint.attached_to.clone(),
            checkpoint.position,
            checkpoint.facing,
        )
    };
    // The camera follows what is added.
    driver.run_frames(14);
    drag_handle(&mut driver, "X handle", Vec3::X);
    assert_eq!(
        checkpoint(&driver),
        ("Platform 1".to_owned(), vec3(1.0, 0.0, -10.5), 0.0)
    );

    driver.press(Modifiers::NONE, Key::Escape);
    driver.click("Platform 1");
    driver.fill("Centre Y", "2.75");
    driver.fill("Rotation Y", "90");
    // The floor has this name already.
    driver.fill("Name", "Floor");
    assert_eq!(
        checkpoint(&driver),
        ("Floor 2".to_owned(), vec3(0.0, 3.0, -11.5), -90.0)
    );
    driver.press(Modifiers::COMMAND, Key::D);
    assert_eq!(checkpoint(&driver).0, "Floor 3");
    driver.press(Modifiers::NONE, Key::Delete);
    assert_eq!(layout(&driver).checkpoints.len(), 1);

    frame_selection(&mut driver);
    drag_between(&mut driver, vec3(0.0, 3.0, -11.5), vec3(3.0, 0.0, 3.0));
    assert_eq!(checkpoint(&driver).0, "Floor");
    assert!(checkpoint(&driver).1.distance(vec3(3.0, 0.0, 3.0)) < 0.2);
}

/// The scenario's game, with the player put somewhere.
fn game_from(driver: &mut Driver, feet: Vec3) -> Timeline {
    let mut game = Timeline::new(driver.session().rules().clone());
    game.change(Change::Place {
        feet,
        heading: Vec3::NEG_Z,
    });
    game
}

#[test]
fn a_new_spring_is_aimed_by_its_target_and_a_platform_goes_under_that() {
    let (_home, mut driver) = floor_from_above();
    driver.click("Floor");
    driver.click("Add a spring");
    assert_eq!(selected(&mut driver), "Target of Spring 1");
    frame_selection(&mut driver);
    drag_handle(&mut driver, "Slide handle", vec3(3.0, 0.0, -2.0));
    // The start is in the middle of the floor, so the spring is 2 m ahead of that.
    let target = vec3(3.0, 3.0, -16.0);
    assert_eq!(layout(&driver).springs[0].target, target);
    driver.click("Add a platform");
    let mut game = game_from(&mut driver, Vec3::NEG_Z * 2.0);
    for _ in 0..200 {
        game.step(Intent::default());
    }
    assert!(game.world().player().pawn.body.feet.distance(target) < 0.05);
}

#[test]
fn a_running_jump_takes_every_coin_of_its_arc() {
    let (_home, mut driver) = floor_from_above();
    driver.click("Floor");
    driver.click("Add coins along a jump");
    let count = layout(&driver).objects(ObjectKind::Coin).count();
    assert!(count >= 4 && driver.shows("Coins 1"));
    let mut game = game_from(&mut driver, Vec3::ZERO);
    let mut has_jumped = false;
    for _ in 0..200 {
        let mut intent = Intent::moving(Vec2::Y);
        if game.world().player().pawn.body.feet.z <= -5.5 {
            intent = intent.holding(Button::Jump, !has_jumped);
            has_jumped = true;
        }
        game.step(intent);
    }
    assert_eq!(game.world().coins(), count);
}

#[test]
fn what_is_added_on_a_wedge_stands_on_its_slope() {
    let (_home, mut driver) = floor_from_above();
    for button in ["Floor", "Add a wedge", "Add a checkpoint"] {
        driver.click(button);
    }
    let checkpoint = &layout(&driver).checkpoints[0];
    assert_eq!(
        (checkpoint.position, checkpoint.attached_to.as_str()),
        (vec3(0.0, 1.0, -8.5), "Wedge 1")
    );
}

#[test]
fn a_zone_turns_neither_the_views_nor_what_is_dragged_out_of_it() {
    let (_home, mut driver) = floor_from_above();
    driver.click("Floor");
    driver.click("Add a gravity zone");
    driver.press(Modifiers::NONE, Key::Num8);
    frame_selection(&mut driver);
    assert!(driver.session().camera.rig.camera().up().distance(Vec3::Y) < 1e-4);
    drag_handle(&mut driver, "X handle", Vec3::X * 6.0);
    let extent = &layout(&driver).gravity_zones[0].extent;
    assert_eq!((extent.center.x, extent.rotation), (6.0, Vec3::ZERO));
}
