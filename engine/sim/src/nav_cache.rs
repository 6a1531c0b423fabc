//! The bots' navigation grid, built when one first asks for it.

use apsis_level::Level;
use apsis_nav::Ground;
use std::sync::{Arc, OnceLock};

/// It belongs to one level. A clone shares the grid.
#[derive(Clone, Default)]
pub struct NavCache(Arc<OnceLock<Ground>>);

impl NavCache {
    pub fn grid(&self, level: &Level) -> &Ground {
        self.0.get_or_init(|| Ground::for_bots(level))
    }
}
