//! Moving platforms and conveyors: riding them, being pushed by them, and jumping off them.

use super::state::Controller;
use crate::body::{Lift, PlatformMemory};
use crate::collide::Contact;
use crate::solver::SteepResponse;
use crate::time::{TICK, TICKS_PER_SECOND, ticks};
use crate::world::Footing;
use glam::Vec3;

const MAX_SUBSTEPS: f32 = 64.0;
/// A body that one substep would have to push further than this share of its radius is crushed.
const CRUSH_DEPTH: f32 = 0.75;

impl Controller<'_> {
    /// Lets the tick pass for the platforms, which carry the body or push it. Fast ones move in
    /// substeps, so that they cannot tunnel through it. Returns how far they have moved it.
    pub(super) fn ride_platforms(&mut self, tick: u32) -> Vec3 {
        let capsule = self.shapes.capsule();
        let start = self.body.feet;
        let fastest = self.world.fastest_platform_near(
            self.origin,
            self.body.center(&capsule),
            capsule.full_height(),
        );
        let substeps = (fastest * TICK / self.substep()).ceil().min(MAX_SUBSTEPS) as u32;
        let time_at = |substep: u32| f64::from(tick) + f64::from(substep) / f64::from(substeps);
        for substep in 0..substeps {
            self.ride_ground([time_at(substep), time_at(substep + 1)]);
            self.shapes.set_time(time_at(substep + 1));
            self.push_out_or_crush(capsule.radius * CRUSH_DEPTH);
        }
        self.shapes.set_time(f64::from(tick) + 1.0);
        self.body.feet - start
    }

    /// Moves and turns the body with what it stands on or holds, from one time to another.
    fn ride_ground(&mut self, times: [f64; 2]) {
        let held = self.body.moves.held_wall();
        let Some(ground) = self.body.ground.or(held.map(|wall| wall.contact)) else {
            return;
        };
        let Some([before, after]) = self.world.platform_poses(self.origin, ground.solid, times)
        else {
            return;
        };
        // The centre of the rounded foot keeps its distance from a platform that tips.
        let ankle = self.body.feet + self.body.axis * self.feel.body.radius;
        let shift = after.to_world(before.to_local(ankle)) - ankle;
        let turned = |direction: Vec3| after.rotation * (before.rotation.conjugate() * direction);
        let heading = turned(self.body.heading);
        self.body.facing = self.body.facing.map(turned);
        self.platform_velocity += shift * TICKS_PER_SECOND;
        self.body.turn(self.body.turn_toward(heading));
        self.move_to(self.body.feet + shift);
        self.align_to_gravity();
    }

    /// Of what the body stands on.
    pub(super) fn find_footing(&self) -> Footing {
        match self.body.ground {
            Some(ground) => self
                .world
                .footing_at(self.origin, ground, self.shapes.time()),
            None => Footing::FIRM,
        }
    }

    /// A belt carries the body as part of its own move, so that walls stop it.
    pub(super) fn ride_conveyor(&mut self) {
        let belt_velocity = self.footing.belt_velocity;
        if belt_velocity != Vec3::ZERO {
            let horizontal = belt_velocity.reject_from_normalized(self.body.up);
            self.body.pending_push += horizontal * TICK;
            self.platform_velocity += horizontal;
        }
    }

    /// Moves the body out of what it overlaps. It is crushed if that takes more than `limit` metres.
    pub(super) fn push_out_or_crush(&mut self, limit: f32) {
        match self.depenetrate(self.body.feet, SteepResponse::Slide, limit) {
            Some(feet) if feet == self.body.feet => {}
            Some(feet) => {
                self.move_to(feet);
                self.align_to_gravity();
            }
            None => self.result.crushed = true,
        }
    }

    /// The body takes the platform's velocity into the air with it.
    pub(super) fn leave_ground(&mut self) {
        self.body.ground = None;
        self.body.lift = Lift {
            speed: self.platform_velocity.dot(self.body.up),
            clearance: 0.0,
        };
        self.body.inherited_velocity = self.platform_velocity.reject_from_normalized(self.body.up);
    }

    /// Keeps the fastest that the platform has moved within the feel's platform memory.
    pub(super) fn remember_platform(&mut self) {
        let memory_ticks = ticks(self.feel.assist.platform_memory);
        if memory_ticks == 0 || !self.body.is_grounded() {
            self.body.platform_memory = PlatformMemory::default();
            return;
        }
        // A lift that has sunk must not pull a later jump down.
        let sinking = self.platform_velocity.dot(self.body.up).min(0.0);
        let velocity = self.platform_velocity - self.body.up * sinking;
        let memory = &mut self.body.platform_memory;
        if memory.ticks_left == 0 || velocity.length() >= memory.velocity.length() {
            memory.velocity = velocity;
            memory.ticks_left = memory_ticks;
        } else {
            memory.ticks_left -= 1;
        }
    }

    /// A jump takes the remembered velocity, if the platform has slowed since.
    pub(super) fn jump_off_platform(&mut self) {
        let remembered = self.body.platform_memory.velocity;
        if remembered.length() > self.platform_velocity.length() {
            self.platform_velocity = remembered;
        }
        self.leave_ground();
    }

    /// With momentum on, a landing keeps the velocity that a platform gave, less that of the new ground.
    pub(super) fn keep_inherited_velocity(&mut self) {
        let is_kept = self.feel.momentum.enabled
            && self.body.launch.is_none()
            && self.body.inherited_velocity != Vec3::ZERO;
        if is_kept && let Some(ground) = self.body.ground {
            let carried = self.velocity_at(&ground) + self.find_footing().belt_velocity;
            let relative = self.body.inherited_velocity - carried;
            self.body.ground_velocity += relative.reject_from_normalized(self.body.up);
        }
    }

    /// The horizontal velocity and the lift speed that a platform left the body with, less what a
    /// platform has already pushed it that way in this tick.
    pub(super) fn unspent_inherited_velocity(&self, platform_push: Vec3) -> (Vec3, f32) {
        let horizontal = self.body.inherited_velocity;
        let lift = self.body.lift.speed;
        let up = self.body.up;
        let Some(direction) = platform_push.try_normalize() else {
            return (horizontal, lift);
        };
        let push_speed = platform_push.length() * TICKS_PER_SECOND;
        let spent = direction
            * (horizontal + up * lift)
                .dot(direction)
                .clamp(0.0, push_speed);
        (
            horizontal - spent.reject_from_normalized(up),
            lift - spent.dot(up),
        )
    }

    /// Below the lift that it left, a body falls as any other does. A floaty one would otherwise rise
    /// for ever.
    pub(super) fn drop_past_lift(&mut self) {
        let body = &mut *self.body;
        let is_falling_past = body.lift.clearance <= 0.0 && body.vertical_speed <= 0.0;
        if is_falling_past && body.coyote_ticks == 0 && !self.result.took_off() {
            body.vertical_speed += body.lift.speed;
            body.lift.speed = 0.0;
        }
    }

    /// How fast the solid was moving at a contact during this tick.
    pub(super) fn velocity_at(&self, contact: &Contact) -> Vec3 {
        let now = self.shapes.time();
        let Some([before, after]) =
            self.world
                .platform_poses(self.origin, contact.solid, [now - 1.0, now])
        else {
            return Vec3::ZERO;
        };
        (contact.point - before.to_world(after.to_local(contact.point))) * TICKS_PER_SECOND
    }
}
