//! The lab for every move, through the panels and the command line.

use crate::driver::{Driver, key};
use crate::executable::{json, run, trace};
use apsis_lab::JumpCurve;
use apsis_sim::MoveKind;
use egui::{Key, Modifiers};
use tempfile::tempdir;

const FLAT: &str =
    "format = 1\nkind = \"scenario\"\n[[box]]\ncenter = [0, -0.5, 0]\nsize = [400, 1, 400]\n";

fn pick(driver: &mut Driver, current: &str, wanted: &str) {
    driver.click(current);
    driver.click(wanted);
    driver.run_frames(30);
}

fn with_feel(home: &std::path::Path, feel: &str) -> Driver {
    let mut driver = Driver::start(home);
    driver.click(feel);
    driver
}

#[test]
fn a_picked_move_is_performed_on_a_loop_and_leaves_the_tape_alone() {
    let home = tempdir().unwrap();
    let mut driver = with_feel(home.path(), "acrobat");
    pick(&mut driver, "Moves", "Stomp");
    let tape_end = driver.session().timeline().end();
    let mut starts = 0;
    let mut was_performing = true;
    for _ in 0..500 {
        driver.run_frames(1);
        let shown = driver.session().shown().state.world.player().pawn.body;
        starts += u32::from(shown.is_performing(MoveKind::Stomp) && !was_performing);
        was_performing = shown.is_performing(MoveKind::Stomp);
    }
    assert!(starts >= 2, "{starts}");
    assert_eq!(driver.session().timeline().end(), tape_end);

    driver.send([key(Key::W, true, Modifiers::NONE)]);
    driver.run_frames(10);
    assert!(driver.session().timeline().end() > tape_end);
    assert!(!driver.session().level().planets().is_empty());
}

#[test]
fn typing_a_figure_solves_for_the_picked_move_alone() {
    let home = tempdir().unwrap();
    let mut driver = with_feel(home.path(), "acrobat");
    pick(&mut driver, "Moves", "Second jump");
    let before = driver.scenario().feel.clone();
    driver.fill("Wanted Distance", "12");
    let mut feel = driver.scenario().feel.clone();
    let figures = JumpCurve::of_move(&feel, &feel.routine("second_jump").unwrap())
        .metrics()
        .unwrap();
    assert!(
        (figures.distance - 12.0).abs() < 0.12 && (figures.height - 4.8).abs() < 0.05,
        "{figures:?}"
    );
    feel.second_jump = before.second_jump.clone();
    assert_eq!(feel, before);
}

#[test]
fn running_has_figures_of_its_own_that_can_be_typed() {
    let home = tempdir().unwrap();
    let mut driver = with_feel(home.path(), "acrobat");
    driver.click("Metrics sheet");
    driver.wait_until("the sheet", |driver| {
        driver.shows("Long jump: height 2.40 distance 15.62")
    });
    driver.click("Run: height 0.00 distance 6.64 time 1.37 top_speed 9.60 gap – ledge – shaft –");
    driver.run_frames(30);
    assert!(driver.shows("Measured Reverse: 1.6"));
    driver.fill("Wanted Stop", "0.5");
    assert!((driver.scenario().feel.run.stop_time - 0.5).abs() < 0.034);
}

#[test]
fn a_switch_turns_a_move_on_with_what_it_needs_as_one_undo_step() {
    let home = tempdir().unwrap();
    let mut driver = with_feel(home.path(), "strafer");
    pick(&mut driver, "Moves", "Crouch");
    let before = driver.scenario().feel.clone();
    driver.click("Dash jump switch");
    assert!(driver.scenario().feel.has(MoveKind::DashJump));
    assert_eq!(driver.scenario().feel.dash.speed, 35.0);
    driver.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(driver.scenario().feel, before);
}

#[test]
fn the_sheet_follows_an_edit() {
    let home = tempdir().unwrap();
    let mut driver = with_feel(home.path(), "strafer");
    driver.click("Metrics sheet");
    driver.wait_until("the sheet", |driver| driver.shows("Jump: height 1.42"));
    driver.fill("Gravity value", "12.5");
    driver.wait_until("the new sheet", |driver| driver.shows("Jump: height 2.92"));
}

