//! Reach in the editor: its verdict, its card, its fits, its marks and its comparison of two feels.

use crate::driver::Driver;
use crate::regressions::scenario_text;
use apsis::base::builtin::PRESETS;
use apsis::document::objects::ObjectRef;
use apsis_files::{LoadHooks, Recording};
use apsis_lab::HopReport;
use apsis_sim::{ObjectKind, Outcome, Timeline};
use egui::{Key, Modifiers, PointerButton, vec2};
use glam::{Vec3, vec3};
use tempfile::{TempDir, tempdir};

const STONES: usize = 6;
/// In metres. Each stone is 6 m long.
const STONE_SPACING: f32 = 8.0;

/// A row of stones with gaps of 2 m, and the goal on the last. At 6 m/s a jump is about 5 m long.
fn stones(more: &str) -> String {
    let mut text = "[feel.run]\nspeed = 6\n[goal]\ncenter = [0, 1, -40]\n".to_owned();
    for index in 0..STONES {
        let z = -STONE_SPACING * index as f32;
        text += &format!(
            "[[box]]\nname = \"Stone {index}\"\ncenter = [0, -0.5, {z}]\nsize = [3, 1, 6]\n"
        );
    }
    text + more
}

fn with_reach(body: &str) -> (TempDir, Driver) {
    let home = tempdir().unwrap();
    let path = home.path().join("level.toml");
    std::fs::write(&path, scenario_text(body)).unwrap();
    let mut driver = Driver::opening(home.path(), &path);
    driver.harness.state_mut().renders_scene = false;
    driver.click("Level");
    driver.click("Reach");
    settle(&mut driver);
    (home, driver)
}

/// Returns how many hops were measured for the last edit.
fn settle(driver: &mut Driver) -> usize {
    driver.run_frames(2);
    driver.wait_until("the end of the analysis", |driver| {
        driver.app().editor.reach.measured_count().is_some()
    });
    driver.run_frames(2);
    driver.app().editor.reach.measured_count().unwrap()
}

fn hop_onto(driver: &mut Driver, name: &str) -> HopReport {
    let mut reports = driver.app().editor.reach.reports();
    reports.find(|report| report.to == name).unwrap().clone()
}

fn stone_z(driver: &Driver, index: usize) -> f32 {
    driver.scenario().layout.blocks[index].center.z
}

fn select_stones(driver: &mut Driver, indices: &[usize]) {
    let layout = driver.scenario().layout.clone();
    let stone = |index: &usize| ObjectRef::at(&layout, ObjectKind::Block, *index).unwrap();
    driver
        .app()
        .project
        .selection
        .select(indices.iter().map(stone));
    driver.run_frames(3);
}

fn click_in_world(driver: &mut Driver, point: Vec3) {
    let rect = driver.rect("Viewport");
    let camera = driver.session().camera.rig.camera();
    let place = camera.project(point, rect.aspect_ratio()).unwrap();
    driver.click_at(
        rect.lerp_inside(vec2(place.x, place.y)),
        PointerButton::Primary,
    );
}

fn is_looking_at(driver: &mut Driver, point: Vec3) -> bool {
    let ray = driver.session().camera.center_ray();
    driver.session().camera.is_free && (point - ray.origin).cross(ray.direction).length() < 3.0
}

fn fit(driver: &mut Driver, field: &str, text: &str) {
    driver.fill(field, text);
    driver.wait_until("the fit", |driver| !driver.shows("Moving the platforms"));
    settle(driver);
}

