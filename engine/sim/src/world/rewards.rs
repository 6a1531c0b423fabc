//! Offering rewards as a planet is left, and the player's choice among them.

use super::data::{TickContext, World};
use apsis_movement::Intent;

impl World {
    pub(super) fn update_offer(&mut self, _tick: &mut TickContext<'_>, _intent: Intent) {}
}
