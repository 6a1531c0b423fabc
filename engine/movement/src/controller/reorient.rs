//! Following gravity: round a planet, and from one field to another.

use super::state::Controller;
use crate::body::Lift;
use crate::gravity::Gravity;
use crate::time::ticks;
use glam::Quat;

/// The seconds that a body takes to turn upright under new gravity.
const REORIENT_TIME: f32 = 0.3;
/// New gravity turns a body right over if the cosine between the old up and the new is under this.
const TURNED_OVER_COSINE: f32 = -0.8;

impl Controller<'_> {
    pub(super) fn update_gravity(&mut self) {
        let center = self.body.center(&self.shapes.capsule());
        let height = self.shapes.capsule().full_height();
        let gravity = self
            .world
            .gravity_on_body(self.to_world(center), height, self.body.gravity);
        if gravity.direction == self.body.gravity.direction {
            self.body.gravity = gravity;
        } else {
            self.change_gravity(gravity);
        }
        if self.body.reorient_ticks == 0 {
            return;
        }
        // It turns about its centre, by an even share of what is left.
        let axis = self.body.axis;
        if axis.dot(self.body.up) > 0.0 {
            self.body.roll_axis = None;
        }
        let shortest = axis
            .cross(self.body.up)
            .try_normalize()
            .unwrap_or(self.body.right());
        let pivot = self.body.roll_axis.unwrap_or(shortest);
        let angle =
            libm::acosf(axis.dot(self.body.up).clamp(-1.0, 1.0)) / self.body.reorient_ticks as f32;
        self.body.reorient_ticks -= 1;
        self.body
            .tilt_to((Quat::from_axis_angle(pivot, angle) * axis).normalize());
        self.body.feet = center - self.body.axis * (height / 2.0);
        self.align_to_gravity();
        self.push_out_or_crush(height);
    }

    /// The body keeps its velocity, and begins to turn upright.
    pub(super) fn change_gravity(&mut self, gravity: Gravity) {
        let velocity = self.body.velocity();
        let is_between_planets = self.body.gravity.is_curved() && gravity.is_curved();
        self.body.gravity = gravity;
        let up = self
            .gravity()
            .up_at(self.body.center(&self.shapes.capsule()));
        let body = &mut *self.body;
        // Turned right over, it rolls about the way that it is running, so that the keys which are held
        // still lead that way and not back out of the zone.
        let is_turned_over = !is_between_planets && up.dot(body.axis) < TURNED_OVER_COSINE;
        let travel = body.ground_velocity.reject_from_normalized(body.axis);
        body.roll_axis = is_turned_over.then(|| travel.normalize_or(body.heading));
        body.up = up;
        body.vertical_speed = velocity.dot(up);
        body.lift = Lift::default();
        body.ground_velocity = body.ground_velocity.reject_from_normalized(up);
        body.inherited_velocity = velocity - up * body.vertical_speed - body.ground_velocity;
        body.ground = None;
        body.jump = None;
        body.coyote_ticks = 0;
        body.reorient_ticks = ticks(REORIENT_TIME);
    }

    /// Call after any move, since up turns from place to place on a planet.
    pub(super) fn align_to_gravity(&mut self) {
        if self.body.gravity.is_curved() {
            let pulled = if self.body.reorient_ticks > 0 {
                self.body.center(&self.shapes.capsule())
            } else {
                self.body.feet
            };
            self.body.transport_to(self.gravity().up_at(pulled));
        }
        self.shapes.set_axis(self.body.axis);
    }
}
