//! Small habits of the editor that building a level relies on.

use crate::driver::Driver;
use apsis::document::objects::ObjectRef;
use apsis_sim::{Block, ObjectKind};
use egui::{Key, Modifiers};
use glam::{Vec3, vec3};
use tempfile::tempdir;

fn last_box(driver: &Driver) -> Block {
    driver.scenario().layout.blocks.last().unwrap().clone()
}

fn select_box(driver: &mut Driver, index: usize) {
    let object = ObjectRef::at(&driver.scenario().layout, ObjectKind::Block, index);
    driver.app().project.selection.object = object;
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
