//! A region: all the floor that can be walked to from any of it, on however many solids.

use super::node::NavNode;
use super::settings::Agent;
use crate::anchored_point::Anchor;
use crate::box_tree::BoxTree;
use apsis_level::Level;
use apsis_movement::Solid;
use glam::Vec3;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use std::sync::OnceLock;

/// A point of a region's rim, as at tick 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ledge {
    pub point: Vec3,
    /// Along the floor, and away from it.
    pub outward: Vec3,
}

pub struct Region {
    /// In order.
    pub solids: Vec<Solid>,
    /// Square metres.
    pub area: f32,
    /// It holds the region wherever that moves.
    pub bounds: Aabb,
    /// Of its area, at tick 0. It may be off its floor.
    pub(crate) middle: Vec3,
    pub(crate) anchor: Anchor,
    pub(crate) nodes: Vec<u32>,
    /// Over the cells of `nodes`.
    pub(super) tree: OnceLock<BoxTree>,
    pub(super) ledges: OnceLock<Vec<Ledge>>,
}

/// Labels the connected components by flood fill, in the order of their first nodes.
pub(super) fn find_regions(nodes: &mut [NavNode], level: &Level, agent: &Agent) -> Vec<Region> {
    let mut regions = Vec::new();
    let mut stack = Vec::new();
    for seed in 0..nodes.len() as u32 {
        let mut members = Vec::new();
        stack.push(seed);
        while let Some(index) = stack.pop() {
            let node = &mut nodes[index as usize];
            let is_floor =
                !matches!(node.solid, Solid::Planet(_)) || node.steepness <= agent.max_steepness;
            if node.region.is_none() && is_floor {
                node.region = Some(regions.len() as u32);
                members.push(index);
                stack.extend(node.edges.iter().map(|edge| edge.to));
            }
        }
        if !members.is_empty() {
            members.sort_unstable();
            regions.push(Region::new(members, nodes, level));
        }
    }
    regions
}

impl Region {
    fn new(members: Vec<u32>, nodes: &[NavNode], level: &Level) -> Self {
        let mut solids = Vec::new();
        let mut area = 0.0;
        let mut middle = Vec3::ZERO;
        let mut bounds = Aabb::new_invalid();
        for member in &members {
            let node = &nodes[*member as usize];
            if solids.last() != Some(&node.solid) {
                solids.push(node.solid);
            }
            area += node.area();
            middle = middle.lerp(node.cell.center(), node.area() / area.max(1e-9));
            bounds.merge(&node.bounds());
        }
        let anchor = Anchor::of_solid(level, solids[0]);
        if anchor != Anchor::World {
            bounds = level.swept_bounds(solids[0]).unwrap_or(bounds);
        }
        Self {
            solids,
            area,
            bounds,
            middle,
            anchor,
            nodes: members,
            tree: OnceLock::new(),
            ledges: OnceLock::new(),
        }
    }

    /// The planet whose ground is part of it.
    pub fn planet(&self) -> Option<usize> {
        match self.solids.last()? {
            Solid::Planet(index) => Some(*index),
            _ => None,
        }
    }
}
