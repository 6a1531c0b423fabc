//! The animation state of a character. It lives in the World so that it rewinds.

use crate::flip::{Flip, FlipKind};
use apsis_level::StepContext;
use apsis_movement::{Body, Intent, MoveKind, MoveResult, TICK, tangent_direction};
use glam::{Quat, Vec2, Vec3, vec2};
use serde::Serialize;

/// Seconds at which a timer stops counting.
const LONG_AGO: f32 = 100.0;
/// The share of the way to its target that a value is eased in one tick.
const EASING: f32 = 0.25;
const SWERVE_EASING: f32 = 0.15;
const LOOK_DOWN_EASING: f32 = 0.06;
const LOOK_UP_EASING: f32 = 0.12;
/// The seconds that a pose takes to blend in or out.
const BLEND_TIME: f32 = 0.14;
/// How far ahead the top of a wall is looked for, in radii of the body.
const WALL_PROBE_RADII: f32 = 1.6;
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
    /// Speed across the ground, or along the wall that it holds, eased.
    pub pace: f32,
    /// From 0 on the ground to 1 in the air, eased.
    pub airborne: f32,
    /// From 0 to 1 after an air jump until the landing, eased.
    pub looking_down: f32,
    /// Its acceleration to the right in a carved turn, in m/s², eased.
    pub swerve: f32,
    /// Radians that the ground falls away ahead of it, eased.
    pub downhill: f32,
    /// In m/s, eased. It is negative while rising.
    pub fall_speed: f32,
    /// The way that it moves along the wall that it holds, to the right and up, eased. It is 0 at rest.
    pub wall_travel: Vec2,
    /// Metres from its feet up to the ledge that it holds, or last held. On a climb with no top
    /// in reach, it is the height of the body.
    pub ledge_height: f32,
    /// Each of these goes evenly from 0 to 1 while it is so, and back when it is not.
    pub crouched: f32,
    pub thrown: f32,
    pub aiming: f32,
    /// By kind of move.
    pub performing: [f32; MoveKind::ALL.len()],
    /// By kind of flip.
    pub flips: [Flip; FlipKind::ALL.len()],
    /// Seconds since each of these last happened.
    pub since_jump: f32,
    pub since_landing: f32,
    pub since_pound_landing: f32,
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
            swerve: 0.0,
            downhill: 0.0,
            fall_speed: 0.0,
            wall_travel: Vec2::ZERO,
            ledge_height: 0.0,
            crouched: 0.0,
            thrown: 0.0,
            aiming: 0.0,
            performing: [0.0; _],
            flips: [Flip::default(); _],
            since_jump: LONG_AGO,
            since_pound_landing: LONG_AGO,
            since_landing: LONG_AGO,
            since_move: [LONG_AGO; _],
            landing_speed: 0.0,
        }
    }

    /// Seconds since a move last started.
    pub fn since(&self, kind: MoveKind) -> f32 {
        self.since_move[kind as usize]
    }

    /// Call after each step.
    pub(crate) fn update(
        &mut self,
        context: &StepContext<'_>,
        body: &Body,
        intent: Intent,
        moved: &MoveResult,
        is_aiming: bool,
    ) {
        self.update_facing(body, intent, is_aiming);
        self.update_stride(body);
        self.update_blends(body, is_aiming);
        self.update_ledge(context, body);
        self.update_timers(body, moved);
        for (flip, kind) in self.flips.iter_mut().zip(FlipKind::ALL) {
            flip.update(kind, context, body, intent, moved);
        }
    }

    fn update_facing(&mut self, body: &Body, intent: Intent, is_aiming: bool) {
        self.facing = tangent_direction(self.facing, body.axis);
        let mut turn = 0.0;
        if let Some(direction) = self.wanted_facing(body, intent, is_aiming) {
            let left = body.axis.cross(self.facing);
            turn = EASING * libm::atan2f(direction.dot(left), direction.dot(self.facing));
            self.facing = Quat::from_axis_angle(body.axis, turn) * self.facing;
        }
        let steers_gradually = body.facing.is_some() && body.is_grounded()
            || body.is_performing(MoveKind::Slide)
            || body.is_performing(MoveKind::Glide);
        let swerve = if steers_gradually && !is_aiming {
            -turn / TICK * body.ground_velocity.dot(self.facing).max(0.0)
        } else {
            0.0
        };
        self.swerve = ease(self.swerve, swerve, SWERVE_EASING);
    }

    /// With none, it keeps the facing that it has.
    fn wanted_facing(&self, body: &Body, intent: Intent, is_aiming: bool) -> Option<Vec3> {
        if let Some(wall) = body.moves.held_wall() {
            return Some(-wall.normal);
        }
        if is_aiming {
            return Some(body.heading);
        }
        if body.facing.is_some() || body.is_performing(MoveKind::Backflip) {
            return Some(body.facing());
        }
        let last_jump = body.moves.last_landing.and_then(|landing| landing.jump);
        let is_carried_back = last_jump == Some(MoveKind::Backflip)
            && intent.movement == Vec2::ZERO
            && body.ground_velocity.dot(self.facing) < 0.0;
        let is_moving = body.ground_velocity.length() > MIN_TURNING_SPEED;
        (is_moving && !is_carried_back).then_some(body.ground_velocity)
    }

    fn update_stride(&mut self, body: &Body) {
        let mut speed = body.ground_velocity.length();
        let mut travel = Vec2::ZERO;
        if let Some(wall) = body.moves.held_wall() {
            let right = body.up.cross(wall.normal);
            let velocity = vec2(body.ground_velocity.dot(right), body.vertical_speed);
            speed = velocity.length();
            travel = velocity.clamp_length_max(1.0);
        }
        self.wall_travel.x = ease(self.wall_travel.x, travel.x, EASING);
        self.wall_travel.y = ease(self.wall_travel.y, travel.y, EASING);
        self.stride =
            (self.stride + speed * TICK / (STRIDE_LENGTH + STRIDE_PER_SPEED * speed)).fract();
        self.pace = ease(self.pace, speed, EASING);
    }

    fn update_blends(&mut self, body: &Body, is_aiming: bool) {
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

        let tilt = body
            .ground
            .map_or(0.0, |ground| ground.normal.dot(self.facing));
        self.downhill = ease(self.downhill, libm::asinf(tilt.clamp(-1.0, 1.0)), EASING);
        self.fall_speed = ease(self.fall_speed, -body.vertical_speed, EASING);
        self.crouched = blend(self.crouched, body.is_crouched);
        self.thrown = blend(self.thrown, body.launch.is_some());
        self.aiming = blend(self.aiming, is_aiming);
        let mut is_active = [false; MoveKind::ALL.len()];
        for kind in body.active_moves() {
            is_active[kind as usize] = true;
        }
        for (weight, is_active) in self.performing.iter_mut().zip(is_active) {
            *weight = blend(*weight, is_active);
        }
    }

    fn update_ledge(&mut self, context: &StepContext<'_>, body: &Body) {
        if body.is_performing(MoveKind::LedgeGrab) {
            self.ledge_height = body.moves.ledge_height;
        } else if let Some(height) = body.moves.pull_up_height {
            self.ledge_height = height;
        } else if let Some(wall) = body.moves.held_wall() {
            self.ledge_height = height_of_wall(context, body, wall.normal);
        }
    }

    fn update_timers(&mut self, body: &Body, moved: &MoveResult) {
        let has_pounded = moved.landed.is_some() && body.is_performing(MoveKind::GroundPound);
        self.since_pound_landing = advance_timer(self.since_pound_landing, has_pounded);
        self.since_jump = advance_timer(self.since_jump, moved.took_off());
        self.since_landing = advance_timer(self.since_landing, moved.landed.is_some());
        for (timer, &kind) in self.since_move.iter_mut().zip(MoveKind::ALL) {
            *timer = advance_timer(*timer, moved.started(kind));
        }
        if let Some(speed) = moved.landed {
            self.landing_speed = speed;
        }
    }
}

/// Metres from the feet to the top of the wall in front, up to the height of the body.
fn height_of_wall(context: &StepContext<'_>, body: &Body, normal: Vec3) -> f32 {
    let height = context.feel.body.full_height();
    let reach = WALL_PROBE_RADII * context.feel.body.radius;
    let time = f64::from(context.tick + 1);
    let head = body.feet + body.up * height;
    if context.level.cast_ray(head, -normal, reach, time).is_some() {
        return height;
    }
    let top = context
        .level
        .cast_ray(head - normal * reach, -body.up, height, time);
    top.map_or(height, |top| height - top.distance)
}

/// One tick of an even blend toward 1, or toward 0.
fn blend(weight: f32, is_on: bool) -> f32 {
    let step = if is_on { TICK } else { -TICK } / BLEND_TIME;
    (weight + step).clamp(0.0, 1.0)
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
