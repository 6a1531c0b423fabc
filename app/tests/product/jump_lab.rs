//! The jump lab, through the panels.

use crate::driver::{Driver, key};
use apsis::base::builtin::PRESETS;
use apsis::editor::Action;
use apsis_files::{LoadHooks, Recording};
use apsis_lab::{JumpCurve, JumpMetrics, Press};
use apsis_sim::{Solid, Timeline};
use egui::{Key, Modifiers, vec2};
use tempfile::tempdir;

const GAP: &str = "format = 1\nkind = \"scenario\"\n[feel.run]\nspeed = 6\n[goal]\ncenter = [0, 1, -12]\n\
    [[box]]\ncenter = [0, -0.5, 0]\nsize = [3, 1, 2]\n[[box]]\nname = \"Far\"\ncenter = [0, -0.5, -27.2]\nsize = [3, 1, 40]\n";

fn at_a_gap(home: &std::path::Path) -> Driver {
    let mut driver = Driver::start(home);
    std::fs::write(home.join("gap.toml"), GAP).unwrap();
    driver.open(&home.join("gap.toml"));
    driver.run_frames(2);
    driver
}

fn figures(driver: &Driver) -> JumpMetrics {
    JumpCurve::measure(&driver.scenario().feel, Press::Held)
        .metrics()
        .unwrap()
}

#[test]
fn miss_a_jump_scrub_back_change_gravity_and_keep_the_take_that_lands() {
    let home = tempdir().unwrap();
    let mut driver = at_a_gap(home.path());
    let before = driver.session().timeline().tick();
    driver.send([Key::W, Key::Space].map(|pressed| key(pressed, true, Modifiers::NONE)));
    driver.wait_until("the fall", |driver| {
        driver.session().world().progress.falls == 1
    });
    driver.send([Key::W, Key::Space].map(|pressed| key(pressed, false, Modifiers::NONE)));
    driver.playback().seek(before);

    driver.fill("Gravity value", "18");
    assert!(driver.shows("Falls"));
    driver.fill("Gravity value", "11");
    assert!(driver.shows("Lands on Far") && driver.session().timeline().tick() == before);
    driver.click("Keep this take");
    driver.press(Modifiers::NONE, Key::P);
    let world = driver.session().world().clone();
    assert!(
        world.player().pawn.body.ground.unwrap().solid == Solid::Block(1)
            && world.progress.falls == 0
            && world.progress.tuned
    );
}

#[test]
fn reach_follows_the_feel() {
    let home = tempdir().unwrap();
    let mut driver = at_a_gap(home.path());
    driver.click("Reach");
    driver.wait_until("a no", |driver| {
        driver.shows("No way to the goal was found")
    });
    driver.fill("Gravity value", "12");
    driver.wait_until("a yes", |driver| driver.shows("The goal can be reached"));
}

#[test]
fn typing_a_height_or_dragging_the_curve_finds_parameters_and_spares_locked_ones() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    let first = figures(&driver);
    driver.fill("Wanted Height", "3");
    let typed = figures(&driver);
    assert!(
        (typed.height - 3.0).abs() < 0.03 && (typed.air_time - first.air_time).abs() < 0.04,
        "{typed:?}"
    );

    let gravity = driver.scenario().feel.gravity;
    driver.click("Lock parameters");
    driver.click("Lock gravity");
    driver.click("Lock parameters");
    let end = driver.center_of("End of the jump");
    driver.drag(end, end + vec2(25.0, 0.0), 5);
    let dragged = figures(&driver);
    assert!(
        dragged.fall_time > typed.fall_time + 0.08
            && (dragged.height - 3.0).abs() < 0.03
            && driver.scenario().feel.gravity == gravity
    );
    driver.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(figures(&driver), typed);
}

#[test]
fn b_swaps_the_pinned_feels_and_their_differences_are_listed() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.click("Pin A");
    driver.fill("Gravity value", "40");
    for expected in [28.0, 40.0, 28.0] {
        driver.press(Modifiers::NONE, Key::B);
        assert_eq!(driver.session().state().rules.feel.gravity, expected);
    }
    assert!(driver.shows("Gravity: A 28, B 40") && !driver.shows("Decay: A"));
}

#[test]
fn a_recording_with_edits_and_a_model_opens_as_the_same_game_and_an_altered_one_says_where_it_departs()
 {
    let home = tempdir().unwrap();
    let mut driver = at_a_gap(home.path());
    let path = home.path().join("run.apsis");
    driver.send([key(Key::D, true, Modifiers::NONE)]);
    driver.slide("Gravity", 0.3, 0.6, 6);
    driver.send([key(Key::D, false, Modifiers::NONE)]);
    std::fs::write(
        home.path().join("a 'b'.obj"),
        "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 3 2\n",
    )
    .unwrap();
    driver.open(&home.path().join("a 'b'.obj"));
    driver.wait_until("the model", |driver| {
        driver.scenario().layout.models.len() == 1
    });
    driver.app().commands.send(Action::Restart);
    driver.run_frames(5);
    driver.playback().pause();
    driver.app().commands.send(Action::SaveRecording);
    driver.run_frames(3);
    driver.enter(path.to_str().unwrap());
    driver.wait_until("the file", |driver| {
        !driver.app().is_busy() && path.exists()
    });
    let world = driver.session().world().clone();
    let scenario = driver.scenario().clone();

    let other_home = tempdir().unwrap();
    let mut driver = Driver::start(other_home.path());
    driver.open(&path);
    driver.wait_until("the end of the tape", |driver| {
        driver.document().name == "run" && driver.playback().is_paused()
    });
    assert!(
        *driver.session().world() == world
            && *driver.scenario() == scenario
            && !driver.shows("departs")
    );
    assert_eq!(
        *Timeline::replay(driver.session().timeline().tape(), |_| {}).world(),
        world
    );

    let mut altered = Recording::load(
        &path,
        &PRESETS,
        LoadHooks {
            tweak: &|_| Ok(()),
            load_collision_mesh: &mut |_| None,
        },
    )
    .unwrap();
    altered.path[7].x += 0.01;
    altered.save(&path).unwrap();
    driver.open(&path);
    driver.wait_until("the warning", |driver| {
        driver.shows("departs from this recording at tick 7")
    });
}
