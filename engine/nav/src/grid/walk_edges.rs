//! Joins the neighbouring nodes that can be walked between, and labels the regions that this makes.

use super::nodes::{NavEdge, NavGrid};
use super::sample::sample_terrain;
use apsis_level::{Level, PlanetCollider};
use apsis_movement::{Body, Capsule, Feel};
use glam::Vec3;

/// Nodes within this many spacings are neighbours, which takes in the diagonals.
const NEIGHBOR_SPACINGS: f32 = 1.55;
/// The fractions of the way along an edge at which terrain is tested.
const TERRAIN_PROBES: [f32; 3] = [0.25, 0.5, 0.75];
/// The rays that look for walls run these metres above the highest step.
const WALL_RAY_CLEARANCE: f32 = 0.15;
/// They run this many of the body's radii to each side.
const WALL_RAY_RADII: f32 = 0.9;
/// A way keeps these metres clear of a hazard, since a bot cuts its corners.
const HAZARD_CLEARANCE: f32 = 0.8;

/// The sine of the steepest walkable slope.
fn max_steepness(feel: &Feel) -> f32 {
    libm::sinf(feel.run.slope_limit())
}

pub(super) fn add_walk_edges(
    grid: &mut NavGrid,
    level: &Level,
    planet: Option<&PlanetCollider>,
    feel: &Feel,
) {
    let max_steepness = max_steepness(feel);
    let is_walkable = |from: Vec3, to: Vec3| {
        let steepness = (to - from).normalize_or_zero().dot(level.up(from)).abs();
        steepness <= max_steepness
            && !passes_a_hazard(level, feel, from, to)
            && match planet {
                Some(planet) => is_terrain_walkable(level, planet, feel, from, to, max_steepness),
                None => is_floor_clear(level, feel, from, to),
            }
    };
    for node in grid.node_indices() {
        if grid.node(node).steepness > max_steepness {
            continue;
        }
        let position = grid.position(node);
        // Each pair is tested once, from the node with the lower index.
        let neighbors: Vec<_> = grid
            .nodes_within(position, NEIGHBOR_SPACINGS * grid.spacing)
            .filter(|other| *other > node && grid.node(*other).steepness <= max_steepness)
            .filter(|other| is_walkable(position, grid.position(*other)))
            .collect();
        for neighbor in neighbors {
            grid.node_mut(node).edges.push(NavEdge {
                to: neighbor,
                is_jump: false,
            });
            grid.node_mut(neighbor).edges.push(NavEdge {
                to: node,
                is_jump: false,
            });
        }
    }
}

fn passes_a_hazard(level: &Level, feel: &Feel, from: Vec3, to: Vec3) -> bool {
    if level.layout().hazards.is_empty() {
        return false;
    }
    let wary = Capsule {
        radius: feel.body.radius + HAZARD_CLEARANCE,
        ..feel.body
    };
    // Sunk by as much as it is widened, so that it is at its widest near the floor.
    let sink = level.up(to) * HAZARD_CLEARANCE;
    let body = Body::new(to - sink, to - from, level.gravity_at(to));
    level.triggers().crosses_a_hazard(from - sink, &body, &wary)
}

fn is_terrain_walkable(
    level: &Level,
    planet: &PlanetCollider,
    feel: &Feel,
    from: Vec3,
    to: Vec3,
    max_steepness: f32,
) -> bool {
    TERRAIN_PROBES.into_iter().all(|fraction| {
        sample_terrain(level, planet, from.lerp(to, fraction), feel).steepness <= max_steepness
    })
}

/// Whether there is floor half way, and no wall on either side of the body.
fn is_floor_clear(level: &Level, feel: &Feel, from: Vec3, to: Vec3) -> bool {
    let lift = level.up(from) * (feel.run.step_up + WALL_RAY_CLEARANCE);
    let floor = level.cast_ray(
        from.midpoint(to) + lift,
        -lift.normalize(),
        2.0 * lift.length(),
        0.0,
    );
    let (direction, length) = (to - from).normalize_and_length();
    let side = direction.cross(lift).normalize_or_zero() * feel.body.radius * WALL_RAY_RADII;
    let hits_wall = |offset: Vec3| {
        level
            .cast_ray(from + lift + offset, direction, length, 0.0)
            .is_some()
    };
    floor.is_some() && !hits_wall(side) && !hits_wall(-side)
}

/// Finds the connected components by flood fill. Each is numbered by its first node.
pub(super) fn label_regions(grid: &mut NavGrid, feel: &Feel) {
    let max_steepness = max_steepness(feel);
    let mut stack = Vec::new();
    for seed in grid.node_indices() {
        stack.push(seed);
        while let Some(index) = stack.pop() {
            let node = grid.node_mut(index);
            if node.region.is_none() && node.steepness <= max_steepness {
                node.region = Some(seed);
                stack.extend(node.edges.iter().map(|edge| edge.to));
            }
        }
    }
}
