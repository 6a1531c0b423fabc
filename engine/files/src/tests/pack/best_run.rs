//! Cutting a winning run out of a tape.

use super::samples::level;
use crate::*;
use apsis_sim::{Button, Change, Intent, Outcome, Rules, Timeline};
use glam::Vec2;
use std::sync::Arc;
use tempfile::tempdir;

const COURSE: &str =
    "goal.center = [0, 1, -8]\n[[box]]\ncenter = [0, -0.5, 0]\nsize = [40, 1, 40]\n";

fn rules(body: &str) -> Arc<Rules> {
    let scenario = level(tempdir().unwrap().path(), body);
    Arc::new(scenario.rules(Arc::default()))
}

/// `None` if it has not won in ten seconds.
fn run_forward(timeline: &mut Timeline, speed: f32) -> Option<u32> {
    for _ in 0..600 {
        timeline.step(Intent {
            movement: Vec2::Y * speed,
            ..Intent::default()
        });
        if timeline.world().progress.outcome == Outcome::Won {
            return Some(timeline.world().progress.clock);
        }
    }
    None
}

#[test]
fn the_fastest_of_several_attempts_is_cut_out_and_survives_a_file() {
    let rules = rules(COURSE);
    let mut timeline = Timeline::new(rules.clone());
    let slow = run_forward(&mut timeline, 0.5).unwrap();
    let mut retry = Intent::default();
    retry.pressed.insert(Button::Respawn);
    timeline.step(retry);
    let fast = run_forward(&mut timeline, 1.0).unwrap();
    timeline.change(Change::Restart);
    run_forward(&mut timeline, 0.7).unwrap();
    assert!(fast < slow);

    let run = BestRun::from_tape(timeline.tape(), &rules).unwrap();
    assert_eq!(run.play(&rules, |_| {}), Some(fast));
    let tape = run.tape(&rules);
    assert!(tape.intents.len() <= fast as usize + 1 && tape.changes.is_empty());
    let folder = tempdir().unwrap();
    let file = folder.path().join("run.apsis");
    Recording::from_tape(tape, Default::default())
        .save(&file)
        .unwrap();
    assert_eq!(BestRun::load(&file).unwrap(), run);
}

#[test]
fn one_that_depends_on_a_moving_platform_waits_for_its_tick() {
    let door = "[[box]]\ncenter = [0, 2, -4]\nsize = [40, 4, 1]\n\
        motion = { speed = 1, waypoint = [{ offset = [0, 20, 0] }] }";
    let rules = rules(&format!("{COURSE}{door}"));
    let mut timeline = Timeline::new(rules.clone());
    let held_up = run_forward(&mut timeline, 1.0).unwrap();
    timeline.change(Change::Restart);
    let clear = run_forward(&mut timeline, 1.0).unwrap();
    assert!(clear < held_up);

    let run = BestRun::from_tape(timeline.tape(), &rules).unwrap();
    let folder = tempdir().unwrap();
    let file = folder.path().join("run.apsis");
    Recording::from_tape(run.tape(&rules), Default::default())
        .save(&file)
        .unwrap();
    assert_eq!(
        BestRun::load(&file).unwrap().play(&rules, |_| {}),
        Some(clear)
    );
}

#[test]
fn an_aided_run_or_one_of_another_course_does_not_count() {
    let own = rules(COURSE);
    let mut timeline = Timeline::new(own.clone());
    run_forward(&mut timeline, 1.0).unwrap();
    let other = rules(&COURSE.replace("-8]", "-15]"));
    assert_eq!(BestRun::from_tape(timeline.tape(), &other), None);
    timeline.seek(20);
    timeline.change(Change::Slowed);
    run_forward(&mut timeline, 1.0).unwrap();
    assert_eq!(BestRun::from_tape(timeline.tape(), &own), None);
}

#[test]
fn an_authors_run_survives_its_small_file_and_a_damaged_one_is_refused() {
    let rules = rules(COURSE);
    let mut timeline = Timeline::new(rules.clone());
    let mut leap = Intent::moving(Vec2::new(0.01, 0.3)).holding(Button::Jump, true);
    leap.pitch = -0.2;
    leap.aim.z = 9.0;
    timeline.step(leap);
    let time = run_forward(&mut timeline, 1.0).unwrap();
    let run = BestRun::from_tape(timeline.tape(), &rules).unwrap();
    let run = CourseRun::new(run, &rules).unwrap();
    let folder = tempdir().unwrap();
    let file = folder.path().join("course.run");
    run.save(&file).unwrap();
    assert_eq!((run.time, CourseRun::load(&file)), (time, Some(run)));

    let bytes = std::fs::read(&file).unwrap();
    assert!(bytes.len() < time as usize + 100);
    for length in [0, 20, 39, 43] {
        assert_eq!(CourseRun::from_bytes(&bytes[..length]), None, "{length}");
    }
}
