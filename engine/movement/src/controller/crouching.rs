//! The crouched capsule, which stands up again only where there is room.

use super::state::Controller;
use crate::solver::SteepResponse;

/// Standing up may push the body off a leaning wall by this share of its radius.
const MAX_STANDING_PUSH: f32 = 0.25;

impl Controller<'_> {
    /// Call once the stance has run.
    pub(super) fn update_crouch(&mut self) {
        if self.effects.crouches == self.body.is_crouched {
            return;
        }
        if !self.effects.crouches {
            self.shapes.set_capsule(self.feel.body);
            let limit = MAX_STANDING_PUSH * self.feel.body.radius;
            // The overlaps of a body that only tries standing up are no part of its move.
            let trace = self.shapes.trace.take();
            let standing = self.depenetrate(self.body.feet, SteepResponse::Wall, limit);
            self.shapes.trace = trace;
            if let Some(feet) = standing {
                self.move_to(feet);
                self.body.is_crouched = false;
                return;
            }
            // Hopping under a low roof is no quicker than crawling.
            self.effects.speed_factor = self.feel.crouch.speed;
        }
        self.body.is_crouched = true;
        self.shapes.set_capsule(self.feel.capsule(self.body));
    }
}
