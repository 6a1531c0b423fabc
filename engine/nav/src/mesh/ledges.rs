//! The rim of a region: where its floor ends, at a drop or at a wall.

use super::nav_mesh::NavMesh;
use super::region::Ledge;
use apsis_movement::Solid;

/// Metres between the ledges along one side of a cell, and the most that a side has.
const SPACING: f32 = 1.5;
const MAX_PER_SIDE: f32 = 15.0;

impl NavMesh {
    pub(crate) fn ledges(&self, region: usize) -> &[Ledge] {
        self.regions[region]
            .ledges
            .get_or_init(|| self.find_ledges(region))
    }

    fn find_ledges(&self, region: usize) -> Vec<Ledge> {
        /// A node of terrain with this many edges has ground on every side.
        const SURROUNDED_EDGES: usize = 6;
        let mut ledges = Vec::new();
        for node in self.regions[region]
            .nodes
            .iter()
            .map(|node| self.node(*node))
        {
            let is_terrain = matches!(node.solid, Solid::Planet(_));
            if is_terrain && node.edges.len() >= SURROUNDED_EDGES {
                continue;
            }
            let probe = if is_terrain {
                node.cell.size() / 2.0
            } else {
                1.1 * self.settings.agent.widest_seam()
            };
            for [from, to] in node.cell.sides() {
                let outward = (to - from).cross(node.cell.normal).normalize_or_zero();
                // An odd count puts one in the middle.
                let count = (from.distance(to) / SPACING).min(MAX_PER_SIDE) as u32 | 1;
                for index in 0..count {
                    let point = from.lerp(to, (index as f32 + 0.5) / count as f32);
                    if !self.has_floor_at(region, point + outward * probe) {
                        ledges.push(Ledge { point, outward });
                    }
                }
            }
        }
        ledges
    }
}
