//! Putting a body somewhere, and freeing one that an edit has buried.

use super::state::Controller;
use crate::body::Body;
use crate::feel::Feel;
use crate::gravity::Gravity;
use crate::solver::SteepResponse;
use crate::world::CollisionWorld;
use glam::Vec3;

/// A body placed within these metres of the ground starts on it.
const PLACEMENT_SNAP: f32 = 0.03;
/// Far enough, in metres, to follow a platform that is being dragged down.
const REFIT_SNAP: f32 = 0.5;
/// Each try is twice as high as the last, so these are enough to clear the largest level.
const MAX_UNSTICK_TRIES: u32 = 24;

/// A body at rest, as near to `feet` as there is room, and grounded if it is on the ground.
pub fn place_body(
    world: &dyn CollisionWorld,
    feel: &Feel,
    feet: Vec3,
    heading: Vec3,
    tick: u32,
) -> Body {
    let gravity = world.gravity_on_body(feet, feel.body.full_height(), Gravity::DOWN);
    let mut body = Body::new(feet, heading, gravity);
    let mut controller = Controller::new(world, feel, &mut body, tick);
    controller.unstick();
    controller.snap_to_ground(PLACEMENT_SNAP);
    controller.finish();
    body.wading = (world.water_depth(Vec3::ZERO, body.feet) / feel.body.float_depth()).min(1.0);
    body
}

/// Fits a body to a world or a feel that has been edited. Its speed and its jump go on.
pub fn refit_body(world: &dyn CollisionWorld, feel: &Feel, body: &mut Body, tick: u32) {
    body.wall = None;
    body.moves.wall = None;
    let mut controller = Controller::new(world, feel, body, tick);
    controller.unstick();
    if controller.body.is_grounded() {
        controller.snap_to_ground(REFIT_SNAP);
    }
    controller.finish();
}

impl Controller<'_> {
    /// Frees the body by the nearest way out if there is one, and otherwise straight up.
    fn unstick(&mut self) {
        let feet = self.to_world(self.body.feet);
        let surfaced = self.world.out_of_deep_water(
            self.world.out_of_terrain(feet),
            self.feel.body.float_depth(),
        );
        let mut start = if surfaced == feet {
            self.body.feet
        } else {
            surfaced - self.origin
        };
        let mut lift = self.substep();
        for _ in 0..MAX_UNSTICK_TRIES {
            self.body.feet = start;
            self.align_to_gravity();
            if let Some(freed) = self.depenetrate(start, SteepResponse::Slide, f32::MAX)
                && self.is_way_out(start, freed)
            {
                self.body.feet = freed;
                self.align_to_gravity();
                return;
            }
            start += self.body.up * lift;
            lift *= 2.0;
        }
    }

    /// The way out of one solid must not lead through another, or under the ground.
    fn is_way_out(&mut self, from: Vec3, to: Vec3) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        let beyond_radius = length - self.feel.body.radius;
        if beyond_radius > 0.0
            && self
                .shapes
                .sweep(from, direction, beyond_radius)
                .next()
                .is_some()
        {
            return false;
        }
        self.world.out_of_terrain(self.to_world(to)) == self.to_world(to)
    }
}
