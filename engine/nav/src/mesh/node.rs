//! The nodes of a navigation mesh, and the edges between them.

use super::cell::Cell;
use crate::box_tree::BoxTree;
use apsis_movement::Solid;
use glam::Vec3;
use parry3d::bounding_volume::{Aabb, BoundingVolume};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NavEdge {
    /// The index of the node that it leads to.
    pub to: u32,
    /// A jump goes one way. A walk has a twin that goes back.
    pub is_jump: bool,
    pub needs_crouch: bool,
}

/// One cell of floor. On a solid that moves, it is as at tick 0.
#[derive(Clone, Debug)]
pub struct NavNode {
    /// Where the feet of a body that stands there are.
    pub position: Vec3,
    /// The sine of its slope.
    pub steepness: f32,
    pub is_wet: bool,
    /// The index of its region. Terrain that is too steep has none.
    pub region: Option<u32>,
    pub edges: Vec<NavEdge>,
    pub solid: Solid,
    pub(crate) cell: Cell,
    /// The tiny cells round it that have no node of their own, where a model is finely divided.
    pub(crate) fragments: Vec<Cell>,
    pub(crate) up: Vec3,
    pub(crate) room: Room,
}

/// How much of a cell a body can stand on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Room {
    /// All of it.
    Open,
    /// Its node's position. Something is near.
    Tight,
    /// The same, crouched.
    Low,
}

impl NavNode {
    pub(crate) fn normal(&self) -> Vec3 {
        self.cell.normal
    }

    /// Of its cell and its fragments.
    pub(crate) fn bounds(&self) -> Aabb {
        self.fragments
            .iter()
            .fold(self.cell.bounds(), |bounds, fragment| {
                bounds.merged(&fragment.bounds())
            })
    }

    pub(crate) fn area(&self) -> f32 {
        self.cell.area() + self.fragments.iter().map(Cell::area).sum::<f32>()
    }

    /// Of its floor.
    pub(crate) fn nearest_point(&self, point: Vec3) -> Vec3 {
        let mut nearest = self.cell.nearest_point(point);
        for fragment in &self.fragments {
            let candidate = fragment.nearest_point(point);
            if candidate.distance_squared(point) < nearest.distance_squared(point) {
                nearest = candidate;
            }
        }
        nearest
    }

    /// The closest points on its floor and on another's, by alternating projection. Where two cells share a side, they are in its middle.
    pub(crate) fn closest_points(&self, other: &Self) -> [Vec3; 2] {
        const MAX_ROUNDS: u32 = 3;
        let smaller = if self.cell.size() < other.cell.size() {
            self
        } else {
            other
        };
        let mut on_self = self.nearest_point(smaller.cell.center());
        let mut on_other = other.nearest_point(on_self);
        for _ in 0..MAX_ROUNDS {
            let next = self.nearest_point(on_other);
            if next.abs_diff_eq(on_self, 1e-4) {
                break;
            }
            on_self = next;
            on_other = other.nearest_point(on_self);
        }
        [on_self, on_other]
    }

    /// The nearest place to `point` at which a body is known to fit.
    pub(crate) fn standing_point(&self, point: Vec3) -> Vec3 {
        if self.room == Room::Open {
            self.nearest_point(point)
        } else {
            self.position
        }
    }
}

/// The nodes of one solid, with the edges among them. An edit rebuilds only the patches near it.
pub(crate) struct Patch {
    pub solid: Solid,
    /// Edges count from the patch's own first node.
    pub nodes: Vec<NavNode>,
    pub tree: BoxTree,
    /// On a planet, the metres between the nodes of open ground.
    pub spacing: f32,
}

impl Patch {
    pub fn new(solid: Solid, nodes: Vec<NavNode>, spacing: f32) -> Self {
        let tree = BoxTree::new(nodes.iter().map(|node| node.bounds()).collect());
        Self {
            solid,
            nodes,
            tree,
            spacing,
        }
    }
}

/// Joins two nodes both ways.
pub(crate) fn join(nodes: &mut [NavNode], ends: [usize; 2], needs_crouch: bool) {
    let [first, second] = ends;
    for (from, to) in [(first, second), (second, first)] {
        nodes[from].edges.push(NavEdge {
            to: to as u32,
            is_jump: false,
            needs_crouch,
        });
    }
}
