//! Checks a generated expedition against what the generator guarantees.

use apsis_sim::expedition::SAFE_RADIUS;
use apsis_sim::nav::{NavMesh, Reachability, can_reach_goal};
use apsis_sim::{Block, Cast, Feel, Goal, Layout, Level, Player, Rules};
use glam::Vec3;
use std::sync::Arc;

/// Metres below the terrain at which something counts as buried.
const BURIED_DEPTH: f32 = 0.05;
/// Something on the ground can be reached if an open node of the navigation grid is within these metres.
const REACHABLE_RADIUS: f32 = 3.0;
/// A pickup or a beacon more than these metres above the terrain has to be climbed to.
const RAISED_ALTITUDE: f32 = 1.0;
/// The platforms within these metres to the side of a raised place, and under it, are the ones that lead up to it.
const CLIMB_RADIUS: f32 = 12.0;
const CLIMB_HEIGHT: f32 = 25.0;
/// The test climb starts under the point that is this share of the way from the lowest platform to the top.
const START_SHARE: f32 = 0.35;
/// The radius in metres of the goal, a metre above the place, that the test climb has to touch.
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
        .partition(|position| is_raised(level, planet, *position));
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
    for beacon in &layout.beacons {
        if is_raised(level, planet, beacon.position)
            && !can_climb_to(level, planet, beacon.position)
        {
            faults.push(format!("the signal at {} is out of reach", beacon.position));
        }
    }
    faults
}

fn is_raised(level: &Level, planet: usize, position: Vec3) -> bool {
    level.planets()[planet].altitude(position) > RAISED_ALTITUDE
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
    for beacon in &layout.beacons {
        if !is_raised(level, planet, beacon.position) {
            check("beacon", beacon.position);
        }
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

/// Whether the reference feel can get to a raised place from the ground, by the platforms round it.
fn can_climb_to(level: &Level, planet: usize, place: Vec3) -> bool {
    let layout = level.layout();
    let up = level.up(place);
    let mut blocks = layout.blocks.clone();
    blocks.retain(|block| {
        let offset = block.center - place;
        offset.length() < CLIMB_HEIGHT && offset.reject_from_normalized(up).length() < CLIMB_RADIUS
    });
    let heights = |block: &&Block| block.center.dot(up);
    let lowest = blocks
        .iter()
        .min_by(|a, b| heights(a).total_cmp(&heights(b)));
    let foot = lowest.map_or(place, |block| block.center.lerp(place, START_SHARE));
    let climb = Layout {
        planets: [layout.planets[planet].clone()].into(),
        blocks,
        goal: Some(Goal {
            center: place + up,
            radius: CLIMB_GOAL_RADIUS,
            ..Goal::default()
        }),
        player: Player {
            start: level.planets()[planet].surface_below(foot, 0.0),
            ..Player::default()
        },
        ..Layout::default()
    };
    let climb = Level::new(Arc::new(climb), Arc::default(), Some(level));
    can_reach_goal(&climb, &Feel::reference(), u64::MAX, &|| false)
}
