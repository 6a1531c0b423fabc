//! Which nodes of a mesh can be reached from a start, and which have a way back.

use super::nav_mesh::NavMesh;
use super::node::NavNode;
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
    /// The reachability of each node from `start`, by walks and standing jumps.
    pub fn reachability(&self, start: Vec3) -> Vec<Reachability> {
        self.of_nodes(&self.reachability_of_regions(start, &[]))
    }

    /// Each node's, from its region's.
    pub(crate) fn of_nodes(&self, of_regions: &[Reachability]) -> Vec<Reachability> {
        let of_node = |node: &NavNode| {
            node.region
                .map_or(Reachability::TooSteep, |region| of_regions[region as usize])
        };
        self.nodes.iter().map(of_node).collect()
    }

    /// `hops` are further ways from one region to another.
    pub(crate) fn reachability_of_regions(
        &self,
        start: Vec3,
        hops: &[[usize; 2]],
    ) -> Vec<Reachability> {
        let mut forward = RegionGraph::new();
        let mut backward = RegionGraph::new();
        let mut link = |from: u32, to: u32| {
            forward.entry(from).or_default().push(to);
            backward.entry(to).or_default().push(from);
        };
        for [from, to] in hops {
            link(*from as u32, *to as u32);
        }
        for node in &self.nodes {
            for edge in node.edges.iter().filter(|edge| edge.is_jump) {
                if let (Some(from), Some(to)) = (node.region, self.node(edge.to).region) {
                    link(from, to);
                }
            }
        }
        let start_region = self
            .nearest_walkable(start)
            .and_then(|node| self.node(node).region);
        let reachable = flood_fill(&forward, start_region);
        let with_way_back = flood_fill(&backward, start_region);
        let classify =
            |region: u32| match (reachable.contains(&region), with_way_back.contains(&region)) {
                (false, _) => Reachability::Unreachable,
                (true, true) => Reachability::Open,
                (true, false) => Reachability::Pit,
            };
        (0..self.regions.len() as u32).map(classify).collect()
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
