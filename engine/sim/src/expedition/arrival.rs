//! Chooses where on a planet the player arrives.

use super::solar_system::SUN_CENTER;
use apsis_nav::{NavMesh, NavNode};
use glam::{Quat, Vec3};
use std::collections::BTreeMap;

/// Radians round the planet from noon, to where the light is that of the morning.
const MORNING_ANGLE: f32 = 0.6;
/// The scores for being in the largest region, and for dry open ground. Daylight adds from -1 to 1,
/// and steepness takes off up to 1.
const LARGEST_REGION_SCORE: f32 = 4.0;
const OPEN_GROUND_SCORE: f32 = 2.0;
/// A node on open ground has at least this many edges.
const OPEN_GROUND_EDGES: usize = 6;

/// A dry, level point of the largest region, in the morning sun, or the nearest thing to it.
pub(super) fn choose_arrival(grid: &NavMesh, planet_center: Vec3) -> Vec3 {
    let largest_region = largest_region(grid);
    let morning = morning(planet_center);
    let score = |node: &NavNode| {
        let mut score = 0.0;
        if node.region == largest_region {
            score += LARGEST_REGION_SCORE;
        }
        if is_dry_and_open(grid, node) {
            score += OPEN_GROUND_SCORE;
        }
        score + (node.position - planet_center).normalize().dot(morning) - node.steepness
    };
    let best = grid
        .nodes
        .iter()
        .max_by(|a, b| score(a).total_cmp(&score(b)));
    best.map_or(planet_center, |node| node.position)
}

/// The direction from a planet's centre in which the player arrives, if the ground there allows.
pub(super) fn morning(planet_center: Vec3) -> Vec3 {
    (Quat::from_rotation_y(MORNING_ANGLE) * (SUN_CENTER - planet_center)).normalize()
}

fn largest_region(grid: &NavMesh) -> Option<u32> {
    let mut sizes = BTreeMap::<u32, u32>::new();
    for region in grid.nodes.iter().filter_map(|node| node.region) {
        *sizes.entry(region).or_default() += 1;
    }
    let (largest, _) = sizes.into_iter().max_by_key(|(_, size)| *size)?;
    Some(largest)
}

fn is_dry_and_open(grid: &NavMesh, node: &NavNode) -> bool {
    !node.is_wet
        && node.edges.len() >= OPEN_GROUND_EDGES
        && node.edges.iter().all(|edge| !grid.node(edge.to).is_wet)
}
