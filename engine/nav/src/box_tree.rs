//! A bounding volume hierarchy (BVH) over things that are known by their index.

use glam::Vec3;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

/// Up to this many boxes are quicker to test one by one.
const MAX_LISTED: usize = 8;

pub(crate) enum BoxTree {
    List(Vec<Aabb>),
    Tree(Box<Bvh>),
}

impl Default for BoxTree {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

impl BoxTree {
    pub fn new(boxes: Vec<Aabb>) -> Self {
        if boxes.len() <= MAX_LISTED {
            Self::List(boxes)
        } else {
            Self::Tree(Box::new(Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes)))
        }
    }

    /// In order.
    pub fn overlapping(&self, aabb: &Aabb) -> Vec<usize> {
        match self {
            Self::List(boxes) => (0..boxes.len())
                .filter(|index| boxes[*index].intersects(aabb))
                .collect(),
            Self::Tree(bvh) => {
                let mut found: Vec<_> = bvh
                    .intersect_aabb(aabb)
                    .map(|index| index as usize)
                    .collect();
                found.sort_unstable();
                found
            }
        }
    }

    /// The one with the least `distance`, which is never less than that from `point` to its box.
    pub fn nearest(&self, point: Vec3, distance: impl Fn(usize) -> f32) -> Option<usize> {
        match self {
            Self::List(boxes) => {
                let distances = (0..boxes.len()).map(|index| (index, distance(index)));
                let (nearest, _) = distances.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
                Some(nearest)
            }
            Self::Tree(bvh) => {
                let to_box = |aabb: Aabb| point.distance(point.clamp(aabb.mins, aabb.maxs));
                let (nearest, _) = bvh.find_best(
                    f32::MAX,
                    |node, _| to_box(node.aabb()),
                    |index, _| Some(distance(index as usize)),
                )?;
                Some(nearest as usize)
            }
        }
    }
}

/// The box that reaches `distance` metres from a point.
pub(crate) fn box_around(point: Vec3, distance: f32) -> Aabb {
    Aabb::from_half_extents(point, Vec3::splat(distance))
}

/// Metres between two boxes. It is 0 if they meet.
pub(crate) fn distance_between(first: &Aabb, second: &Aabb) -> f32 {
    let apart = (first.mins - second.maxs).max(second.mins - first.maxs);
    apart.max(Vec3::ZERO).length()
}
