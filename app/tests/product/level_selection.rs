//! Selecting several objects in the Level workspace, and editing them together.

use crate::driver::{Driver, pointer};
use crate::level_editing::{frame_selection, new_flat_level, screen_position};
use apsis_sim::{Block, Layout};
use egui::{Event, Key, Modifiers, PointerButton, vec2};
use glam::{Vec3, vec3};
use tempfile::{TempDir, tempdir};

/// A floor, and over it the 2 m cubes A, B and C, seen from above.
fn three_cubes() -> (TempDir, Driver) {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.harness.state_mut().renders_scene = false;
    new_flat_level(&mut driver);
    driver.document().edit("Cubes", |scenario| {
        for (name, center) in [
            ("A", vec3(-4.0, 1.0, -3.0)),
            ("B", vec3(-1.0, 2.0, -3.0)),
            ("C", vec3(4.0, 4.0, -3.0)),
        ] {
            scenario.layout.blocks.push(Block {
                name: name.to_owned(),
                center,
                size: Vec3::splat(2.0),
                ..Block::default()
            });
        }
    });
    driver.press(Modifiers::NONE, Key::Num7);
    frame_selection(&mut driver);
    (home, driver)
}

pub fn layout(driver: &Driver) -> &Layout {
    &driver.scenario().layout
}

fn centers(driver: &Driver) -> Vec<Vec3> {
    layout(driver)
        .blocks
        .iter()
        .skip(1)
        .map(|block| block.center)
        .collect()
}

fn names(driver: &Driver) -> Vec<&str> {
    layout(driver)
        .blocks
        .iter()
        .map(|block| block.name.as_str())
        .collect()
}

/// In alphabetical order.
pub fn selected(driver: &mut Driver) -> String {
    let objects = driver.app().project.selection.to_vec();
    let mut names: Vec<_> = objects
        .iter()
        .map(|object| object.name(layout(driver)))
        .collect();
    names.sort();
    names.join(",")
}

/// It waits, so that the next click is no double click.
pub fn click_on(driver: &mut Driver, point: Vec3) {
    let at = screen_position(driver, point);
    driver.click_at(at, PointerButton::Primary);
    driver.run_frames(20);
}

fn click_cube(driver: &mut Driver, index: usize) {
    click_on(driver, centers(driver)[index] + vec3(-0.7, 1.0, -0.7));
}

pub fn drag_between(driver: &mut Driver, from: Vec3, to: Vec3) {
    let [from, to] = [from, to].map(|point| screen_position(driver, point));
    driver.drag(from, to, 4);
}

pub fn drag_handle(driver: &mut Driver, handle: &str, offset: Vec3) {
    let [from, to] = [Vec3::ZERO, offset].map(|point| screen_position(driver, point));
    let at = driver.center_of(handle);
    driver.drag(at, at + (to - from), 4);
}

fn select_the_cubes(driver: &mut Driver) {
    drag_between(driver, vec3(-5.5, 0.0, -4.5), vec3(5.5, 0.0, -1.5));
    assert_eq!(selected(driver), "A,B,C");
}

#[test]
fn clicks_and_a_marquee_select_in_the_view() {
    let (_home, mut driver) = three_cubes();
    click_cube(&mut driver, 0);
    driver.holding(Modifiers::SHIFT, |driver| click_cube(driver, 2));
    assert_eq!(selected(&mut driver), "A,C");
    driver.holding(Modifiers::COMMAND, |driver| click_cube(driver, 0));
    assert_eq!(selected(&mut driver), "C");

    select_the_cubes(&mut driver);
    driver.holding(Modifiers::COMMAND, |driver| {
        drag_between(driver, vec3(-5.5, 0.0, -4.5), vec3(-2.5, 0.0, -1.5));
    });
    assert_eq!(selected(&mut driver), "B,C");
    driver.press(Modifiers::COMMAND, Key::A);
    assert_eq!(selected(&mut driver), "A,B,C,Floor,Start");
}