#[test]
fn a_click_on_a_hop_or_on_its_column_shows_its_card() {
    let (_home, mut driver) = with_reach(&stones(""));
    assert!(driver.shows("The goal can be reached") && !driver.shows("Stone 0 to Stone 1"));
    let path = hop_onto(&mut driver, "Stone 1").path;
    click_in_world(&mut driver, path[path.len() / 2]);
    assert!(driver.shows("Stone 0 to Stone 1") && driver.shows("a run and a jump"));
    assert!(driver.shows("2.0 m, +0.0 m"));
    assert!(driver.app().project.selection.is_empty());
    let title = driver.center_of("Stone 0 to Stone 1");
    let aside = title + vec2(200.0, -40.0);
    driver.drag(title, aside, 8);
    assert!(driver.center_of("Stone 0 to Stone 1").distance(aside) < 2.0);
    driver.press(Modifiers::NONE, Key::Escape);
    assert!(!driver.shows("a run and a jump"));

    // It has room for eight columns.
    let third_column = driver
        .rect("Chart of the hops")
        .lerp_inside(vec2(2.5 / 8.0, 0.5));
    driver.click_at(third_column, PointerButton::Primary);
    assert!(driver.shows("Stone 2 to Stone 3") && driver.shows("a run and a jump"));
}

#[test]
fn a_typed_margin_moves_all_that_lies_beyond_once_and_is_one_undo_step() {
    let coin = "[[coin]]\nposition = [0, 1, -16]\nattached_to = \"Stone 2\"\n";
    let (_home, mut driver) = with_reach(&stones(coin));
    let before = driver.scenario().clone();
    let slack = hop_onto(&mut driver, "Stone 2").measure.plain_margin - 0.5;
    select_stones(&mut driver, &[2]);
    fit(&mut driver, "Plain margin value", "0.5");

    let moved = -16.0 - stone_z(&driver, 2);
    assert!(
        slack > 1.0 && (moved - slack).abs() < 0.25,
        "{moved} {slack}"
    );
    assert_eq!(stone_z(&driver, 1), -8.0);
    assert!((stone_z(&driver, 5) + 40.0 + moved).abs() < 0.01);
    assert!((driver.scenario().layout.coins[0].position.z - stone_z(&driver, 2)).abs() < 0.01);
    assert!(driver.shows("Stone 1 to Stone 2") && driver.shows("The goal can be reached"));
    assert_eq!(driver.document().undo().as_deref(), Some("Fit the margin"));
    assert!(*driver.scenario() == before && driver.document().next_undo().is_none());
}

#[test]
fn a_typed_window_fits_every_hop_onto_the_selection() {
    let (_home, mut driver) = with_reach(&stones(""));
    select_stones(&mut driver, &[1, 3]);
    assert!(driver.shows("2 hops onto the selection"));
    fit(&mut driver, "Window value", "8");
    for name in ["Stone 1", "Stone 3"] {
        assert!(
            hop_onto(&mut driver, name)
                .measure
                .window
                .unwrap()
                .abs_diff(8)
                <= 1
        );
    }
    assert!((stone_z(&driver, 1) - stone_z(&driver, 2) - STONE_SPACING).abs() < 0.01);
}

#[test]
fn a_fit_that_is_refused_or_overtaken_by_an_edit_moves_nothing() {
    let (_home, mut driver) = with_reach(&stones("locked = true\n"));
    select_stones(&mut driver, &[2]);
    fit(&mut driver, "With all moves value", "0.5");
    assert!(driver.shows("Stone 5 would have to move, and is locked"));

    driver
        .document()
        .edit("Unlock", |it| it.layout.blocks[5].tags.locked = false);
    settle(&mut driver);
    driver.click("With all moves value");
    driver.type_text("0.5");
    driver.send([crate::driver::key(Key::Enter, true, Modifiers::NONE)]);
    driver
        .document()
        .edit("Widen", |it| it.layout.blocks[0].size.x = 4.0);
    driver.wait_until("the refusal", |driver| {
        driver.shows("you had gone on editing")
    });
    assert!(stone_z(&driver, 2) == -16.0 && driver.scenario().layout.blocks[0].size.x == 4.0);
}

