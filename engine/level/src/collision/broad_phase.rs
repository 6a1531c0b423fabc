//! The broad phase: a bounding volume hierarchy (BVH), and a short list of what has moved since it was built.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::Ray;
use std::sync::Arc;

/// The most colliders that are kept outside the tree. Every query tests each of them.
const MAX_MOVED: usize = 64;
/// A tree of up to this many is rebuilt at every edit, which takes microseconds.
const SMALL_TREE: usize = 256;

struct Tree {
    bvh: Bvh,
    len: usize,
    /// The lowest leaves, with the height of their undersides. There is one more than can have moved.
    lowest: Vec<(u32, f32)>,
}

/// Colliders are known by their index. A copy shares its tree.
///
/// The order in which a query finds colliders breaks ties between contacts, and it depends on the
/// edits so far. So a keyframe keeps its broad phase, for a seek to give the same bits.
#[derive(Clone)]
pub struct BroadPhase {
    tree: Arc<Tree>,
    /// These stand in for their leaves in the tree.
    moved: Vec<(u32, Aabb)>,
}

/// Whether one is an unchanged copy of the other.
impl PartialEq for BroadPhase {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.tree, &other.tree) && self.moved == other.moved
    }
}

impl BroadPhase {
    pub(crate) fn new(bounds: &[Aabb]) -> Self {
        let mut lowest: Vec<_> = (0..)
            .zip(bounds)
            .map(|(index, aabb)| (index, aabb.mins.y))
            .collect();
        if lowest.len() > MAX_MOVED + 1 {
            lowest.select_nth_unstable_by(MAX_MOVED, |(_, a), (_, b)| a.total_cmp(b));
            lowest.truncate(MAX_MOVED + 1);
            lowest.shrink_to_fit();
        }
        let tree = Tree {
            bvh: Bvh::from_leaves(BvhBuildStrategy::Binned, bounds),
            len: bounds.len(),
            lowest,
        };
        Self {
            tree: Arc::new(tree),
            moved: Vec::new(),
        }
    }

    /// Gives a collider new bounds. Returns false, and changes nothing, if the tree should be rebuilt instead.
    pub(crate) fn try_move(&mut self, index: usize, bounds: Aabb) -> bool {
        let index = index as u32;
        if let Some((_, known)) = self.moved.iter_mut().find(|(moved, _)| *moved == index) {
            *known = bounds;
        } else if self.tree.len > SMALL_TREE && self.moved.len() < MAX_MOVED {
            self.moved.push((index, bounds));
        } else {
            return false;
        }
        true
    }

    fn has_moved(&self, index: u32) -> bool {
        self.moved.iter().any(|(moved, _)| *moved == index)
    }

    /// The colliders whose bounds meet a box.
    pub(crate) fn overlapping(&self, aabb: Aabb) -> impl Iterator<Item = usize> {
        let in_tree = self
            .tree
            .bvh
            .leaves(move |node| node.aabb().intersects(&aabb))
            .filter(|index| !self.has_moved(*index));
        let moved = self
            .moved
            .iter()
            .filter(move |(_, bounds)| bounds.intersects(&aabb))
            .map(|(index, _)| *index);
        in_tree.chain(moved).map(|index| index as usize)
    }

    /// The first collider along a ray. `distance_to` gives the distance to one, if that is within a limit.
    pub(crate) fn cast_ray(
        &self,
        ray: &Ray,
        limit: f32,
        distance_to: impl Fn(usize, f32) -> Option<f32>,
    ) -> Option<usize> {
        let mut nearest = self.tree.bvh.cast_ray(ray, limit, |index, limit| {
            if self.has_moved(index) {
                None
            } else {
                distance_to(index as usize, limit)
            }
        });
        for &(index, _) in &self.moved {
            let limit = nearest.map_or(limit, |(_, distance)| distance);
            if let Some(distance) = distance_to(index as usize, limit) {
                nearest = Some((index, distance));
            }
        }
        nearest.map(|(index, _)| index as usize)
    }

    /// The height of the lowest underside, if there is any collider.
    pub(crate) fn lowest(&self) -> Option<f32> {
        let in_tree = self
            .tree
            .lowest
            .iter()
            .filter(|(index, _)| !self.has_moved(*index))
            .map(|(_, height)| *height);
        in_tree
            .chain(self.moved.iter().map(|(_, bounds)| bounds.mins.y))
            .reduce(f32::min)
    }
}