#[test]
fn the_list_selects_ranges_and_finds_by_name() {
    let (_home, mut driver) = three_cubes();
    driver.click("Floor");
    driver.holding(Modifiers::SHIFT, |driver| driver.click("B"));
    assert_eq!(selected(&mut driver), "A,B,Floor");
    driver.holding(Modifiers::COMMAND, |driver| driver.click("A"));
    assert_eq!(selected(&mut driver), "B,Floor");
    driver.press(Modifiers::NONE, Key::Escape);
    assert!(driver.shows("Start"));
    driver.fill("Find an object", "FLO");
    assert!(driver.shows("Floor") && !driver.shows("Start"));
    driver.press(Modifiers::COMMAND, Key::A);
    assert_eq!(selected(&mut driver), "Floor");
    driver.click("Add a coin");
    assert!(driver.shows("Start"));
}

#[test]
fn several_move_turn_and_stretch_as_one_and_each_is_one_undo_step() {
    let (_home, mut driver) = three_cubes();
    let first = centers(&driver);
    select_the_cubes(&mut driver);
    drag_handle(&mut driver, "X handle", Vec3::X * 1.05);
    assert_eq!(
        centers(&driver),
        [
            vec3(-3.0, 1.0, -3.0),
            vec3(0.0, 2.0, -3.0),
            vec3(5.0, 4.0, -3.0)
        ]
    );

    // From 10 m to 15 m wide, with the left side at -4 staying put.
    driver.press(Modifiers::NONE, Key::Num3);
    drag_handle(&mut driver, "+X handle", Vec3::X * 5.0);
    assert_eq!(
        centers(&driver),
        [
            vec3(-2.5, 1.0, -3.0),
            vec3(2.0, 2.0, -3.0),
            vec3(9.5, 4.0, -3.0)
        ]
    );
    assert_eq!(layout(&driver).blocks[1].size, vec3(3.0, 2.0, 2.0));

    // The handle is half way between +X and +Z, so this is a quarter turn to the left about (3.5, -3).
    driver.press(Modifiers::NONE, Key::Num2);
    let to = screen_position(&mut driver, vec3(5.5, 2.5, -5.0));
    driver.drag(driver.center_of("Y handle"), to, 4);
    assert_eq!(
        centers(&driver),
        [
            vec3(3.5, 1.0, 3.0),
            vec3(3.5, 2.0, -1.5),
            vec3(3.5, 4.0, -9.0)
        ]
    );
    assert_eq!(layout(&driver).blocks[2].rotation, Vec3::Y * 90.0);
    for _ in 0..3 {
        driver.press(Modifiers::COMMAND, Key::Z);
    }
    assert_eq!(centers(&driver), first);
}

#[test]
fn a_typed_value_sets_all_of_them_and_they_align() {
    let (_home, mut driver) = three_cubes();
    select_the_cubes(&mut driver);
    driver.click("Space evenly across");
    driver.click("Align tops");
    assert_eq!(
        centers(&driver),
        [-4.0, 0.0, 4.0].map(|x| vec3(x, 4.0, -3.0))
    );
    driver.fill("Centre Y", "7");
    assert_eq!(
        centers(&driver),
        [-4.0, 0.0, 4.0].map(|x| vec3(x, 7.0, -3.0))
    );
    driver.press(Modifiers::COMMAND, Key::Z);
    assert!(centers(&driver).iter().all(|center| center.y == 4.0));
}

#[test]
fn duplicates_of_several_repeat_the_last_offset() {
    let (_home, mut driver) = three_cubes();
    select_the_cubes(&mut driver);
    driver.press(Modifiers::COMMAND, Key::D);
    drag_handle(&mut driver, "X handle", Vec3::X);
    driver.press(Modifiers::COMMAND, Key::D);
    let centers = centers(&driver);
    for index in 0..3 {
        assert_eq!(centers[index + 3] - centers[index], vec3(1.0, 0.0, -4.5));
        assert_eq!(centers[index + 6] - centers[index], vec3(2.0, 0.0, -9.0));
    }
    assert_eq!(names(&driver)[7..], ["A 3", "B 3", "C 3"]);
}

