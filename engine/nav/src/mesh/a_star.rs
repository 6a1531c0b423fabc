//! Weighted A* over a mesh. Recordings with bots depend on its costs, and on how it breaks ties.

use super::nav_mesh::NavMesh;
use super::node::NavEdge;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// Costs are whole numbers. These are for each metre.
const WALK_COST: f32 = 100.0;
/// Extra costs, which keep a path out of the water, off borders and on foot where the detour is short.
const WET_COST: f32 = 60.0;
const RISK_COST: f32 = 80.0;
/// It overestimates, which makes the search quicker and its paths a little longer.
const HEURISTIC_COST: f32 = 130.0;
/// A node with fewer edges than this is beside a drop or a wall.
const MIN_SAFE_EDGES: usize = 5;

/// An entry of the open set. The fields are in order of priority, and the least is expanded first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct OpenNode {
    estimated_total: u32,
    cost_so_far: u32,
    node: u32,
    came_from: CameFrom,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct CameFrom {
    node: u32,
    by_jump: bool,
    by_crouch: bool,
}

impl NavMesh {
    /// The edges from `start` to `goal`, in order. If there is no path, those to the nearest node that can be reached.
    pub fn find_path(&self, start: u32, goal: u32) -> Vec<NavEdge> {
        self.find_path_with(start, goal, |_| [])
    }

    /// `shortcuts` gives more edges from a node, each with the metres of walking that it is worth.
    pub(super) fn find_path_with<Edges: IntoIterator<Item = (NavEdge, f32)>>(
        &self,
        start: u32,
        goal: u32,
        shortcuts: impl Fn(u32) -> Edges,
    ) -> Vec<NavEdge> {
        let heuristic =
            |node: u32| (self.position(node).distance(self.position(goal)) * HEURISTIC_COST) as u32;
        let mut closed = BTreeMap::new();
        let mut open = BinaryHeap::from([Reverse(OpenNode {
            estimated_total: 0,
            cost_so_far: 0,
            node: start,
            came_from: CameFrom {
                node: start,
                by_jump: false,
                by_crouch: false,
            },
        })]);
        let mut closest = start;
        while closest != goal
            && let Some(Reverse(current)) = open.pop()
        {
            if closed.contains_key(&current.node) {
                continue;
            }
            closed.insert(current.node, current.came_from);
            if current.node == goal || heuristic(current.node) < heuristic(closest) {
                closest = current.node;
            }
            let own_edges = self.node(current.node).edges.iter();
            let more_edges = shortcuts(current.node).into_iter();
            for (edge, cost) in own_edges
                .map(|edge| (*edge, self.edge_cost(current.node, *edge)))
                .chain(more_edges.map(|(edge, metres)| (edge, (metres * WALK_COST) as u32)))
            {
                if closed.contains_key(&edge.to) {
                    continue;
                }
                let cost_so_far = current.cost_so_far.saturating_add(cost);
                open.push(Reverse(OpenNode {
                    estimated_total: cost_so_far.saturating_add(heuristic(edge.to)),
                    cost_so_far,
                    node: edge.to,
                    came_from: CameFrom {
                        node: current.node,
                        by_jump: edge.is_jump,
                        by_crouch: edge.needs_crouch,
                    },
                }));
            }
        }
        reconstruct_path(&closed, start, closest)
    }

    fn edge_cost(&self, from: u32, edge: NavEdge) -> u32 {
        let to = self.node(edge.to);
        let mut cost_per_metre = WALK_COST;
        if to.is_wet {
            cost_per_metre += WET_COST;
        }
        if edge.is_jump || edge.needs_crouch || to.edges.len() < MIN_SAFE_EDGES {
            cost_per_metre += RISK_COST;
        }
        (to.position.distance(self.position(from)) * cost_per_metre) as u32
    }
}

fn reconstruct_path(closed: &BTreeMap<u32, CameFrom>, start: u32, end: u32) -> Vec<NavEdge> {
    let mut edges = Vec::new();
    let mut node = end;
    while node != start
        && let Some(came_from) = closed.get(&node)
    {
        edges.push(NavEdge {
            to: node,
            is_jump: came_from.by_jump,
            needs_crouch: came_from.by_crouch,
        });
        node = came_from.node;
    }
    edges.reverse();
    edges
}
