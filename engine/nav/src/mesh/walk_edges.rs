//! Whether a body can walk from one cell to another, and the edges between the patches of two solids.

use super::clearance::Clearance;
use super::nav_mesh::NavMesh;
use super::node::{NavNode, Room, join};
use crate::box_tree::box_around;
use apsis_movement::Solid;
use parry3d::bounding_volume::BoundingVolume;

/// Metres by which a step may seem too high through rounding.
const STEP_TOLERANCE: f32 = 0.002;
/// Two floors are under different gravity if the cosine between their ups is less than this.
const SAME_GRAVITY_COS: f32 = 0.7;

/// For flat cells. `None` if there is no way.
pub(super) fn room_between(clearance: Clearance<'_>, from: &NavNode, to: &NavNode) -> Option<Room> {
    let agent = &clearance.settings.agent;
    if from.up.dot(to.up) < SAME_GRAVITY_COS {
        return None;
    }
    let [on_from, on_to] = from.closest_points(to);
    let offset = on_to - on_from;
    let across = offset.reject_from_normalized(from.up).length();

    if across > agent.widest_seam() || offset.dot(from.up).abs() > agent.step + STEP_TOLERANCE {
        return None;
    }
    if from.room == Room::Open && to.room == Room::Open {
        return Some(Room::Open);
    }
    let room = clearance.room_along(
        [from.standing_point(on_from), to.standing_point(on_to)],
        from.up,
    )?;
    Some(if from.room == Room::Low || to.room == Room::Low {
        Room::Low
    } else {
        room
    })
}

impl NavMesh {
    /// Joins each solid that stands still to those that it touches.
    pub(super) fn join_patches(&mut self, clearance: Clearance<'_>) {
        let level = clearance.level;
        let agent = &clearance.settings.agent;
        let reach = agent.step.max(agent.widest_seam()) + STEP_TOLERANCE;
        for first in 0..self.nodes.len() {
            let solid = self.nodes[first].solid;
            if matches!(solid, Solid::Planet(_)) || level.is_moving(solid) {
                continue;
            }
            let bounds = self.nodes[first].bounds().loosened(reach);
            for other in level.solids_in(bounds) {
                if other <= solid || level.is_moving(other) {
                    continue;
                }
                for second in self.nodes_of_solid_in(other, &bounds) {
                    if let Some(room) =
                        room_between(clearance, &self.nodes[first], &self.nodes[second])
                    {
                        join(&mut self.nodes, [first, second], room == Room::Low);
                    }
                }
            }
            for planet in 0..level.planets().len() {
                self.join_to_terrain(clearance, first, planet);
            }
        }
    }

    /// Joins a cell to the ground that is within a step of its sides.
    fn join_to_terrain(&mut self, clearance: Clearance<'_>, first: usize, index: usize) {
        let agent = &clearance.settings.agent;
        let planet = &clearance.level.planets()[index];
        let NavNode {
            cell, position, up, ..
        } = self.nodes[first];
        if planet.center.distance(position) > planet.outer_radius() + cell.radius() + agent.step {
            return;
        }
        for [from, to] in cell.sides() {
            let outward = (to - from).cross(cell.normal).normalize_or_zero();
            let rim = from.midpoint(to);
            let ground = planet.surface_below(rim, agent.standing.float_depth());
            if ground.distance(rim) > agent.step {
                continue;
            }
            let beyond = ground + outward * agent.radius();
            let near =
                self.nodes_of_solid_in(Solid::Planet(index), &box_around(beyond, agent.radius()));
            let walkable = near
                .into_iter()
                .filter(|node| self.nodes[*node].steepness <= agent.max_steepness);
            let distance = |node: &usize| self.nodes[*node].position.distance(beyond);
            if let Some(second) = walkable.min_by(|a, b| distance(a).total_cmp(&distance(b)))
                && !self.nodes[first]
                    .edges
                    .iter()
                    .any(|edge| edge.to as usize == second)
                && let Some(room) =
                    clearance.room_along([position, self.nodes[second].position], up)
            {
                join(&mut self.nodes, [first, second], room == Room::Low);
            }
        }
    }
}
