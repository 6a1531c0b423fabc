//! The grid's nodes and edges, and finding the nodes near a point.

use glam::Vec3;

/// The width of a cell of the spatial index, in node spacings.
const CELL_SPACINGS: f32 = 2.0;
/// The nearest node is looked for within the first of these radii, in node spacings, and then the second.
const NEAREST_SEARCH_SPACINGS: [f32; 2] = [1.0, 4.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NavEdge {
    /// The index of the node that it leads to.
    pub to: u32,
    /// A jump goes one way. A walk has a twin that goes back.
    pub is_jump: bool,
}

#[derive(Clone, Debug)]
pub struct NavNode {
    /// Where the feet of a body that stands there are.
    pub position: Vec3,
    /// The sine of its slope.
    pub steepness: f32,
    pub is_wet: bool,
    /// Its connected component by walking. Ground that is too steep has none.
    pub region: Option<u32>,
    pub edges: Vec<NavEdge>,
}

pub struct NavGrid {
    pub nodes: Vec<NavNode>,
    /// Metres between neighbouring nodes.
    pub spacing: f32,
    /// A uniform grid over the nodes, sorted so that each row of cells along Z is one run.
    index: Vec<IndexEntry>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct IndexEntry {
    cell: [i32; 3],
    node: u32,
}

impl NavGrid {
    pub(super) fn from_nodes(nodes: Vec<NavNode>, spacing: f32) -> Self {
        let mut index = Vec::with_capacity(nodes.len());
        for (
            node,
            NavNode {
                position: point, ..
            },
        ) in (0..).zip(&nodes)
        {
            index.push(IndexEntry {
                cell: cell_of(*point, spacing),
                node,
            });
        }
        index.sort_unstable();
        Self {
            nodes,
            spacing,
            index,
        }
    }

    pub fn node(&self, node: u32) -> &NavNode {
        &self.nodes[node as usize]
    }

    pub(super) fn node_mut(&mut self, node: u32) -> &mut NavNode {
        &mut self.nodes[node as usize]
    }

    pub(super) fn node_indices(&self) -> std::ops::Range<u32> {
        0..self.nodes.len() as u32
    }

    pub fn position(&self, node: u32) -> Vec3 {
        self.node(node).position
    }

    pub fn nodes_within(&self, center: Vec3, radius: f32) -> impl Iterator<Item = u32> {
        let [min_x, min_y, min_z] = cell_of(center - radius, self.spacing);
        let [max_x, max_y, max_z] = cell_of(center + radius, self.spacing);
        (min_x..=max_x)
            .flat_map(move |x| (min_y..=max_y).map(move |y| (x, y)))
            .flat_map(move |(x, y)| self.nodes_in_cells([x, y, min_z], [x, y, max_z]))
            .filter(move |node| self.position(*node).distance_squared(center) <= radius * radius)
    }

    /// The nodes from one cell to another of the same row, inclusive.
    fn nodes_in_cells(&self, first: [i32; 3], last: [i32; 3]) -> impl Iterator<Item = u32> {
        let start = self.index.partition_point(|entry| entry.cell < first);
        self.index[start..]
            .iter()
            .take_while(move |entry| entry.cell <= last)
            .map(|entry| entry.node)
    }

    /// The nearest node that is not too steep, if one is within a few spacings.
    pub fn nearest_walkable(&self, point: Vec3) -> Option<u32> {
        let distance_squared = |node: &u32| self.position(*node).distance_squared(point);
        NEAREST_SEARCH_SPACINGS.into_iter().find_map(|spacings| {
            self.nodes_within(point, spacings * self.spacing)
                .filter(|node| self.node(*node).region.is_some())
                .min_by(|a, b| distance_squared(a).total_cmp(&distance_squared(b)))
        })
    }
}

fn cell_of(point: Vec3, spacing: f32) -> [i32; 3] {
    (point / (CELL_SPACINGS * spacing))
        .floor()
        .as_ivec3()
        .to_array()
}
