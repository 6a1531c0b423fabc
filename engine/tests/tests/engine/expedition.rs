//! Generated systems, whole runs, and the tutorial. `make soak` does the same over many more seeds.

use crate::builtin::{self, scenario};
use crate::fight_rig::{Fight, fire};
use apsis_files::Scenario;
use apsis_lab::{Autopilot, audit, play_through};
use apsis_sim::*;
use glam::Vec2;
use rayon::prelude::*;

fn expedition(seed: u32, difficulty: Difficulty) -> Scenario {
    let mut scenario: Scenario = builtin::part("expedition").unwrap();
    scenario.layout.seed = seed;
    scenario.layout.difficulty = difficulty;
    scenario
}

#[test]
fn generated_systems_keep_the_generators_promises() {
    let faults: Vec<_> = (1..7)
        .into_par_iter()
        .flat_map(|seed| audit(&expedition(seed, Difficulty::Hard).rules(Default::default())))
        .collect();
    assert!(faults.is_empty(), "{faults:#?}");
    let rules = expedition(1, Difficulty::Normal).rules(Default::default());
    let mut objectives = Vec::new();
    for stage in 0..5 {
        let layout = rules.stage(stage);
        let marked = layout.spawn_points.iter().filter(|point| point.marked);
        let tasks: Vec<_> = layout.beacons.iter().map(|beacon| beacon.task).collect();
        objectives.push((marked.count(), tasks));
        assert_eq!(
            (layout.pickups.len(), layout.teleporters.len()),
            (4, usize::from(stage < 4))
        );
        assert!(!layout.blocks.is_empty(), "stage {stage} has no platforms");
    }
    assert_eq!(objectives.pop(), Some((0, vec![])));
    for kind in [
        (3, vec![]),
        (0, vec![BeaconTask::Hold; 2]),
        (0, vec![BeaconTask::Paint; 3]),
        (0, vec![BeaconTask::Touch; 2]),
    ] {
        assert!(
            objectives.contains(&kind),
            "{kind:?} is not in {objectives:?}"
        );
    }
    let enemy_count = |difficulty| {
        expedition(1, difficulty)
            .rules(Default::default())
            .stage(0)
            .spawn_points
            .len()
    };
    assert!(
        enemy_count(Difficulty::Easy) < rules.stage(0).spawn_points.len()
            && rules.stage(0).spawn_points.len() < enemy_count(Difficulty::Hard)
    );
    assert_ne!(
        expedition(2, Difficulty::Normal)
            .rules(Default::default())
            .stage(0)
            .planets,
        rules.stage(0).planets
    );
}

#[test]
fn a_planet_that_is_all_sea_or_tiny_still_makes_a_stage_and_the_audit_says_what_is_wrong() {
    let with_one_planet = |planet: &str| {
        scenario(&format!(
            "cast.preset = 'scouts'\ngame.objective = 'expedition'\nplayer.character = 'scout'\n[[planet]]\ntheme = 'green'\nkeep = true\n{planet}"
        ))
    };
    for (planet, fault) in [
        ("radius = 40\nsea.level = 1", "drowned"),
        ("radius = 10", "near the arrival"),
        ("radius = 1", ""),
    ] {
        let mut fight = Fight::on(&with_one_planet(planet));
        fight.run(200, fire());
        assert!(fight.world().player().pawn.body.feet.is_finite());
        assert_eq!(fight.timeline.now().level.layout().teleporters.len(), 1);
        assert!(
            fault.is_empty()
                || audit(&fight.timeline.now().rules)
                    .iter()
                    .any(|message| message.contains(fault)),
            "{planet}"
        );
    }
}

#[test]
fn the_autopilot_wins_on_easy_and_is_never_stuck() {
    let runs: Vec<_> = (900..910)
        .into_par_iter()
        .map(|seed| {
            play_through(
                expedition(seed, Difficulty::Easy)
                    .rules(Default::default())
                    .into(),
                None,
                108_000,
            )
        })
        .collect();
    assert!(
        runs.iter()
            .all(|run| run.stuck.is_none() && run.progress.outcome != Outcome::Running),
        "{runs:?}"
    );
    assert!(
        runs.iter()
            .filter(|run| run.progress.outcome == Outcome::Won && run.progress.splits.len() == 5)
            .count()
            >= 7
    );
}

