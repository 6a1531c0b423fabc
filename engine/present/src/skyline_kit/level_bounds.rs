//! The box round a level, kept up to date at a cost that follows what was edited.

use apsis_scene::Aabb;
use apsis_sim::{CollisionMeshes, HandleBounds, Layout, Level, ObjectKind, Solid};
use glam::Vec3;
use std::collections::BTreeSet;
use std::sync::Arc;

/// An edit to a box measures this many again.
const CHUNK_SIZE: usize = 128;

pub(super) struct LevelBounds {
    // What it was measured from.
    layout: Arc<Layout>,
    meshes: Arc<CollisionMeshes>,
    /// Round each run of the layout's boxes.
    chunks: Vec<Aabb>,
    pub whole: Aabb,
}

impl LevelBounds {
    pub fn of(level: &Level) -> Self {
        let count = level.layout().blocks.len().div_ceil(CHUNK_SIZE);
        Self::from_chunks(
            level,
            (0..count).map(|index| chunk_bounds(level, index)).collect(),
        )
    }

    /// Any level may follow any other.
    pub fn update(&mut self, level: &Level) {
        if Arc::ptr_eq(&self.layout, level.layout()) && Arc::ptr_eq(&self.meshes, level.meshes()) {
            return;
        }
        let blocks = &level.layout().blocks;
        if blocks.len() != self.layout.blocks.len() {
            *self = Self::of(level);
            return;
        }
        let edited = blocks.differences(&self.layout.blocks);
        let mut chunks = std::mem::take(&mut self.chunks);
        for index in edited
            .map(|block| block / CHUNK_SIZE)
            .collect::<BTreeSet<_>>()
        {
            chunks[index] = chunk_bounds(level, index);
        }
        *self = Self::from_chunks(level, chunks);
    }

    fn from_chunks(level: &Level, chunks: Vec<Aabb>) -> Self {
        let corners = chunks.iter().flat_map(|chunk| [chunk.min, chunk.max]);
        Self {
            layout: level.layout().clone(),
            meshes: level.meshes().clone(),
            whole: Aabb::from_points(corners.chain(other_points(level))),
            chunks,
        }
    }
}

/// It holds the whole path of a box that moves.
fn chunk_bounds(level: &Level, chunk: usize) -> Aabb {
    let end = level.layout().blocks.len().min((chunk + 1) * CHUNK_SIZE);
    let boxes =
        (chunk * CHUNK_SIZE..end).filter_map(|index| level.swept_bounds(Solid::Block(index)));
    Aabb::from_points(boxes.flat_map(|bounds| [bounds.mins, bounds.maxs]))
}

/// The corners of models, and the places of the rest. The size of a hazard or a gravity zone does
/// not count, since one may be as wide as the world.
fn other_points(level: &Level) -> Vec<Vec3> {
    let mut points = Vec::new();
    for &kind in ObjectKind::ALL
        .iter()
        .filter(|kind| **kind != ObjectKind::Block)
    {
        let objects = level.layout().objects(kind);
        for object in (0..objects.count()).filter_map(|index| objects.object(index)) {
            points.extend((0..object.handle_count()).map(|index| object.handle(index).position));
            if kind == ObjectKind::Model
                && let HandleBounds::Box(cuboid) = object.bounds(0, level.meshes())
            {
                let half = cuboid.aabb_half_extents();
                points.extend([cuboid.center - half, cuboid.center + half]);
            }
        }
    }
    points
}
