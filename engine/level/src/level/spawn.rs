//! Putting bodies into a level, and knowing when they have left it.

use super::state::Level;
use apsis_movement::{Body, Feel, RayHit, place_body};
use glam::Vec3;

/// Feet within these metres of a surface are on it.
const ON_A_SURFACE: f32 = 0.1;

impl Level {
    /// A body at rest, as near to `feet` as there is room.
    pub fn place(&self, feel: &Feel, feet: Vec3, heading: Vec3, tick: u32) -> Body {
        place_body(
            self,
            feel,
            self.clear_of_overhead_floor(feel, feet, tick),
            heading,
            tick,
        )
    }

    /// On a floor in a zone that pulls upward, a body stands on its head, or it would be in that floor.
    fn clear_of_overhead_floor(&self, feel: &Feel, feet: Vec3, tick: u32) -> Vec3 {
        let gravity = self.gravity_at(feet);
        if !self.is_zone(gravity) {
            return feet;
        }
        let up = gravity.up_at(feet);
        let under_feet = feet - up * ON_A_SURFACE;
        let (limit, time) = (2.0 * ON_A_SURFACE, f64::from(tick));
        let starts_inside = |hit: &RayHit| {
            hit.distance == 0.0
                || self
                    .collider(hit.solid)
                    .is_some_and(|collider| collider.hits_back_face(under_feet, up, limit, time))
        };
        match self.cast_ray(under_feet, up, limit, time) {
            Some(hit) if !starts_inside(&hit) => hit.point - up * feel.body.full_height(),
            _ => feet,
        }
    }

    /// The same, turned right by `facing` degrees, and moved off harmful water or lava.
    pub fn place_facing(&self, feel: &Feel, feet: Vec3, facing: f32, tick: u32) -> Body {
        let feet = self.safe_place(feet, tick).unwrap_or(feet);
        self.place(
            feel,
            feet,
            self.orientation_at(feet, facing) * Vec3::NEG_Z,
            tick,
        )
    }

    /// A body at a checkpoint, or with none at the start. A checkpoint from which there is no keeping
    /// out of harm counts as none.
    pub fn spawn(&self, feel: &Feel, checkpoint: Option<usize>, tick: u32) -> Body {
        if let Some(checkpoint) = checkpoint.and_then(|index| self.layout.checkpoints.get(index)) {
            let moved = self.displacement(&checkpoint.attached_to, f64::from(tick));
            let heading = self.orientation_at(checkpoint.position, checkpoint.facing) * Vec3::NEG_Z;
            if let Some(feet) = self.safe_place(moved.point(checkpoint.position), tick) {
                return self.place(feel, feet, moved.rotation * heading, tick);
            }
        }
        let player = &self.layout.player;
        self.place_facing(feel, player.start, player.facing, tick)
    }

    /// The height under which a body has fallen off.
    pub fn kill_height(&self) -> f32 {
        self.kill_height
    }

    /// Whether a body is under the kill plane. Nothing falls off a planet, or out of any other field.
    pub fn has_fallen(&self, body: &Body) -> bool {
        body.gravity.field.is_none() && body.feet.y < self.kill_height
    }
}
