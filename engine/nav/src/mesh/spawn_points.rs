//! Scatters spawn points over a mesh, by Poisson-disc sampling of its shuffled nodes.

use super::nav_mesh::NavMesh;
use super::node::NavNode;
use super::reachability::Reachability;
use glam::Vec3;

/// A good spawn point has a slope whose sine is under this, and at least [`MIN_EDGES`] edges.
const MAX_STEEPNESS: f32 = 0.45;
const MIN_EDGES: usize = 5;

impl NavMesh {
    /// Up to `max_count` seeded points that can be reached from `start` and left again. They are
    /// `min_separation` metres apart, and outside each centre and radius in `exclusion_zones`.
    ///
    /// They are dry and gentle. A planet with no such ground gives points in the sea, and one that
    /// is too small gives fewer.
    pub fn spawn_points(
        &self,
        start: Vec3,
        max_count: usize,
        min_separation: f32,
        exclusion_zones: &[(Vec3, f32)],
        seed: u64,
    ) -> Vec<Vec3> {
        let mut candidates = self.spawn_candidates(start);
        fastrand::Rng::with_seed(seed).shuffle(&mut candidates);
        let mut points = Vec::new();
        let mut is_too_close = vec![false; self.nodes.len()];
        for node in candidates {
            if points.len() >= max_count {
                break;
            }
            let point = self.position(node);
            let is_outside_zones = exclusion_zones
                .iter()
                .all(|(center, radius)| center.distance(point) > *radius);
            if is_outside_zones && !is_too_close[node as usize] {
                for neighbor in self.nodes_within(point, min_separation) {
                    is_too_close[neighbor as usize] = true;
                }
                points.push(point);
            }
        }
        points
    }

    /// The open nodes that are good to spawn on, or if there are none, all the open nodes.
    fn spawn_candidates(&self, start: Vec3) -> Vec<u32> {
        let reachability = self.reachability(start);
        let (good, poor): (Vec<_>, Vec<_>) = self
            .node_indices()
            .filter(|node| reachability[*node as usize] == Reachability::Open)
            .partition(|node| is_good_spawn(self.node(*node)));
        if good.is_empty() { poor } else { good }
    }
}

fn is_good_spawn(node: &NavNode) -> bool {
    !node.is_wet && node.steepness < MAX_STEEPNESS && node.edges.len() >= MIN_EDGES
}
