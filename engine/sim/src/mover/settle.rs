//! Putting a body somewhere, and freeing one that an edit has buried.

use super::Mover;
use crate::collide::Response;
use crate::{Body, Feel, Level};
use glam::Vec3;

/// A body placed this near the ground starts on it.
const SNAP: f32 = 0.03;

impl Level {
    /// A body at rest, as near to `feet` as there is room, and grounded if it is on the ground.
    pub fn place(&self, feel: &Feel, feet: Vec3, heading: Vec3, tick: u32) -> Body {
        let planet = self.planet_pulling(feet, None);
        let mut body = Body::new(feet, self.up_at(feet, planet), heading, planet);
        let mut mover = Mover::new(self, feel, &mut body, tick);
        mover.free();
        mover.find_ground(SNAP);
        mover.finish();
        body.wading = (self.depth(body.feet) / feel.body.draft()).min(1.0);
        body
    }

    /// Fits a body to this level and feel after an edit. Its speed and its jump go on.
    pub fn refit(&self, feel: &Feel, body: &mut Body, tick: u32) {
        if body
            .planet
            .is_some_and(|planet| planet >= self.planets().len())
        {
            *body = self.place(feel, body.feet, body.heading, tick);
        }
        let mut mover = Mover::new(self, feel, body, tick);
        mover.free();
        if mover.body.is_grounded() {
            // Far enough to follow a platform that is being dragged down.
            mover.find_ground(0.5);
        }
        mover.finish();
    }
}

impl Mover<'_> {
    /// Out by the nearest way if there is one, and otherwise straight up.
    fn free(&mut self) {
        let level = self.level.whole;
        let feet = self.in_level(self.body.feet);
        let draft = self.feel.body.draft();
        let unburied = level.unburied(feet);
        let sunk = level
            .planets()
            .iter()
            .find(|globe| globe.depth(unburied) > draft + 0.01);
        let surfaced = sunk.map_or(unburied, |globe| globe.footing(unburied, draft));
        let mut start = if surfaced == feet {
            self.body.feet
        } else {
            surfaced - self.level.origin
        };
        let mut lift = self.stride();
        // The lifts double, so these are enough to clear the largest level.
        for _ in 0..24 {
            self.body.feet = start;
            self.face_gravity();
            let freed =
                self.around
                    .push_out(start, self.upright(), Response::Slide, f32::MAX, |_| {});
            if let Some(feet) = freed.filter(|feet| self.is_way_out(start, *feet)) {
                self.body.feet = feet;
                return self.face_gravity();
            }
            start += self.body.up * lift;
            lift *= 2.0;
        }
    }

    /// The way out of one solid must not lead through another, or under the ground.
    fn is_way_out(&mut self, from: Vec3, to: Vec3) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        let beyond_reach = length - self.feel.body.radius;
        let crosses = beyond_reach > 0.0
            && self
                .around
                .cast(from, direction, beyond_reach)
                .next()
                .is_some();
        !crosses && self.level.whole.unburied(self.in_level(to)) == self.in_level(to)
    }
}