#[test]
fn a_group_is_picked_whole_renamed_hidden_and_locked() {
    let (_home, mut driver) = three_cubes();
    select_the_cubes(&mut driver);
    driver.press(Modifiers::COMMAND, Key::G);
    driver.press(Modifiers::NONE, Key::F2);
    driver.enter("Tower \"1\"");
    assert!(
        layout(&driver)
            .blocks
            .iter()
            .skip(1)
            .all(|block| block.tags.group == "Tower \"1\"")
    );
    driver.press(Modifiers::NONE, Key::Escape);
    click_cube(&mut driver, 1);
    assert_eq!(selected(&mut driver), "A,B,C");
    click_cube(&mut driver, 0);
    assert_eq!(selected(&mut driver), "A");

    driver.press(Modifiers::NONE, Key::H);
    driver.press(Modifiers::NONE, Key::Escape);
    click_cube(&mut driver, 0);
    assert_eq!(selected(&mut driver), "Floor");
    driver.press(Modifiers::COMMAND, Key::L);
    driver.press(Modifiers::NONE, Key::Delete);
    assert!(driver.shows("That is locked") && !driver.shows("X handle"));
    click_cube(&mut driver, 0);
    assert_eq!(selected(&mut driver), "");
    driver.press(Modifiers::ALT, Key::H);
    click_cube(&mut driver, 0);
    driver.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::G);
    assert!(
        layout(&driver)
            .blocks
            .iter()
            .all(|block| block.tags.group.is_empty() && !block.tags.hidden)
    );
}

#[test]
fn what_is_cut_is_pasted_at_the_pointer_and_upright_on_another_scenarios_planet() {
    let (_home, mut driver) = three_cubes();
    click_cube(&mut driver, 0);
    driver.click("Add a coin");
    select_outer_cubes(&mut driver);
    let text = driver.clipboard_after(Event::Cut).unwrap();
    assert!(names(&driver) == ["Floor", "B"] && layout(&driver).coins.is_empty());
    let at = screen_position(&mut driver, vec3(1.0, 0.0, 3.0));
    driver.send([Event::PointerMoved(at)]);
    driver.send([Event::Paste(text.clone())]);
    assert_eq!(
        centers(&driver)[1..],
        [vec3(-3.0, 1.0, 3.0), vec3(5.0, 4.0, 3.0)]
    );
    assert_eq!(layout(&driver).coins[0].attached_to, "A");

    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.click("Level");
    let at = driver.rect("Viewport").lerp_inside(vec2(0.85, 0.75));
    driver.send([Event::PointerMoved(at)]);
    driver.send([Event::Paste(text)]);
    let [first, second] = [6, 7].map(|index| layout(&driver).blocks[index].rest_pose());
    assert!(first.to_local(second.center).distance(vec3(8.0, 3.0, 0.0)) < 0.01);
    assert!((first.rotation * Vec3::Y).angle_between(first.center + second.center) < 0.05);

    let before = driver.scenario().clone();
    driver.send([Event::Paste("milk, eggs".to_owned())]);
    driver.run_frames(2);
    assert!(driver.shows("Nothing was pasted") && *driver.scenario() == before);
}

fn select_outer_cubes(driver: &mut Driver) {
    click_cube(driver, 0);
    driver.holding(Modifiers::SHIFT, |driver| click_cube(driver, 2));
}

#[test]
fn escape_takes_back_a_drag_and_keeps_the_selection() {
    let (_home, mut driver) = three_cubes();
    let first = centers(&driver);
    select_the_cubes(&mut driver);
    let at = driver.center_of("X handle");
    driver.send([Event::PointerMoved(at)]);
    driver.send([pointer(at, PointerButton::Primary, true)]);
    for distance in [30.0, 60.0] {
        driver.send([Event::PointerMoved(at + vec2(distance, 0.0))]);
    }
    assert_ne!(centers(&driver), first);
    driver.press(Modifiers::NONE, Key::Escape);
    driver.send([pointer(at, PointerButton::Primary, false)]);
    assert_eq!(
        (centers(&driver), selected(&mut driver)),
        (first, "A,B,C".to_owned())
    );
    assert_eq!(driver.document().next_undo(), Some("Cubes"));
}

#[test]
fn what_is_pasted_in_the_air_from_above_keeps_its_height() {
    let (_home, mut driver) = three_cubes();
    click_cube(&mut driver, 2);
    let text = driver.clipboard_after(Event::Copy).unwrap();
    let at = screen_position(&mut driver, vec3(8.0, 0.0, 2.0));
    driver.send([Event::PointerMoved(at)]);
    driver.send([Event::Paste(text)]);
    assert_eq!(centers(&driver)[3], vec3(8.0, 4.0, 2.0));
}
