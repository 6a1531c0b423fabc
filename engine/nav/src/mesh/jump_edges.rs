//! Joins a mesh's regions with jumps and drops that are run through the controller.

use super::nav_mesh::NavMesh;
use super::node::NavEdge;
use crate::cancel::CancelCheck;
use crate::steering::push_stick;
use apsis_level::{Level, step_alone};
use apsis_movement::{Button, Feel};
use glam::Vec3;
use std::collections::BTreeMap;

/// A node with fewer edges than this is on the border of its region.
const INTERIOR_EDGES: usize = 6;
/// A jump is aimed at nodes within this many spacings, and these metres more.
const JUMP_RANGE_SPACINGS: f32 = 3.0;
const JUMP_RANGE_SLACK: f32 = 1.0;
/// What each metre up adds to a jump's cost, and each metre down takes off.
const CLIMB_COST: f32 = 1.5;
/// Jumps that are tried from each region toward each other one.
const MAX_TRIES: usize = 5;
/// A jump or slide has to end after the first of these, and before the second.
const MIN_JUMP_TICKS: u32 = 2;
const MAX_JUMP_TICKS: u32 = 300;
/// The speed asked for in the air, in metres a second for each metre from the target.
const STEERING_GAIN: f32 = 5.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RegionPair {
    from: u32,
    /// `None` is a steep slope, which may slide the body into any region.
    toward: Option<u32>,
}

/// A jump that is worth trying, from one node toward another.
#[derive(Clone, Copy)]
struct Candidate {
    cost: f32,
    from: u32,
    toward: u32,
}

pub(super) fn add_jump_edges(
    mesh: &mut NavMesh,
    level: &Level,
    feel: &Feel,
    is_cancelled: CancelCheck,
) {
    for (regions, mut candidates) in find_candidates(mesh, level) {
        if is_cancelled() {
            return;
        }
        candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        for candidate in candidates.into_iter().take(MAX_TRIES) {
            let Some(landing) = simulate_jump(mesh, level, feel, candidate) else {
                continue;
            };
            let landing_region = mesh.node(landing).region;
            if landing_region == Some(regions.from) {
                continue;
            }
            // A landing in some third region is still an edge.
            mesh.nodes[candidate.from as usize].edges.push(NavEdge {
                to: landing,
                is_jump: true,
                needs_crouch: false,
            });
            if regions.toward.is_none() || landing_region == regions.toward {
                break;
            }
        }
    }
}

/// From each node on a border, the cheapest jump toward each other region in range.
fn find_candidates(mesh: &NavMesh, level: &Level) -> BTreeMap<RegionPair, Vec<Candidate>> {
    let range = JUMP_RANGE_SPACINGS * mesh.spacing + JUMP_RANGE_SLACK;
    let mut candidates = BTreeMap::<_, Vec<_>>::new();
    for from in mesh.node_indices() {
        let node = mesh.node(from);
        let Some(region) = node.region else {
            continue;
        };
        if node.edges.len() >= INTERIOR_EDGES {
            continue;
        }
        let up = level.up(node.position);
        let mut cheapest = BTreeMap::<RegionPair, Candidate>::new();
        for toward in mesh.nodes_within(node.position, range) {
            let target = mesh.node(toward);
            if target.region == node.region {
                continue;
            }
            let regions = RegionPair {
                from: region,
                toward: target.region,
            };
            let cost = target.position.distance(node.position)
                + CLIMB_COST * (target.position - node.position).dot(up);
            if cheapest.get(&regions).is_none_or(|best| cost < best.cost) {
                cheapest.insert(regions, Candidate { cost, from, toward });
            }
        }
        for (regions, candidate) in cheapest {
            candidates.entry(regions).or_default().push(candidate);
        }
    }
    candidates
}

/// The node on which a held jump from a stand ends, using every air jump that the feel has.
fn simulate_jump(mesh: &NavMesh, level: &Level, feel: &Feel, candidate: Candidate) -> Option<u32> {
    let start = mesh.position(candidate.from);
    let target = mesh.position(candidate.toward);
    let is_onto_slope = mesh.node(candidate.toward).region.is_none();
    let mut body = level.place(feel, start, target - start, 0);
    for elapsed in 0..MAX_JUMP_TICKS {
        // A slope cannot be stood on, so the body keeps going past its target.
        let offset = if is_onto_slope {
            (target - start).reject_from_normalized(body.up)
        } else {
            body.gravity.horizontal_offset(body.feet, target)
        };
        let air_jumps = body.vertical_speed < 0.0 && body.air_jumps_used < feel.assist.air_jumps;
        let intent = push_stick(
            &body,
            offset * STEERING_GAIN / feel.run.speed.max(1e-3),
            Vec3::ZERO,
        );
        if step_alone(
            level,
            feel,
            &mut body,
            intent.holding(Button::Jump, elapsed == 0 || air_jumps),
            elapsed,
        )
        .is_lost
        {
            break;
        }
        // A bot does not cross a harmful shore, even in the air.
        if level.harmful_planet_below(body.feet, elapsed).is_some() {
            break;
        }
        if elapsed > MIN_JUMP_TICKS && body.is_grounded() {
            let landing = mesh.nearest_walkable(body.feet)?;
            let is_on_mesh = mesh.position(landing).distance(body.feet) < mesh.spacing;
            return is_on_mesh.then_some(landing);
        }
    }
    None
}
