//! What a body has lately been doing, for posing it. It lives in the World so that it rewinds.

use crate::body::across;
use crate::{Body, Moved, TICK};
use glam::{Quat, Vec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gait {
    /// The way the figure faces, which swings round to the way it runs, or aims.
    pub facing: Vec3,
    /// The place in a pair of steps, from 0 to 1.
    pub stride: f32,
    /// Speed across the ground, eased.
    pub pace: f32,
    /// From 0 on the ground to 1 in the air, eased.
    pub airborne: f32,
    /// From 0 to 1 after an air jump until the landing, eased.
    pub looking_down: f32,
    /// Seconds since each of these last happened.
    pub since_jump: f32,
    pub since_dash: f32,
    pub since_landing: f32,
    pub landing_speed: f32,
}

impl Gait {
    const LONG_AGO: f32 = 100.0;

    pub(crate) fn new(body: &Body) -> Self {
        Self {
            facing: body.heading,
            stride: 0.0,
            pace: 0.0,
            airborne: 0.0,
            looking_down: 0.0,
            since_jump: Self::LONG_AGO,
            since_dash: Self::LONG_AGO,
            since_landing: Self::LONG_AGO,
            landing_speed: 0.0,
        }
    }

    pub(crate) fn follow(&mut self, body: &Body, moved: &Moved, aiming: bool) {
        let ease = |value: &mut f32, target: f32, share: f32| {
            *value += (target - *value) * share;
            if (target - *value).abs() < 1e-4 {
                *value = target;
            }
        };
        let since = |time: &mut f32, now: bool| {
            *time = if now {
                0.0
            } else {
                (*time + TICK).min(Self::LONG_AGO)
            }
        };
        let speed = body.run.length();

        self.facing = across(self.facing, body.axis);
        if speed > 0.2 || aiming {
            let way = if aiming { body.heading } else { body.run };
            let to_go = libm::atan2f(way.dot(body.axis.cross(self.facing)), way.dot(self.facing));
            self.facing = Quat::from_axis_angle(body.axis, to_go * 0.25) * self.facing;
        }
        // Steps lengthen with speed, so that the legs never blur.
        self.stride = (self.stride + speed * TICK / (1.2 + 0.28 * speed)).fract();
        ease(&mut self.pace, speed, 0.25);
        ease(&mut self.airborne, f32::from(!body.is_grounded()), 0.25);
        ease(
            &mut self.looking_down,
            f32::from(body.air_jumps_used > 0),
            if body.is_grounded() { 0.12 } else { 0.06 },
        );
        since(&mut self.since_jump, moved.jumped || moved.air_jumped);
        since(&mut self.since_dash, moved.dashed);
        since(&mut self.since_landing, moved.landed.is_some());
        self.landing_speed = moved.landed.unwrap_or(self.landing_speed);
    }
}