#[test]
fn the_inputs_that_moves_prints_perform_the_move_in_simulate() {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("flat.toml"), FLAT).unwrap();
    let moves = json(folder.path(), "moves acrobat");
    let third = moves
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["name"] == "third_jump")
        .unwrap();
    let words: Vec<_> = third["inputs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|word| word.as_str().unwrap())
        .collect();
    json(
        folder.path(),
        &format!(
            "simulate flat.toml --feel acrobat --ticks 400 --trace t.csv {}",
            words.join(" ")
        ),
    );
    let highest = trace(&folder.path().join("t.csv"))
        .iter()
        .map(|row| row[2])
        .fold(0.0, f64::max);
    assert!(
        (highest - 6.3).abs() < 0.01 && (third["height"].as_f64().unwrap() - highest).abs() < 1e-3
    );
}

#[test]
fn turn_turns_right_or_left_at_its_rate() {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("flat.toml"), FLAT).unwrap();
    for (turn, velocity_x) in [("90@0..60", 6.0), ("-180@0..30", -6.0)] {
        json(
            folder.path(),
            &format!(
                "simulate flat.toml --ticks 90 --trace t.csv --hold forward@0..90 --turn {turn}"
            ),
        );
        let last = trace(&folder.path().join("t.csv")).pop().unwrap();
        assert!(
            (last[4] - velocity_x).abs() < 1e-3 && last[6].abs() < 1e-3,
            "{last:?}"
        );
    }
}

#[test]
fn jump_solves_a_named_move_and_names_the_moves_when_there_is_no_such_one() {
    let folder = tempdir().unwrap();
    let solved = json(
        folder.path(),
        "jump acrobat --move Long-Jump --target distance=20",
    );
    assert!((solved["distance"].as_f64().unwrap() - 20.0).abs() < 0.2);
    assert!(
        solved["changed"]
            .as_object()
            .unwrap()
            .keys()
            .all(|key| key.starts_with("long_jump."))
    );
    let refused = run(folder.path(), "jump classic --move backflip");
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("it has run, stop, jump"));
}

#[test]
fn a_sheet_is_exported_over_a_sheet_and_over_nothing_else_and_a_name_stays_text() {
    let folder = tempdir().unwrap();
    std::fs::write(
        folder.path().join("a&b.toml"),
        "format = 1\nkind = \"feel\"\npreset = \"strafer\"\n",
    )
    .unwrap();
    for file in ["s.svg", "s.csv", "s.svg", "s.csv"] {
        json(folder.path(), &format!("moves a&b.toml -o {file}"));
    }
    let read = |file: &str| std::fs::read_to_string(folder.path().join(file)).unwrap();
    assert!(
        read("s.svg").contains("Metrics: a&amp;b")
            && read("s.svg").matches("<polyline").count() == 4
    );
    assert!(read("s.csv").contains("\njump,1.424,6.833,0.683,10.000,"));

    std::fs::write(folder.path().join("logo.svg"), "<svg/>").unwrap();
    assert_eq!(
        run(folder.path(), "moves -o logo.svg").status.code(),
        Some(1)
    );
    assert_eq!(read("logo.svg"), "<svg/>");
}

#[test]
fn the_sheet_is_exported_from_the_window_under_the_name_that_is_typed() {
    let home = tempdir().unwrap();
    let mut driver = with_feel(home.path(), "strafer");
    driver.click("Metrics sheet");
    for (button, file) in [("SVG…", "two.svg"), ("CSV…", "two.csv")] {
        let path = home.path().join(file);
        driver.click(button);
        driver.run_frames(3);
        driver.enter(path.to_str().unwrap());
        driver.wait_until("the file", |driver| {
            !driver.app().is_busy() && path.exists()
        });
        assert!(std::fs::read_to_string(path).unwrap().contains("1.42"));
    }
}

#[test]
fn a_moves_table_that_is_set_outside_the_feel_is_answered_with_its_place() {
    let refused = run(
        tempdir().unwrap().path(),
        "simulate gym --set wall_jump.enabled=true",
    );
    assert!(String::from_utf8_lossy(&refused.stderr).contains("did you mean `feel.wall_jump`?"));
}
