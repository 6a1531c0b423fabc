//! What moves a body before it moves itself: a change of planet, and platforms.

use super::Mover;
use crate::collide::Response;
use crate::{Contact, Lift, TICK, TICKS_PER_SECOND, ticks};
use glam::{Quat, Vec3};

/// How long a body takes to turn upright on a new planet.
const RIGHTING_TIME: f32 = 0.3;

impl Mover<'_> {
    pub(super) fn follow_gravity(&mut self) {
        let center = self.body.center(&self.feel.body);
        let height = self.feel.body.full_height();
        let planet =
            self.level
                .whole
                .planet_pulling_body(self.in_level(center), self.body.planet, height);
        if planet != self.body.planet {
            self.change_planet(planet);
        }
        if self.body.righting > 0 {
            let axis = self.body.axis;
            let up = self.body.up;
            let pivot = axis.cross(up).try_normalize().unwrap_or(self.body.right());
            let angle = libm::acosf(axis.dot(up).clamp(-1.0, 1.0)) / self.body.righting as f32;
            self.body.righting -= 1;
            self.body
                .tilt_to((Quat::from_axis_angle(pivot, angle) * axis).normalize());
            self.body.feet = center - self.body.axis * (self.feel.body.full_height() / 2.0);
            self.face_gravity();
            self.make_room(self.feel.body.full_height());
        }
    }

    /// The body keeps its velocity, and begins to turn upright.
    pub(super) fn change_planet(&mut self, planet: Option<usize>) {
        let velocity = self.body.velocity();
        let body = &mut *self.body;
        body.planet = planet;
        body.up = self.level.up_at(body.center(&self.feel.body), planet);
        body.speed = velocity.dot(body.up);
        body.lift = Lift::default();
        body.run = body.run.reject_from_normalized(body.up);
        body.drift = velocity - body.up * body.speed - body.run;
        body.ground = None;
        body.jump = None;
        body.coyote = 0;
        body.righting = ticks(RIGHTING_TIME);
    }

    pub(super) fn face_gravity(&mut self) {
        if self.body.planet.is_some() {
            let pulled = if self.body.righting > 0 {
                self.body.center(&self.feel.body)
            } else {
                self.body.feet
            };
            self.body
                .carry_to(self.level.up_at(pulled, self.body.planet));
        }
        self.around.set_axis(self.body.axis);
    }

    /// Lets the tick pass for the platforms, which carry the body or shove it. Fast ones move in
    /// several parts, so that they cannot pass through it. Returns how far they have moved it.
    pub(super) fn ride_platforms(&mut self, tick: u32) -> Vec3 {
        let capsule = self.feel.body;
        let start = self.body.feet;
        let fastest = self
            .level
            .fastest_near(self.body.center(&capsule), capsule.full_height());
        let parts = (fastest * TICK / self.stride()).ceil().min(64.0) as u32;
        let time = |part: u32| f64::from(tick) + f64::from(part) / f64::from(parts);
        for part in 0..parts {
            if let Some(ground) = self.body.ground
                && let Some([before, after]) =
                    self.level.poses(ground.solid, [time(part), time(part + 1)])
            {
                // The centre of the rounded foot keeps its distance from a platform that tips.
                let ankle = self.body.feet + self.body.axis * capsule.radius;
                let shift = after.to_world(before.to_local(ankle)) - ankle;
                let heading = after.rotation * (before.rotation.conjugate() * self.body.heading);
                self.carried += shift * TICKS_PER_SECOND;
                self.body.turn(self.body.turn_toward(heading));
                self.go_to(self.body.feet + shift);
                self.face_gravity();
            }
            self.around.set_time(time(part + 1));
            self.make_room(capsule.radius * 0.75);
        }
        self.around.set_time(f64::from(tick) + 1.0);
        self.body.feet - start
    }

    fn make_room(&mut self, limit: f32) {
        match self.around.push_out(
            self.body.feet,
            self.upright(),
            Response::Slide,
            limit,
            |_| {},
        ) {
            Some(feet) if feet == self.body.feet => {}
            Some(feet) => {
                self.go_to(feet);
                self.face_gravity();
            }
            None => self.moved.crushed = true,
        }
    }

    /// The body takes the platform's velocity into the air with it.
    pub(super) fn leave_ground(&mut self) {
        self.body.ground = None;
        self.body.lift = Lift {
            speed: self.carried.dot(self.body.up),
            clearance: 0.0,
        };
        self.body.drift = self.carried.reject_from_normalized(self.body.up);
    }

    /// What a platform left the body with, across and up, less what a platform has `pushed` it that way this tick.
    pub(super) fn inherited_velocity(&self, pushed: Vec3) -> (Vec3, f32) {
        let drift = self.body.drift;
        let lift = self.body.lift.speed;
        let up = self.body.up;
        let Some(way) = pushed.try_normalize() else {
            return (drift, lift);
        };
        let spent = way
            * (drift + up * lift)
                .dot(way)
                .clamp(0.0, pushed.length() * TICKS_PER_SECOND);
        (
            drift - spent.reject_from_normalized(up),
            lift - spent.dot(up),
        )
    }

    /// Below the lift that it left, a body falls as any other does. A floaty one would otherwise rise for ever.
    pub(super) fn drop_past_lift(&mut self) {
        let body = &mut *self.body;
        let is_taking_off = self.moved.jumped || self.moved.air_jumped;
        if body.lift.clearance <= 0.0 && body.speed <= 0.0 && body.coyote == 0 && !is_taking_off {
            body.speed += std::mem::take(&mut body.lift.speed);
        }
    }

    /// How fast the solid was moving at a contact during this tick.
    pub(super) fn velocity_at(&self, contact: &Contact) -> Vec3 {
        let now = self.around.time();
        let poses = self.level.poses(contact.solid, [now - 1.0, now]);
        poses.map_or(Vec3::ZERO, |[before, after]| {
            (contact.point - before.to_world(after.to_local(contact.point))) * TICKS_PER_SECOND
        })
    }

    pub(super) fn touch_down(&mut self) {
        let body = &mut *self.body;
        body.lift = Lift::default();
        body.speed = 0.0;
        body.drift = Vec3::ZERO;
        body.jump = None;
        body.air_jumps_used = 0;
        body.coyote = 0;
    }
}
