//! Small habits of the editor that building a level relies on.

use crate::driver::{Driver, key};
use apsis::document::objects::ObjectRef;
use apsis_sim::{Block, ObjectKind};
use egui::{Event, Key, Modifiers, vec2};
use glam::{Vec3, vec3};
use tempfile::tempdir;

fn last_box(driver: &Driver) -> Block {
    driver.scenario().layout.blocks.last().unwrap().clone()
}

fn select_box(driver: &mut Driver, index: usize) {
    let object = ObjectRef::at(&driver.scenario().layout, ObjectKind::Block, index);
    driver.app().project.selection.select(object);
    driver.run_frames(1);
}

fn move_last_box(driver: &mut Driver, center: Vec3) {
    driver.document().edit("Move", |scenario| {
        let last = scenario.layout.blocks.len() - 1;
        scenario.layout.blocks[last].center = center;
    });
    driver.run_frames(2);
}

#[test]
fn copies_and_new_platforms_continue_a_row_that_is_seen_from_the_side() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.press(Modifiers::COMMAND, Key::N);
    driver.click("Add a platform");
    let first = last_box(&driver).center;
    // The camera looks along -Z, and the stairs go along X.
    let step = vec3(5.0, 0.5, 0.0);
    driver.press(Modifiers::COMMAND, Key::D);
    move_last_box(&mut driver, first + step);

    driver.press(Modifiers::COMMAND, Key::D);
    assert_eq!(last_box(&driver).center, first + step * 2.0);
    driver.click("Add a platform");
    assert_eq!(last_box(&driver).center, first + step * 3.0);

    // A row is also found from the level alone, as after it is opened again.
    driver.app().project.selection = Default::default();
    select_box(&mut driver, 4);
    driver.press(Modifiers::COMMAND, Key::D);
    assert_eq!(last_box(&driver).center, first + step * 4.0);

    // A copy of a box from the middle of the list repeats its own offset.
    select_box(&mut driver, 1);
    driver.press(Modifiers::COMMAND, Key::D);
    move_last_box(&mut driver, first + Vec3::Y * 3.0);
    driver.press(Modifiers::COMMAND, Key::D);
    assert_eq!(last_box(&driver).center, first + Vec3::Y * 6.0);
}

#[test]
fn a_platform_after_a_moving_one_goes_beyond_the_end_of_its_path() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.press(Modifiers::COMMAND, Key::N);
    driver.click("Add a platform");
    driver.click("Add a waypoint");
    let lift = last_box(&driver);
    let path_end = lift.center + lift.motion.waypoints[0].offset;
    assert_eq!(path_end, lift.center + Vec3::NEG_Z * 6.5);

    for selects_the_box in [false, true] {
        if selects_the_box {
            select_box(&mut driver, 1);
        }
        driver.click("Add a platform");
        assert_eq!(last_box(&driver).center, path_end + Vec3::NEG_Z * 6.5);
    }
}

#[test]
fn the_gun_that_came_with_a_fight_object_goes_with_the_last_one() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.press(Modifiers::COMMAND, Key::N);
    driver.run_frames(1);
    let unarmed = driver.scenario().clone();
    for button in ["Add a pickup", "Add a character", "Add a team base"] {
        driver.click(button);
        let first = driver.app().project.selection.active();
        driver.click("Add a pickup");
        driver.press(Modifiers::NONE, Key::Delete);
        assert!(
            driver.session().world().player().fighter.is_some(),
            "{button}"
        );
        let armed = driver.scenario().clone();

        driver.app().project.selection.select(first);
        driver.press(Modifiers::NONE, Key::Delete);
        assert_eq!(*driver.scenario(), unarmed, "{button}");
        driver.run_frames(1);
        assert!(
            driver.session().world().player().fighter.is_none(),
            "{button}"
        );
        driver.press(Modifiers::COMMAND, Key::Z);
        assert_eq!(*driver.scenario(), armed, "{button}");
        driver.press(Modifiers::COMMAND, Key::Y);
    }

    // A cast that the user has tuned meanwhile is their work, and stays.
    driver.click("Add a pickup");
    driver
        .document()
        .edit("Damage", |scenario| scenario.cast.weapons[0].damage = 7.0);
    driver.press(Modifiers::NONE, Key::Delete);
    assert_eq!(driver.scenario().layout.player.character, "");
    assert_eq!(driver.scenario().cast.weapons[0].damage, 7.0);
}

fn settled_eye(driver: &mut Driver) -> Vec3 {
    driver.run_frames(14);
    driver.session().camera.eye()
}

#[test]
fn each_workspace_keeps_its_own_camera() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.click("Planet");
    let sunlit = settled_eye(&mut driver);
    let middle = driver.rect("Viewport").center();
    driver.drag(middle, middle + vec2(200.0, 0.0), 4);
    let turned = settled_eye(&mut driver);
    assert!(turned.angle_between(sunlit) > 0.5);

    driver.click("Level");
    driver.press(Modifiers::NONE, Key::F);
    let framed = settled_eye(&mut driver);
    assert!(driver.session().camera.is_free);
    driver.click("Jump");
    assert!(!driver.session().camera.is_free);
    driver.click("Planet");
    assert!(settled_eye(&mut driver).distance(turned) < 0.01);
    driver.click("Level");
    assert!(settled_eye(&mut driver).distance(framed) < 0.01);
}

#[test]
fn shift_lowers_the_free_camera_only_over_the_viewport_with_nothing_selected() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.click("Level");
    driver.press(Modifiers::NONE, Key::F);
    let framed = settled_eye(&mut driver);
    driver.send([key(Key::ShiftLeft, true, Modifiers::SHIFT)]);
    driver.click("Bobber");
    assert!(settled_eye(&mut driver).distance(framed) < 0.01);
    // With something selected, it is held to select more.
    driver.send([Event::PointerMoved(driver.rect("Viewport").center())]);
    assert!(settled_eye(&mut driver).distance(framed) < 0.01);
    driver.app().project.selection.select(None);

    assert!(settled_eye(&mut driver).distance(framed) > 1.0);
}

#[test]
fn escape_releases_the_mouse_and_then_deselects() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.click("Level");
    driver.click("Bobber");
    driver.click("Play with the mouse");
    driver.press(Modifiers::NONE, Key::Escape);
    assert!(driver.app().project.selection.active().is_some());
    driver.press(Modifiers::NONE, Key::Escape);
    assert!(driver.shows("Nothing is selected"));
}

#[test]
fn the_editor_opens_in_the_workspace_that_it_was_closed_in() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.click("Look");
    eframe::App::on_exit(driver.app());
    drop(driver);
    let mut driver = Driver::start(home.path());
    assert_eq!(driver.app().editor.tabs.active_info().name, "Look");
}

#[test]
fn only_a_level_with_a_planet_says_which_way_gravity_pulls() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.click("Level");
    assert!(driver.shows("Gravity"));
    driver.press(Modifiers::COMMAND, Key::N);
    driver.run_frames(2);
    assert!(driver.shows("Ruler") && !driver.shows("Gravity"));
}