#[test]
fn tuning_the_feel_rearranges_nothing_and_the_score_falls_by_six_a_second() {
    let mut scenario = expedition(5, Difficulty::Normal);
    let mut fight = Fight::on(&scenario);
    assert!((fight.run(120, Intent::default()).world().progress.score - 2988.0).abs() < 0.1);
    scenario.feel = builtin::part("heavy").unwrap();
    assert_eq!(
        scenario.rules(Default::default()).stage(0),
        fight.timeline.now().level.layout()
    );
}

#[test]
fn the_tutorial_moves_on_as_each_thing_is_done_and_its_teleporter_waits_for_the_turret() {
    let scenario: Scenario = builtin::part("tutorial").unwrap();
    let mut fight = Fight::on(&scenario);
    let press = |button| Intent::default().holding(button, true);
    let lesson = |fight: &Fight| {
        scenario
            .layout
            .lessons
            .get(fight.world().progress.lesson.index)
            .map(|lesson| lesson.until)
    };
    let steps = [
        (LessonGoal::Move, Intent::moving(Vec2::X)),
        (
            LessonGoal::Look,
            Intent {
                turn: 0.05,
                ..Intent::default()
            },
        ),
        (LessonGoal::Jump, press(Button::Jump)),
        (LessonGoal::Dash, press(Button::Dash)),
        (LessonGoal::Fire, fire()),
        (
            LessonGoal::Dive,
            Intent::moving(Vec2::Y).holding(Button::Dive, false),
        ),
    ];
    for (goal, intent) in steps {
        assert_eq!(lesson(fight.run(90, Intent::default())), Some(goal));
        assert!(
            (0..400).any(|_| lesson(fight.run(1, intent)) != Some(goal)),
            "{goal:?}"
        );
    }
    let teleporter = &scenario.layout.teleporters[0];
    fight.timeline.change(Change::Place {
        feet: teleporter.position,
        heading: glam::Vec3::X,
    });
    fight.run(120, Intent::default());
    assert_eq!(fight.world().player().pawn.body.gravity.field, Some(0));
    fight.timeline.change(Change::Place {
        feet: scenario.layout.player.start,
        heading: glam::Vec3::NEG_Z,
    });

    let mut autopilot = Autopilot::default();
    let mut reached_last_lesson = false;
    for _ in 0..4000 {
        let intent = if lesson(&fight) == Some(LessonGoal::Swap) {
            press(Button::Swap)
        } else {
            autopilot.intent(fight.timeline.now())
        };
        if lesson(fight.run(1, intent)) == Some(LessonGoal::Win) {
            reached_last_lesson = true;
            break;
        }
    }
    assert!(reached_last_lesson);
    let mut autopilot = apsis_lab::Autopilot::default();
    for _ in 0..3000 {
        fight.timeline.step(autopilot.intent(fight.timeline.now()));
    }
    assert_eq!(fight.timeline.world().progress.outcome, Outcome::Won);
}

#[test]
fn a_new_seed_on_a_later_planet_begins_again_on_the_first() {
    let [old, new] = [1, 2].map(|seed| {
        std::sync::Arc::new(expedition(seed, Difficulty::Easy).rules(Default::default()))
    });
    let mut timeline = Timeline::new(old);
    timeline.change(Change::Stage(4));
    timeline.change(Change::Edit(new.clone()));
    assert_eq!(timeline.world().progress.stage, 0);
    assert!(timeline.now().level.layout() == Timeline::new(new).now().level.layout());
}

#[test]
fn no_landmark_spoils_the_jump_to_an_exit_and_no_enemy_is_moved_into_the_sea() {
    for seed in [6010, 6089, 6099] {
        let rules = expedition(seed, Difficulty::Hard).rules(Default::default());
        assert_eq!(audit(&rules), Vec::<String>::new());
    }
}
