//! The parts of a scene that are kept from one frame to the next, because few edits change them.

mod clearance;
mod underside_depths;

pub(crate) use underside_depths::UndersideDepths;

use crate::block_meshes::BlockMeshes;
use crate::box_batch::BoxBatch;
use crate::paint_atlas::AtlasLayout;
use crate::text_meshes::TextMeshes;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Each part checks itself against the level that it is asked about, so any level may use any cache.
#[derive(Clone, Default)]
pub(crate) struct CachedParts {
    pub boxes: BoxBatch,
    pub block_meshes: BlockMeshes,
    pub undersides: UndersideDepths,
    pub atlas: AtlasLayout,
    pub texts: TextMeshes,
}

/// It is updated through the shared reference that a scene is built from.
#[derive(Default)]
pub(crate) struct LevelCache(Mutex<CachedParts>);

impl LevelCache {
    pub fn lock(&self) -> MutexGuard<'_, CachedParts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for LevelCache {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().clone()))
    }
}
