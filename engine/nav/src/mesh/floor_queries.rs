//! Finding the floor of a region that is near a point.

use super::nav_mesh::NavMesh;
use super::node::{NavNode, Room};
use crate::box_tree::{BoxTree, box_around};
use apsis_level::Level;
use apsis_movement::Solid;
use glam::Vec3;

/// Points are as at tick 0.
impl NavMesh {
    /// The node of a region whose cell is nearest to a point.
    pub(crate) fn nearest_node_in(&self, region: usize, point: Vec3) -> u32 {
        let region = &self.regions[region];
        let node = |member: usize| self.node(region.nodes[member]);
        let tree = region.tree.get_or_init(|| {
            BoxTree::new(
                (0..region.nodes.len())
                    .map(|member| node(member).bounds())
                    .collect(),
            )
        });
        let nearest = tree.nearest(point, |member| {
            node(member).nearest_point(point).distance(point)
        });
        region.nodes[nearest.unwrap_or(0)]
    }

    /// The nearest point of a region's floor.
    pub(crate) fn nearest_point_in(&self, level: &Level, region: usize, point: Vec3) -> Vec3 {
        let node = self.node(self.nearest_node_in(region, point));
        self.on_the_ground(level, node, node.nearest_point(point))
    }

    /// The nearest point of a region at which a body fits.
    pub(crate) fn standing_point_in(&self, level: &Level, region: usize, point: Vec3) -> Vec3 {
        let node = self.node(self.nearest_node_in(region, point));
        let nearest = self.on_the_ground(level, node, node.nearest_point(point));
        let fits = || self.clearance(level, node.solid).fits(nearest, node.up);
        if node.room == Room::Open || fits() {
            nearest
        } else {
            node.position
        }
    }

    /// Whether a region has floor at a point, give or take a step.
    pub(crate) fn has_floor_at(&self, region: usize, point: Vec3) -> bool {
        let node = self.node(self.nearest_node_in(region, point));
        let agent = &self.settings.agent;
        let offset = node.nearest_point(point) - point;
        // The cells of terrain leave cracks between them.
        let tolerance = if matches!(node.solid, Solid::Planet(_)) {
            node.cell.size() / 4.0
        } else if node.fragments.is_empty() {
            0.05
        } else {
            0.15
        };
        offset.reject_from_normalized(node.cell.normal).length() < tolerance
            && offset.length() < agent.step + tolerance
    }

    /// Up for a body that stands at a point, if that is on a floor which stands still.
    pub(crate) fn up_near(&self, level: &Level, point: Vec3) -> Option<Vec3> {
        const ON_A_FLOOR: f32 = 0.05;
        let around = box_around(point, ON_A_FLOOR);
        let nodes = level
            .solids_in(around)
            .into_iter()
            .flat_map(|solid| self.nodes_of_solid_in(solid, &around));
        let mut near = nodes.map(|node| &self.nodes[node]);
        Some(
            near.find(|node| node.nearest_point(point).distance(point) < ON_A_FLOOR)?
                .up,
        )
    }

    /// Whether a region is a sliver that is left over beside some obstacle.
    pub(crate) fn is_a_scrap(&self, region: usize) -> bool {
        /// Square metres.
        const MAX_SCRAP_AREA: f32 = 1.5;
        let region = &self.regions[region];
        region.area < MAX_SCRAP_AREA
            && region
                .nodes
                .iter()
                .all(|node| self.node(*node).room != Room::Open)
    }

    /// A cell of terrain only touches the ground.
    fn on_the_ground(&self, level: &Level, node: &NavNode, point: Vec3) -> Vec3 {
        match node.solid {
            Solid::Planet(index) => level.planets()[index]
                .surface_below(point, self.settings.agent.standing.float_depth()),
            _ => point,
        }
    }
}
