//! The twelve courses of the three worlds, as docs/courses.md describes them.

use crate::builtin::{self, repository_path};
use apsis_files::{CourseRun, Scenario};
use apsis_lab::{Autopilot, Reach, Survey};
use apsis_present::{CameraRig, InterpolatedState, LookOffset};
use apsis_sim::nav::MAX_WINDOW;
use apsis_sim::{Outcome, Rules, State, TICK, Timeline, View, ticks};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::Arc;

/// In order of difficulty.
const COURSES: [&str; 12] = [
    "boardwalk",
    "regatta",
    "sea-fort",
    "rooftops",
    "thin-ice",
    "updraft",
    "old-bridges",
    "bell-tower",
    "moon-hop",
    "freight-line",
    "overhead",
    "low-orbit",
];
const QUICKER_WAY: &str = "Quicker way";

fn rules_of(name: &str) -> Arc<Rules> {
    let scenario: Scenario = builtin::part(name).unwrap();
    Arc::new(scenario.rules(Default::default()))
}

fn without_the_quicker_way(name: &str) -> Arc<Rules> {
    let mut scenario: Scenario = builtin::part(name).unwrap();
    let layout = &mut scenario.layout;
    layout.blocks.retain(|it| it.tags.group != QUICKER_WAY);
    layout.springs.retain(|it| it.tags.group != QUICKER_WAY);
    Arc::new(scenario.rules(Default::default()))
}

/// Whether a solid stands between a third-person camera and the player's chest.
fn is_hidden(rig: &mut CameraRig, state: &State) -> bool {
    let shown = InterpolatedState::at_tick(state);
    let eye = rig.update(&shown, LookOffset::default(), 1.8, TICK).eye;
    let body = &state.world.player().pawn.body;
    let (direction, distance) = (eye - body.feet - body.up).normalize_and_length();
    let time = state.world.tick.into();
    let chest = body.feet + body.up;
    let hit = state.level.cast_ray(chest, direction, distance, time);
    state.level.layout().player.view == View::Third && hit.is_some()
}

#[test]
fn the_autopilot_wins_each_in_plain_sight_by_its_checkpoints_and_its_author_is_quicker() {
    let faults = COURSES.par_iter().flat_map_iter(|name| {
        let rules = rules_of(name);
        let mut timeline = Timeline::new(rules.clone());
        let mut autopilot = Autopilot::default();
        let mut rig = CameraRig::new(false);
        let mut checkpoints = BTreeSet::new();
        let mut last_seen = 0;
        let mut longest_hidden = 0;
        while timeline.tick() < ticks(120.0) && timeline.world().progress.outcome != Outcome::Won {
            timeline.step(autopilot.intent(timeline.now()));
            checkpoints.extend(timeline.world().player().pawn.checkpoint);
            if !is_hidden(&mut rig, timeline.now()) {
                last_seen = timeline.tick();
            }
            longest_hidden = longest_hidden.max(timeline.tick() - last_seen);
        }
        let progress = &timeline.world().progress;
        let stored = CourseRun::load(&repository_path(&format!("assets/runs/{name}.run")));
        let author = stored.expect(name).run;
        let mut split_at = BTreeSet::new();
        let author_time = author.play(&rules, |state| {
            split_at.extend(state.world.player().pawn.checkpoint);
        });
        let facts = [
            (progress.outcome == Outcome::Won, "it is won in 120 s"),
            (progress.falls == 0, "with no fall"),
            (checkpoints.len() == 2, "by both checkpoints"),
            (longest_hidden < ticks(0.25), "in plain sight"),
            (split_at.len() == 2, "the author has both splits"),
            (author_time >= Some(ticks(30.0)), "the author takes 30 s"),
            (
                author_time.is_some_and(|time| time + ticks(5.0) < progress.clock),
                "the author is quicker",
            ),
            (
                author_time.is_some_and(|time| 2 * time > progress.clock),
                "the main line earns bronze",
            ),
            (
                author
                    .play(&without_the_quicker_way(name), |_| {})
                    .is_none(),
                "the author takes the quicker way",
            ),
        ];
        let untrue = facts.into_iter().filter(|(is_true, _)| !is_true);
        untrue.map(move |(_, fact)| format!("{name}: {fact}"))
    });
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
}

/// The narrowest and the median window of the main line. It also checks that every coin can be reached.
fn windows_of(name: &str) -> [u32; 2] {
    let reach = Reach::of(rules_of(name));
    let mut survey = Survey::new(&reach, &|| false);
    let route = survey.verdict(&|_| {}).route;
    assert!(reach.level().layout().coins.len() >= 9, "{name}");
    assert_eq!(survey.unreached(&|_| {}), [], "{name}");

    let blocks = &reach.level().layout().blocks;
    let mut windows = Vec::new();
    for hop in reach.hops_on(&route) {
        let report = reach.measure(hop, &|| false);
        let is_off_the_line = blocks.iter().any(|block| {
            block.name == report.to && (block.scenery || block.tags.group == QUICKER_WAY)
        });
        assert!(!is_off_the_line, "{name} goes by {}", report.to);
        windows.push(report.measure.window.expect(name));
    }
    windows.retain(|window| *window < MAX_WINDOW);
    windows.sort_unstable();
    [windows[0], windows[windows.len() / 2]]
}

#[test]
fn every_coin_is_in_reach_and_the_windows_narrow_from_course_to_course_with_no_cliff() {
    let curve: Vec<_> = COURSES.into_par_iter().map(windows_of).collect();
    for [before, after] in curve.array_windows() {
        for (before, after) in before.iter().zip(after) {
            assert!(after < before && 5 * after >= 4 * before, "{curve:?}");
        }
    }
    assert!(curve[0][0] >= 45 && curve[11][0] >= 15, "{curve:?}");
}
