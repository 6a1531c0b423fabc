//! Stored recordings replay along their paths, and end as they did when they were made.

use crate::builtin::{PRESETS, fixture};
use apsis_files::{LoadHooks, PresetKind, Recording, Replay, load_model};
use apsis_sim::{Outcome, seconds};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;

/// An entry of `games.json`, which is what `apsis replay` reports.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Ending {
    ticks: u32,
    outcome: String,
    score: u64,
    coverage: [f32; 2],
    clock: f32,
    falls: u32,
    #[serde(default)]
    coins: usize,
    kills: u32,
    /// Counted from 1.
    stage: usize,
    departs_at: Option<u32>,
}

fn replay(path: &Path) -> Replay {
    let hooks = LoadHooks {
        tweak: &|_| Ok(()),
        load_collision_mesh: &mut |model| {
            let obj = load_model(Path::new(model), &|_| true).unwrap();
            Some(obj.into_meshes().unwrap().collision)
        },
    };
    let recording = Recording::load(path, &PRESETS, hooks).unwrap();
    recording.replay(|_| {})
}

fn ending_of(path: &Path) -> Ending {
    let Replay {
        timeline,
        divergence,
    } = replay(path);
    let world = timeline.world();
    let progress = &world.progress;
    let outcome = match progress.outcome {
        Outcome::Running => "running",
        Outcome::Won => "won",
        Outcome::Lost => "lost",
        Outcome::Draw => "draw",
    };
    Ending {
        ticks: world.tick,
        outcome: outcome.to_owned(),
        score: progress.score.round() as u64,
        coverage: world.paint.coverage(timeline.now().level.paint_surfaces()),
        clock: seconds(progress.clock),
        falls: progress.falls,
        coins: world.coins(),
        kills: progress.kills,
        stage: progress.stage + 1,
        departs_at: divergence,
    }
}

#[test]
fn the_recordings_of_release_0_1_keep_to_their_paths() {
    let paths: Vec<_> = std::fs::read_dir(fixture("release-0.1/recordings"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert_eq!(paths.len(), 13);
    for path in paths {
        let Replay {
            timeline,
            divergence,
        } = replay(&path);
        assert_eq!(divergence, None, "{}", path.display());
        assert!(timeline.world().tick > 300, "{}", path.display());
    }
}

#[test]
fn a_match_against_bots_that_took_other_paths_opens_whole_and_says_where_it_departs() {
    for (name, ticks) in [("turf", 2580), ("turf-2", 2580), ("ink-moon", 1980)] {
        let Replay {
            timeline,
            divergence,
        } = replay(&fixture(&format!("earlier-bots/{name}.apsis")));
        assert_eq!(timeline.world().tick, ticks);
        // No bot moves until the countdown is over.
        let countdown = timeline.now().level.layout().game.countdown_ticks();
        assert!(
            divergence.is_some_and(|tick| tick > countdown),
            "{name}: {divergence:?}"
        );
    }
}

#[test]
fn an_expedition_that_was_saved_with_every_value_keeps_its_turrets_and_gains_nothing() {
    let timeline = replay(&fixture("games/expedition.apsis")).timeline;
    let rules = &timeline.now().rules;
    for stage in 0..5 {
        let layout = rules.stage(stage);
        let points = &layout.spawn_points;
        let marked = points.iter().filter(|point| point.marked).count();
        assert_eq!(marked, if stage < 4 { 3 } else { 0 });
        assert!(
            layout.beacons.is_empty() && layout.landmarks.is_empty() && layout.springs.is_empty()
        );
        assert!(!points.iter().any(|point| point.elite));
        assert_eq!(
            (layout.expedition.rewards, layout.game.damage_scale),
            (0, 1.0)
        );
    }
}

#[test]
fn a_recording_of_every_game_keeps_to_its_path_and_ends_as_it_did() {
    let text = std::fs::read_to_string(fixture("games.json")).unwrap();
    let endings: BTreeMap<String, Ending> = serde_json::from_str(&text).unwrap();
    for (name, preset) in PRESETS.iter() {
        if preset.kind == PresetKind::Scenario {
            let file = format!("{name}.apsis");
            assert!(endings.contains_key(&file), "{name} has no recording");
        }
    }
    for (file, stored) in &endings {
        assert_eq!(ending_of(&fixture("games").join(file)), *stored, "{file}");
    }
}
