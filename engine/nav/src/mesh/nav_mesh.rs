//! What a navigation mesh holds, and finding the node at a place.

use super::clearance::{Clearance, KeepOuts};
use super::node::{NavNode, Patch};
use super::point_index::PointIndex;
use super::region::Region;
use super::settings::{Agent, Settings};
use super::wall::WallLink;
use crate::anchored_point::Anchor;
use crate::box_tree::{BoxTree, box_around};
use apsis_level::Level;
use apsis_movement::{Body, Feel, Solid};
use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use std::sync::{Arc, OnceLock};

/// The nearest node is looked for within the first of these radii, in node spacings, and then the second.
const NEAREST_SEARCH_SPACINGS: [f32; 2] = [1.0, 4.0];
/// The cell under a body is looked for within these metres, beyond its radius. The second finds the
/// floor round a teleporter, which has no cells.
const UNDERFOOT_SEARCH_DISTANCES: [f32; 2] = [0.4, 2.5];
/// Metres by which a floor under a body may be off its cell's plane, beyond a step.
const UNDERFOOT_TOLERANCE: f32 = 0.15;

pub struct NavMesh {
    pub nodes: Vec<NavNode>,
    pub regions: Vec<Region>,
    /// Metres between the nodes of open ground, in a mesh whose cells are even.
    pub spacing: f32,
    pub(super) settings: Settings,
    pub(super) keep_outs: KeepOuts,
    /// In the order of their solids, each with the index of its first node.
    pub(super) patches: Vec<(usize, Arc<Patch>)>,
    pub(super) point_index: OnceLock<PointIndex>,
    /// For each node, those that start there.
    pub(super) wall_links: OnceLock<Vec<Vec<WallLink>>>,
    /// Over the regions' bounds.
    pub(super) region_tree: BoxTree,
}

impl NavMesh {
    pub fn node(&self, node: u32) -> &NavNode {
        &self.nodes[node as usize]
    }

    pub(super) fn node_indices(&self) -> std::ops::Range<u32> {
        0..self.nodes.len() as u32
    }

    pub fn position(&self, node: u32) -> Vec3 {
        self.node(node).position
    }

    /// Whether it is the mesh that a feel would get.
    pub(crate) fn suits(&self, feel: &Feel) -> bool {
        self.settings.agent == Agent::of(feel)
    }

    /// Of a mesh that has only a part of its level.
    pub fn bounds(&self) -> Option<Aabb> {
        self.settings.bounds
    }

    /// The indices of the regions whose bounds meet a box.
    pub fn regions_in(&self, aabb: &Aabb) -> Vec<usize> {
        self.region_tree.overlapping(aabb)
    }

    /// By their positions.
    pub fn nodes_within(&self, center: Vec3, radius: f32) -> impl Iterator<Item = u32> {
        let index = self.point_index.get_or_init(|| {
            PointIndex::new(self.nodes.iter().map(|node| node.position), self.spacing)
        });
        index.within(center, radius)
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

    /// For a body that stands on a solid.
    pub(super) fn clearance<'a>(&'a self, level: &'a Level, solid: Solid) -> Clearance<'a> {
        Clearance {
            level,
            settings: &self.settings,
            keep_outs: &self.keep_outs,
            rider_of: level.is_moving(solid).then_some(solid),
        }
    }

    pub(super) fn patch_of(&self, solid: Solid) -> Option<&(usize, Arc<Patch>)> {
        let index = self
            .patches
            .binary_search_by_key(&solid, |(_, patch)| patch.solid)
            .ok()?;
        Some(&self.patches[index])
    }

    /// The nodes of a solid whose cells may meet a box.
    pub(super) fn nodes_of_solid_in(&self, solid: Solid, aabb: &Aabb) -> Vec<usize> {
        let Some((first, patch)) = self.patch_of(solid) else {
            return Vec::new();
        };
        let mut nodes = patch.tree.overlapping(aabb);
        for node in &mut nodes {
            *node += first;
        }
        nodes
    }

    /// The node that a body stands on at a tick. `None` in the air, and on a foothold that has no cell.
    pub(crate) fn node_under(&self, level: &Level, body: &Body, tick: u32) -> Option<u32> {
        let solid = body.ground?.solid;
        let agent = &self.settings.agent;
        let feet = Anchor::of_solid(level, solid).carry(level, body.feet, tick, 0);
        let (_, patch) = self.patch_of(solid)?;
        let tolerance = agent.step + UNDERFOOT_TOLERANCE + patch.spacing / 2.0;
        for distance in UNDERFOOT_SEARCH_DISTANCES {
            let mut candidates = Vec::new();
            for index in self.nodes_of_solid_in(solid, &box_around(feet, agent.radius() + distance))
            {
                let node = &self.nodes[index];
                let height = (feet - node.cell.center()).dot(node.cell.normal).abs();
                let point = if patch.spacing > 0.0 {
                    node.position
                } else {
                    node.standing_point(feet)
                };
                if node.region.is_some() && height < tolerance {
                    candidates.push((point.distance(feet) + height, index as u32, point));
                }
            }
            candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
            // The nearest may be behind a thin wall.
            let waist = body.up * (agent.crouched.full_height() * 0.7);
            for (_, node, point) in candidates.into_iter().take(4) {
                let (direction, length) = (point - feet).normalize_and_length();
                if length < agent.radius()
                    || level.is_moving(solid)
                    || level
                        .cast_ray_at_objects(feet + waist, direction, length, f64::from(tick))
                        .is_none()
                {
                    return Some(node);
                }
            }
        }
        None
    }

    /// The region of a solid's floor that is nearest to a point, as at tick 0.
    pub fn region_on(&self, solid: Solid, point: Vec3) -> Option<usize> {
        let (first, patch) = self.patch_of(solid)?;
        let distance = |index: usize| match &self.nodes[first + index] {
            NavNode { region: None, .. } => f32::MAX,
            node => node.nearest_point(point).distance(point),
        };
        Some(self.nodes[first + patch.tree.nearest(point, distance)?].region? as usize)
    }

    /// The solid of a region that is nearest to a point, as at tick 0.
    pub fn solid_near(&self, region: usize, point: Vec3) -> Solid {
        self.node(self.nearest_node_in(region, point)).solid
    }

    /// The index of the region that a body stands on at a tick.
    pub fn region_under(&self, level: &Level, body: &Body, tick: u32) -> Option<usize> {
        Some(self.node(self.node_under(level, body, tick)?).region? as usize)
    }
}
