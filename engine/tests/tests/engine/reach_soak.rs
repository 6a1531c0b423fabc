//! A sample of the soak of Reach, and tests of the levels, the meshes and the search that it relies on.

use crate::builtin::{self, PRESETS};
use apsis_files::{Preset, Scenario, load_model};
use apsis_lab::Clearance;
use apsis_sim::*;
use apsis_tests::*;
use glam::{Vec2, Vec3, vec3};
use std::ops::Range;
use std::sync::Arc;

const SAMPLE: Range<u32> = 1..25;

/// `APSIS_REACH_SEEDS=FROM..TO` checks other seeds, and `--nocapture` shows the report.
#[test]
fn reach_is_right_on_random_levels() {
    let seeds = match std::env::var("APSIS_REACH_SEEDS") {
        Ok(text) => parse_range(&text).expect("APSIS_REACH_SEEDS should be FROM..TO"),
        Err(_) => SAMPLE,
    };
    let report = SoakReport::run(seeds);
    print!("{report}");
    let faults = report.faults();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn parse_range(text: &str) -> Option<Range<u32>> {
    let (from, to) = text.split_once("..")?;
    Some(from.parse().ok()?..to.parse().ok()?).filter(|range| !range.is_empty())
}

fn soak_levels() -> Vec<RandomLevel> {
    (1..=SOAK_LEVELS).map(random_level).collect()
}

#[test]
fn a_seed_always_gives_the_same_level() {
    for seed in SAMPLE {
        assert!(random_level(seed).rules == random_level(seed).rules);
        assert!(random_level(seed).rules.layout != random_level(seed + 11).rules.layout);
    }
}

#[test]
fn the_soaks_levels_use_every_feel_shape_and_piece() {
    let levels = soak_levels();
    assert_eq!(FeatureCounts::of(&levels).unused(), [""; 0]);
    assert!(FeatureCounts::of(&levels[..1]).unused().len() > 10);
}

#[test]
fn each_random_level_is_a_small_valid_scenario_with_a_safe_start() {
    for level in soak_levels() {
        let layout = &level.rules.layout;
        let solids = layout.blocks.len() + layout.planets.len();
        assert!((3..=28).contains(&solids), "{level}: {solids} solids");
        assert!(layout.goal.is_some(), "{level}");
        let scenario = Scenario::from_rules(&level.rules, Default::default());
        let text = Preset::Scenario(Box::new(scenario)).to_toml();
        if let Err(problems) = Preset::parse(&text, "random", &PRESETS) {
            panic!("{level}: {problems}");
        }
        let mut timeline = Timeline::new(Arc::new(level.rules.clone()));
        for _ in 0..60 {
            timeline.step(Intent::default());
        }
        let progress = &timeline.world().progress;
        assert_eq!(progress.falls, 0, "{level}");
        assert_eq!(progress.outcome, Outcome::Running, "{level}");
    }
}

fn course(blocks: Vec<Block>, goal: Vec3) -> Rules {
    let mut layout = Layout::default();
    layout.blocks.extend(blocks);
    layout.settings.fall_depth = 5.0;
    layout.goal = Some(Goal {
        center: goal,
        ..Goal::default()
    });
    Rules {
        feel: builtin::part("arena").unwrap(),
        layout: Arc::new(layout),
        ..Rules::default()
    }
}

/// Ten metres square, with its top at 0.
fn pad(z: f32) -> Block {
    Block {
        center: vec3(0.0, -0.5, z),
        size: vec3(10.0, 1.0, 10.0),
        ..Block::default()
    }
}

/// Two pads, with a gap of this share of the widest that the jump clears.
fn gap_course(share: f32) -> Rules {
    let feel: Feel = builtin::part("arena").unwrap();
    let far = -10.0 - share * Clearance::of(&feel, &plain_jump()).gap.unwrap();
    course(vec![pad(0.0), pad(far)], vec3(0.0, 1.0, far))
}

#[test]
fn the_random_search_wins_a_plain_gap_and_not_an_impossible_one() {
    let plain = gap_course(0.85);
    let intents = random_search(&plain, 1, SEARCH_TICKS).unwrap();
    assert!(wins(&plain, &intents));
    assert!(!wins(&plain, &intents[..intents.len() - 1]));
    let allowed = [Button::Jump, Button::Dash, Button::Dive];
    for intent in intents {
        let others = allowed.into_iter().fold(intent.held, Buttons::without);
        assert_eq!(others, Buttons::default());
    }
    assert!(random_search(&gap_course(1.3), 1, SEARCH_TICKS / 4).is_none());
}

#[test]
fn the_random_search_gets_through_a_teleporter_and_over_a_crumbling_platform() {
    let crumbling = Block {
        crumble: 0.5,
        ..pad(-114.0)
    };
    let blocks = vec![pad(0.0), pad(-100.0), crumbling, pad(-128.0)];
    let mut rules = course(blocks, vec3(0.0, 1.0, -128.0));
    Arc::make_mut(&mut rules.layout)
        .teleporters
        .push(Teleporter {
            position: vec3(3.0, 0.0, 3.0),
            to: vec3(0.0, 0.0, -100.0),
            ..Teleporter::default()
        });
    assert!(random_search(&rules, 1, SEARCH_TICKS).is_some());
}

/// The feet after each tick of running forward.
fn run_forward(rules: &Rules, ticks: usize) -> Vec<Vec3> {
    let mut timeline = Timeline::new(Arc::new(rules.clone()));
    let step = |_| {
        timeline.step(Intent::moving(Vec2::Y));
        timeline.world().player().pawn.body.feet
    };
    (0..ticks).map(step).collect()
}

#[test]
fn one_mesh_moves_a_body_as_its_solids_do() {
    for (shape, size, rotation) in [
        (BlockShape::Box, vec3(4.0, 0.6, 4.0), vec3(15.0, 20.0, 0.0)),
        (BlockShape::Wedge, vec3(4.0, 2.0, 4.0), Vec3::Y * 10.0),
        (BlockShape::Stairs, vec3(4.0, 2.0, 4.0), Vec3::ZERO),
        (BlockShape::Cylinder, vec3(1.4, 4.0, 5.0), Vec3::Z * 90.0),
        (BlockShape::Sphere, vec3(5.0, 1.4, 5.0), Vec3::ZERO),
    ] {
        let obstacle = Block {
            shape,
            center: vec3(0.0, 0.0, -5.0),
            size,
            rotation,
            ..Block::default()
        };
        let solids = course(vec![pad(0.0), pad(-10.0), obstacle], Vec3::Y * 50.0);
        let mesh = as_one_mesh(&solids);
        assert!(mesh.layout.blocks.is_empty());
        let expected = run_forward(&solids, 46);
        assert!(expected.iter().any(|feet| feet.y > 0.3), "{shape:?}");
        for (expected, found) in expected.iter().zip(run_forward(&mesh, 46)) {
            let error = expected.distance(found);
            assert!(error < 0.05, "{shape:?}: {found} for {expected}");
        }
    }
}

#[test]
fn one_mesh_is_wound_outward_and_keeps_the_kill_height() {
    let ball = Block {
        shape: BlockShape::Sphere,
        center: vec3(20.0, -10.0, 0.0),
        size: Vec3::splat(6.0),
        rotation: vec3(40.0, 0.0, 40.0),
        ..Block::default()
    };
    let ice = Block {
        ice: 1.0,
        ..pad(10.0)
    };
    let solids = course(vec![pad(0.0), ball, ice.clone()], Vec3::Y * 50.0);
    let merged = as_one_mesh(&solids);
    assert!(merged.layout.blocks.iter().eq([&ice]));

    let mesh = merged.meshes.values().next().unwrap();
    let mut volume = 0.0;
    for corners in mesh.triangles() {
        let [first, second, third] = corners.map(|index| mesh.vertices()[index as usize]);
        volume += first.dot(second.cross(third)) / 6.0;
    }
    let expected = 100.0 + 36.0 * std::f32::consts::PI;
    assert!((volume - expected).abs() < 0.5, "{volume}");

    let respawn_tick = |rules: &Rules| {
        let path = run_forward(rules, 240);
        path.windows(2).position(|pair| pair[1].y > pair[0].y + 5.0)
    };
    assert!(respawn_tick(&solids).is_some());
    assert_eq!(respawn_tick(&merged), respawn_tick(&solids));
}

#[test]
fn a_kept_level_opens_as_solids_and_as_a_mesh() {
    let folder = tempfile::tempdir().unwrap();
    let rules = random_level(3).rules;
    save_level(&rules, folder.path(), "kept").unwrap();
    let open = |file: &str| -> Scenario {
        let preset = Preset::load(&folder.path().join(file), &PRESETS).unwrap();
        preset.into_inner(file).unwrap()
    };
    assert!(open("kept.toml").matches_rules(&rules));
    let path = open("kept-mesh.toml").layout.models[0].file.path.clone();
    let loaded = load_model(path.as_ref(), &|_| true).unwrap();
    let merged = as_one_mesh(&rules);
    let triangles = merged.meshes.values().next().unwrap().triangles().len();
    assert_eq!(loaded.mesh(|_| true).indices.len(), 3 * triangles);
}
