//! Putting bodies into a level, and knowing when they have left it.

use super::state::Level;
use apsis_movement::{Body, Feel, place_body};
use glam::Vec3;

impl Level {
    /// A body at rest, as near to `feet` as there is room.
    pub fn place(&self, feel: &Feel, feet: Vec3, heading: Vec3, tick: u32) -> Body {
        place_body(self, feel, feet, heading, tick)
    }

    /// The same, turned right by `facing` degrees.
    pub fn place_facing(&self, feel: &Feel, feet: Vec3, facing: f32, tick: u32) -> Body {
        self.place(
            feel,
            feet,
            self.orientation_at(feet, facing) * Vec3::NEG_Z,
            tick,
        )
    }

    /// A body at a checkpoint, or with none at the start.
    pub fn spawn(&self, feel: &Feel, checkpoint: Option<usize>, tick: u32) -> Body {
        match checkpoint.and_then(|index| self.layout.checkpoints.get(index)) {
            Some(checkpoint) => {
                self.place_facing(feel, checkpoint.position, checkpoint.facing, tick)
            }
            None => self.place_facing(
                feel,
                self.layout.player.start,
                self.layout.player.facing,
                tick,
            ),
        }
    }

    /// Whether a body is under the kill plane. Nothing falls off a planet, or out of any other field.
    pub fn has_fallen(&self, body: &Body) -> bool {
        body.gravity.field.is_none() && body.feet.y < self.kill_height
    }
}
