//! Checks a generated expedition against what the generator guarantees.

use apsis_sim::expedition::SAFE_RADIUS;
use apsis_sim::nav::{NavMesh, Reachability, can_reach_goal};
use apsis_sim::{Cast, Feel, Goal, Layout, Level, Player, Rules};
use glam::Vec3;
use std::sync::Arc;

/// Metres below the terrain at which something counts as buried.
const BURIED_DEPTH: f32 = 0.05;
/// Something on the ground can be reached if an open node of the navigation grid is within these metres.
const REACHABLE_RADIUS: f32 = 3.0;
/// A pickup more than these metres above the terrain has to be climbed to.
const RAISED_ALTITUDE: f32 = 1.0;
/// The platforms within these metres of a raised pickup are the ones that lead up to it.
const CLIMB_RADIUS: f32 = 12.0;
/// The radius in metres of the goal, a metre above the pickup, that the test climb has to touch.
const CLIMB_GOAL_RADIUS: f32 = 0.3;

/// A sentence for each fault in any of the stages.
pub fn audit(rules: &Rules) -> Vec<String> {
    let seed = rules.layout.seed;
    let mut faults = Vec::new();
    let mut previous_level = None;
    for stage in 0..rules.stage_count() {
        // Each stage reuses the terrain of the one before.
        let level = rules.level(stage, previous_level.as_ref());
        for fault in audit_stage(&level, &rules.cast) {
            faults.push(format!("seed {seed}, stage {}: {fault}", stage + 1));
        }
        previous_level = Some(level);
    }
    faults
}

fn audit_stage(level: &Level, cast: &Cast) -> Vec<String> {
    let layout = level.layout();
    let mut faults = Vec::new();
    check_planets_are_apart(level, &mut faults);
    let Some(planet) = level.planet_index(level.gravity_at(layout.player.start)) else {
        faults.push("the arrival is on no planet".to_owned());
        return faults;
    };
    let (raised_pickups, ground_pickups): (Vec<_>, Vec<_>) = layout
        .pickups
        .iter()
        .map(|pickup| pickup.position)
        .partition(|position| level.planets()[planet].altitude(*position) > RAISED_ALTITUDE);
    check_ground_placements(level, planet, &ground_pickups, &mut faults);
    for spawn_point in &layout.spawn_points {
        if spawn_point.position.distance(layout.player.start) < SAFE_RADIUS {
            faults.push(format!("a {} is near the arrival", spawn_point.name));
        }
    }
    if layout.teleporters.is_empty() && !has_boss(layout, cast) {
        faults.push("there is no exit and no boss".to_owned());
    }
    for position in raised_pickups {
        if !can_climb_to(level, planet, position) {
            faults.push(format!("the pickup at {position} is out of reach"));
        }
    }
    faults
}

fn check_planets_are_apart(level: &Level, faults: &mut Vec<String>) {
    for (index, planet) in level.planets().iter().enumerate() {
        let peak_radius = planet.terrain.height_range().highest;
        for other in &level.planets()[..index] {
            let other_peak_radius = other.terrain.height_range().highest;
            if planet.center.distance(other.center) < peak_radius + other_peak_radius {
                faults.push(format!("planet {} overlaps another", index + 1));
            }
        }
    }
}

/// All that stands on the ground has to be above it, dry, and somewhere that the player can go and leave again.
fn check_ground_placements(
    level: &Level,
    planet: usize,
    pickups: &[Vec3],
    faults: &mut Vec<String>,
) {
    let layout = level.layout();
    let grid = NavMesh::for_bots(level);
    let reachability = grid.reachability(layout.player.start);
    let mut check = |name: &str, position: Vec3| {
        if level.planets()[planet].altitude(position) < -BURIED_DEPTH {
            faults.push(format!("the {name} at {position} is buried"));
        }
        if level.depth_under_sea(position) > 0.0 {
            faults.push(format!("the {name} at {position} is drowned"));
        }
        let mut nearby = grid.nodes_within(position, REACHABLE_RADIUS);
        if !nearby.any(|node| reachability[node as usize] == Reachability::Open) {
            faults.push(format!("the {name} at {position} is out of reach"));
        }
    };
    check("arrival", layout.player.start);
    for spawn_point in &layout.spawn_points {
        check(&spawn_point.name, spawn_point.position);
    }
    for teleporter in &layout.teleporters {
        check("exit", teleporter.position);
    }
    for position in pickups {
        check("pickup", *position);
    }
}

fn has_boss(layout: &Layout, cast: &Cast) -> bool {
    let mut kinds = layout
        .spawn_points
        .iter()
        .filter_map(|spawn_point| cast.character(&spawn_point.name));
    kinds.any(|kind| cast.characters[kind].boss)
}

/// Whether the reference feel can get to a raised pickup from the ground, by the platforms round it.
fn can_climb_to(level: &Level, planet: usize, pickup: Vec3) -> bool {
    let layout = level.layout();
    let mut blocks = layout.blocks.clone();
    blocks.retain(|block| block.center.distance(pickup) < CLIMB_RADIUS);
    let centroid =
        blocks.iter().map(|block| block.center).sum::<Vec3>() / blocks.len().max(1) as f32;
    let climb = Layout {
        planets: [layout.planets[planet].clone()].into(),
        blocks,
        goal: Some(Goal {
            center: pickup + level.up(pickup),
            radius: CLIMB_GOAL_RADIUS,
            ..Goal::default()
        }),
        player: Player {
            start: level.planets()[planet].surface_below(centroid, 0.0),
            ..Player::default()
        },
        ..Layout::default()
    };
    let climb = Level::new(Arc::new(climb), Arc::default(), Some(level));
    can_reach_goal(&climb, &Feel::reference(), &|| false)
}
