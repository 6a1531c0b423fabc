//! The weather's hold on the world.

use super::data::{TickContext, World};

impl World {
    pub(super) fn update_weather(&mut self, _tick: &mut TickContext<'_>) {}
}
