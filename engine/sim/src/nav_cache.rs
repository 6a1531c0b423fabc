//! The bots' navigation grid, built when one first asks for it.

use apsis_level::Level;
use apsis_nav::NavMesh;
use std::sync::{Arc, OnceLock};

/// It belongs to one level. A clone shares the grid.
#[derive(Clone, Default)]
pub struct NavCache(Arc<OnceLock<NavMesh>>);

impl NavCache {
    pub fn grid(&self, level: &Level) -> &NavMesh {
        // It must not depend on what has crumbled when it is first asked for.
        self.0
            .get_or_init(|| NavMesh::for_bots(&level.without(Vec::new())))
    }
}
