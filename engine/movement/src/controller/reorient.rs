//! Following gravity: round a planet, and from one field to another.

use super::state::Controller;
use crate::body::Lift;
use crate::gravity::Gravity;
use crate::time::ticks;
use glam::Quat;

/// The seconds that a body takes to turn upright under new gravity.
const REORIENT_TIME: f32 = 0.3;

impl Controller<'_> {
    pub(super) fn update_gravity(&mut self) {
        let center = self.body.center(&self.feel.body);
        let height = self.feel.body.full_height();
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
        // Turned right over in a zone, it rolls, and so still faces the way that it was running.
        let half_turn_pivot = if self.body.gravity.is_curved() {
            self.body.right()
        } else {
            self.body.heading
        };
        let pivot = axis
            .cross(self.body.up)
            .try_normalize()
            .unwrap_or(half_turn_pivot);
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
        self.body.gravity = gravity;
        let up = self.gravity().up_at(self.body.center(&self.feel.body));
        let body = &mut *self.body;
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
                self.body.center(&self.feel.body)
            } else {
                self.body.feet
            };
            self.body.transport_to(self.gravity().up_at(pulled));
        }
        self.shapes.set_axis(self.body.axis);
    }
}
