//! The depth of every block's underside. An edit measures again only the blocks near it.

use super::clearance::{HEADROOM, JUMP_REACH, Surroundings};
use crate::block_meshes::MAX_UNDERSIDE_DEPTH;
use apsis_sim::{Level, Solid};
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Clone, Default)]
pub(crate) struct UndersideDepths {
    /// As of the last update.
    level: Option<Level>,
    depth_scale: f32,
    /// In metres, by block. It is 0 for one that has none.
    depths: Vec<f32>,
}

impl UndersideDepths {
    pub fn get(&self, block: usize) -> Option<f32> {
        self.depths.get(block).copied().filter(|depth| *depth > 0.0)
    }

    /// Follows a level, and returns the indices of the blocks whose depths have changed.
    pub fn update(&mut self, level: &Level, depth_scale: f32) -> Vec<usize> {
        if depth_scale <= 0.0 {
            *self = Self::default();
            return Vec::new();
        }
        let before = self
            .level
            .as_ref()
            .filter(|_| depth_scale == self.depth_scale);
        if before.is_some_and(|before| {
            Arc::ptr_eq(before.layout(), level.layout()) && before.meshes() == level.meshes()
        }) {
            return Vec::new();
        }
        let count = level.layout().blocks.len();
        let reach = MAX_UNDERSIDE_DEPTH * depth_scale + HEADROOM + JUMP_REACH;
        let stale = before.and_then(|before| blocks_near_changes(level, before, reach));
        let stale = stale.unwrap_or_else(|| (0..count).collect());

        self.level = Some(level.clone());
        self.depth_scale = depth_scale;
        self.depths.resize(count, 0.0);
        let surroundings = Surroundings::of(level);
        let mut changed = Vec::new();
        for index in stale {
            let depth = surroundings.depth_under(index, depth_scale);
            if depth != self.depths[index] {
                self.depths[index] = depth;
                changed.push(index);
            }
        }
        changed
    }
}

/// Those within `reach` metres. `None` if a change may matter anywhere.
fn blocks_near_changes(level: &Level, before: &Level, reach: f32) -> Option<BTreeSet<usize>> {
    let mut blocks = BTreeSet::new();
    for mut bounds in level.changed_bounds(before)? {
        bounds.mins -= reach;
        bounds.maxs += reach;
        for solid in level.solids_in(bounds) {
            if let Solid::Block(index) = solid {
                blocks.insert(index);
            }
        }
    }
    Some(blocks)
}