#[test]
fn moving_a_platform_measures_only_its_own_hops_and_never_blanks_the_verdict() {
    let (_home, mut driver) = with_reach(&stones(""));
    let far = hop_onto(&mut driver, "Stone 5");
    for step in 1..=10 {
        let z = -8.0 - 0.1 * step as f32;
        driver
            .document()
            .edit("Move", |it| it.layout.blocks[1].center.z = z);
        driver.run_frames(1);
        assert!(driver.shows("The goal can be reached"));
    }
    assert!(settle(&mut driver) <= 2);
    assert_eq!(hop_onto(&mut driver, "Stone 5"), far);
    assert!((hop_onto(&mut driver, "Stone 1").measure.gap - 3.0).abs() < 0.05);
    assert!((hop_onto(&mut driver, "Stone 2").measure.gap - 1.0).abs() < 0.05);
}

#[test]
fn a_no_names_the_nearest_miss_and_one_click_looks_at_it() {
    let text = stones("").replace("[0, -0.5, -40]", "[0, -0.5, -45]");
    let (_home, mut driver) = with_reach(&text.replace("[0, 1, -40]", "[0, 1, -47]"));
    driver.wait_until("the no", |driver| {
        driver.shows("No way to the goal was found")
    });
    assert!(
        driver.shows("The nearest miss is Stone 4 to Stone 5") && !driver.shows("Watch the run")
    );
    driver.click("Show me");
    assert!(driver.shows("falls short") && is_looking_at(&mut driver, vec3(0.0, 0.0, -38.5)));
}

#[test]
fn the_counts_step_through_the_marks() {
    let flaws = "[[box]]\nname = \"Cellar\"\ncenter = [6, -8, -8]\nsize = [6, 1, 6]\n\
        [[coin]]\nposition = [0, 20, -8]\n[[coin]]\nposition = [0, 20, -30]\n\
        [[coin]]\nposition = [0, 1, -16]\n";
    let (_home, mut driver) = with_reach(&stones(flaws));
    for (number, z) in [(1, -8.0), (2, -30.0), (1, -8.0)] {
        driver.click("2 out of reach");
        driver.run_frames(10);
        assert!(is_looking_at(&mut driver, vec3(0.0, 20.0, z)));
        assert!(driver.shows(&format!("No way to Coin {number} was found")));
    }
    driver.click("1 dead end");
    assert!(driver.shows("No way out of Cellar was found"));
    assert!(is_looking_at(&mut driver, vec3(6.0, -7.5, -8.0)));
}

#[test]
fn with_two_feels_pinned_the_hops_that_one_breaks_are_counted() {
    // The gap before the last stone is 3.5 m.
    let (_home, mut driver) = with_reach(&stones("").replace("-40]", "-41.5]"));
    driver.click("Jump");
    driver.click("Pin A");
    driver.document().edit("Slow", |it| it.feel.run.speed = 3.0);
    driver.run_frames(2);
    assert!(!driver.shows("Against A"));
    driver.click("Pin B");
    settle(&mut driver);
    assert!(driver.shows("Against A") && !driver.shows("mended"));
    driver.click("1 hop broken");
    assert!(driver.shows("Stone 4 to Stone 5") && driver.shows("falls short"));

    driver.press(Modifiers::NONE, Key::B);
    settle(&mut driver);
    assert!(driver.shows("Against B") && driver.shows("1 hop mended") && !driver.shows("broken"));
}

#[test]
fn the_proving_run_can_be_watched_and_saved() {
    let (home, mut driver) = with_reach(&stones(""));
    driver.click("Watch the run");
    driver.wait_until("the ghost at the goal", |driver| {
        driver.session().camera.eye().z < -20.0
    });
    driver.wait_until("the camera's return", |driver| {
        !driver.session().camera.is_free
    });

    let path = home.path().join("proof.apsis");
    driver.click("Save the run as a recording…");
    driver.run_frames(2);
    driver.enter(path.to_str().unwrap());
    driver.wait_until("the file", |driver| {
        !driver.app().is_busy() && path.exists()
    });
    let hooks = LoadHooks {
        tweak: &|_| Ok(()),
        load_collision_mesh: &mut |_| None,
    };
    let tape = Recording::load(&path, &PRESETS, hooks).unwrap().tape;
    assert_eq!(
        Timeline::replay(&tape, |_| {}).world().progress.outcome,
        Outcome::Won
    );
}
