//! Which nodes of a mesh can be reached from a start, and which have a way back.

use super::nav_mesh::NavMesh;
use glam::Vec3;
use std::collections::{BTreeMap, BTreeSet};

/// Whether a node can be reached from a start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reachability {
    TooSteep,
    Unreachable,
    /// It can be reached, and left again.
    Open,
    /// It can be reached, and there is no way back.
    Pit,
}

/// For each region, those that are one jump away.
type RegionGraph = BTreeMap<u32, Vec<u32>>;

impl NavMesh {
    /// The reachability of each node from `start`.
    pub fn reachability(&self, start: Vec3) -> Vec<Reachability> {
        let mut forward = RegionGraph::new();
        let mut backward = RegionGraph::new();
        for node in &self.nodes {
            for edge in node.edges.iter().filter(|edge| edge.is_jump) {
                if let (Some(from), Some(to)) = (node.region, self.node(edge.to).region) {
                    forward.entry(from).or_default().push(to);
                    backward.entry(to).or_default().push(from);
                }
            }
        }
        let start_region = self
            .nearest_walkable(start)
            .and_then(|node| self.node(node).region);
        let reachable = flood_fill(&forward, start_region);
        let with_way_back = flood_fill(&backward, start_region);
        let classify = |region: Option<u32>| match region {
            None => Reachability::TooSteep,
            Some(region) if !reachable.contains(&region) => Reachability::Unreachable,
            Some(region) if with_way_back.contains(&region) => Reachability::Open,
            Some(_) => Reachability::Pit,
        };
        self.nodes
            .iter()
            .map(|node| classify(node.region))
            .collect()
    }
}

fn flood_fill(graph: &RegionGraph, start: Option<u32>) -> BTreeSet<u32> {
    let mut visited = BTreeSet::new();
    let mut stack = Vec::from_iter(start);
    while let Some(region) = stack.pop() {
        let is_new = visited.insert(region);
        if is_new && let Some(neighbors) = graph.get(&region) {
            stack.extend(neighbors);
        }
    }
    visited
}
