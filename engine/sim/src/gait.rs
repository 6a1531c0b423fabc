//! The animation state of a character. It lives in the World so that it rewinds.

use apsis_movement::{Body, MoveKind, MoveResult, TICK, tangent_direction};
use glam::{Quat, Vec3};
use serde::Serialize;

/// Seconds at which a timer stops counting.
const LONG_AGO: f32 = 100.0;
/// The share of the way to its target that a value is eased in one tick.
const EASING: f32 = 0.25;
const LOOK_DOWN_EASING: f32 = 0.06;
const LOOK_UP_EASING: f32 = 0.12;
/// Under this speed, in m/s, a figure keeps its facing.
const MIN_TURNING_SPEED: f32 = 0.2;
/// The metres in a pair of steps at a crawl, and those added for each m/s, so that the legs never blur.
const STRIDE_LENGTH: f32 = 1.2;
const STRIDE_PER_SPEED: f32 = 0.28;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Gait {
    /// The way that the figure faces, which swings round to the way that it runs, or aims.
    pub facing: Vec3,
    /// The phase of the walk cycle, from 0 to 1.
    pub stride: f32,
    /// Speed across the ground, eased.
    pub pace: f32,
    /// From 0 on the ground to 1 in the air, eased.
    pub airborne: f32,
    /// From 0 to 1 after an air jump until the landing, eased.
    pub looking_down: f32,
    /// Seconds since each of these last happened.
    pub since_jump: f32,
    pub since_landing: f32,
    /// By kind of move.
    pub since_move: [f32; MoveKind::ALL.len()],
    pub landing_speed: f32,
}

impl Gait {
    pub(crate) fn new(body: &Body) -> Self {
        Self {
            facing: body.heading,
            stride: 0.0,
            pace: 0.0,
            airborne: 0.0,
            looking_down: 0.0,
            since_jump: LONG_AGO,
            since_landing: LONG_AGO,
            since_move: [LONG_AGO; _],
            landing_speed: 0.0,
        }
    }

    /// Seconds since a move last started.
    pub fn since(&self, kind: MoveKind) -> f32 {
        self.since_move[kind as usize]
    }

    pub(crate) fn update(&mut self, body: &Body, moved: &MoveResult, is_aiming: bool) {
        let speed = body.ground_velocity.length();
        self.facing = tangent_direction(self.facing, body.axis);
        if is_aiming {
            self.turn_toward(body.heading, body.axis);
        } else if speed > MIN_TURNING_SPEED {
            self.turn_toward(body.ground_velocity, body.axis);
        }
        self.stride =
            (self.stride + speed * TICK / (STRIDE_LENGTH + STRIDE_PER_SPEED * speed)).fract();
        self.pace = ease(self.pace, speed, EASING);
        self.airborne = ease(self.airborne, f32::from(!body.is_grounded()), EASING);
        let look_easing = if body.is_grounded() {
            LOOK_UP_EASING
        } else {
            LOOK_DOWN_EASING
        };
        self.looking_down = ease(
            self.looking_down,
            f32::from(body.air_jumps_used > 0),
            look_easing,
        );

        self.since_jump = advance_timer(self.since_jump, moved.took_off());
        self.since_landing = advance_timer(self.since_landing, moved.landed.is_some());
        for (timer, &kind) in self.since_move.iter_mut().zip(MoveKind::ALL) {
            *timer = advance_timer(*timer, moved.started(kind));
        }
        if let Some(speed) = moved.landed {
            self.landing_speed = speed;
        }
    }

    fn turn_toward(&mut self, direction: Vec3, axis: Vec3) {
        let angle = libm::atan2f(
            direction.dot(axis.cross(self.facing)),
            direction.dot(self.facing),
        );
        self.facing = Quat::from_axis_angle(axis, angle * EASING) * self.facing;
    }
}

/// It arrives exactly, so that an idle character's state stops changing.
fn ease(value: f32, target: f32, share: f32) -> f32 {
    let eased = value + (target - value) * share;
    if (target - eased).abs() < 1e-4 {
        target
    } else {
        eased
    }
}

fn advance_timer(seconds: f32, restart: bool) -> f32 {
    if restart {
        0.0
    } else {
        (seconds + TICK).min(LONG_AGO)
    }
}
