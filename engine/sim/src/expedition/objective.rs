//! Draws a stage's objective, and places what it needs.

use super::builder::StageBuilder;
use super::pickups::is_safe_to_fall;
use super::platform_spiral::{SIGNAL_TOWER, build_spiral};
use super::seed::GeneratorStream;
use apsis_level::{Beacon, BeaconTask, Layout};
use apsis_nav::{NavMesh, Reachability};
use glam::Vec3;
use std::f32::consts::PI;

/// How many of each have to be done to open an exit.
const MARKED_TURRETS: usize = 3;
const HELD_BEACONS: usize = 2;
const PAINTED_REGIONS: usize = 3;
const SIGNAL_TOWERS: usize = 2;

// In metres.
const HOLD_RADIUS: f32 = 8.0;
const PAINT_RADIUS: f32 = 10.0;
const TOWER_RADIUS: f32 = 10.0;
/// Nothing else is put within these metres of a beacon that stands on the ground.
const BEACON_CLEARANCE: f32 = 5.0;
const HOLD_SECONDS: f32 = 18.0;
/// The sites that are tried for each tower.
const TOWER_TRIES: usize = 6;
/// A site counts by this power of the share of its ground that is open, times its distance from the other objectives.
const OPENNESS_POWER: f32 = 6.0;

/// A held beacon draws this many attackers on the first stage, and one more on each after it. A painted one draws half as many.
const FIRST_STAGE_ATTACKERS: usize = 4;
/// They all come within these seconds.
const ATTACK_SECONDS: f32 = 14.0;

#[derive(Clone, Copy)]
enum StageObjective {
    Turrets,
    Hold,
    Paint,
    Climb,
}

pub(super) fn place_objective(builder: &mut StageBuilder<'_>, grid: &NavMesh) {
    if builder.layout.teleporters.is_empty() {
        return;
    }
    match draw_objective(&builder.layout, builder.stage) {
        StageObjective::Turrets => {}
        StageObjective::Hold => {
            let beacon = Beacon {
                task: BeaconTask::Hold,
                radius: HOLD_RADIUS,
                time: HOLD_SECONDS,
                ..Beacon::default()
            };
            place_rings(builder, grid, &beacon, HELD_BEACONS);
        }
        StageObjective::Paint => {
            let beacon = Beacon {
                task: BeaconTask::Paint,
                radius: PAINT_RADIUS,
                ..Beacon::default()
            };
            place_rings(builder, grid, &beacon, PAINTED_REGIONS);
        }
        StageObjective::Climb => place_towers(builder, grid),
    }
    // Also where the planet has no room for the objective that was drawn.
    if builder.layout.beacons.is_empty() {
        builder.marked_turrets = MARKED_TURRETS;
    }
}

/// No kind comes twice in a run until all have come.
fn draw_objective(layout: &Layout, stage: usize) -> StageObjective {
    let rules = &layout.expedition;
    let kinds = [
        (rules.turrets, StageObjective::Turrets),
        (rules.hold, StageObjective::Hold),
        (rules.paint, StageObjective::Paint),
        (rules.climb, StageObjective::Climb),
    ];
    let mut deck: Vec<_> = kinds
        .into_iter()
        .filter_map(|(is_on, kind)| is_on.then_some(kind))
        .collect();
    if deck.is_empty() {
        return StageObjective::Turrets;
    }
    GeneratorStream::Objectives
        .rng(layout, 0)
        .shuffle(&mut deck);
    deck[stage % deck.len()]
}

fn place_rings(builder: &mut StageBuilder<'_>, grid: &NavMesh, beacon: &Beacon, count: usize) {
    for _ in 0..count {
        let Some(position) = take_site(builder, grid, beacon.radius) else {
            return;
        };
        builder.objectives.push(position);
        builder.reserve(position, BEACON_CLEARANCE);
        builder.layout.beacons.push(Beacon {
            position,
            ..beacon.clone()
        });
    }
}

fn place_towers(builder: &mut StageBuilder<'_>, grid: &NavMesh) {
    for _ in 0..SIGNAL_TOWERS * TOWER_TRIES {
        if builder.layout.beacons.len() == SIGNAL_TOWERS {
            return;
        }
        let Some(foot) = take_site(builder, grid, TOWER_RADIUS) else {
            return;
        };
        builder.reserve(foot, TOWER_RADIUS);
        if is_safe_to_fall(grid, builder.reachability, foot)
            && let Some(tower) = build_spiral(builder, &SIGNAL_TOWER, foot)
        {
            builder.objectives.push(foot);
            builder.layout.blocks.extend(tower.platforms);
            builder.layout.beacons.push(Beacon {
                position: tower.top,
                ..Beacon::default()
            });
        }
    }
}

/// Takes a point that is far from the other objectives, and has open, dry and level ground for `radius` metres round it.
fn take_site(builder: &mut StageBuilder<'_>, grid: &NavMesh, radius: f32) -> Option<Vec3> {
    let level = builder.level;
    let reachability = builder.reachability;
    let objectives = builder.objectives.clone();
    let nodes_in_a_disc = PI * radius * radius / (grid.spacing * grid.spacing);
    builder.take_best_point(|point| {
        let up = level.up(point);
        let mut open_nodes = 0.0;
        for node in grid.nodes_within(point, radius) {
            let position = grid.position(node);
            if reachability[node as usize] == Reachability::Open
                && level.depth_under_sea(position) <= 0.0
            {
                open_nodes += 1.0 - (position - point).dot(up).abs() / radius;
            }
        }
        let openness = (open_nodes / nodes_in_a_disc).min(1.0);
        let distances = objectives.iter().map(|objective| objective.distance(point));
        libm::powf(openness, OPENNESS_POWER) * distances.fold(f32::MAX, f32::min)
    })
}

/// Each ring's attackers are of the kinds that walk the stage, so call it once those are placed.
pub(super) fn choose_attackers(builder: &mut StageBuilder<'_>) {
    let cast = builder.cast;
    let mut walkers = Vec::new();
    for point in &builder.layout.spawn_points {
        let character = cast
            .character(&point.name)
            .map(|kind| &cast.characters[kind]);
        if let Some(character) = character.filter(|kind| !kind.is_turret() && !kind.boss) {
            walkers.push(character.name.as_str());
        }
    }
    let mut random = GeneratorStream::Objectives.rng(&builder.layout, builder.stage + 1);
    let held_count = FIRST_STAGE_ATTACKERS + builder.stage;
    for beacon in builder.layout.beacons.iter_mut() {
        let count = match beacon.task {
            BeaconTask::Touch => continue,
            BeaconTask::Hold => held_count,
            BeaconTask::Paint => held_count / 2,
        };
        let names: Vec<_> = (0..count)
            .filter_map(|_| random.choice(&walkers).copied())
            .collect();
        beacon.attackers = names.join(", ");
        beacon.interval = ATTACK_SECONDS / held_count as f32;
    }
}
