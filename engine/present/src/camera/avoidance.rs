//! How the chase camera makes room for itself before its arm has to shorten: it moves in from a wall
//! at its side, ducks under a roof, and rises over terrain or a wall at its back.

use super::spring_arm::{Obstacles, SpringArm};
use crate::easing::decay;
use apsis_sim::{Level, Solid};
use glam::{FloatExt, Vec3};

// The time constants with which it gives way, and comes back, in seconds. It comes back slowly so
// that it holds steady while the body bounces between two walls.
const YIELD_TIME: f32 = 0.09;
const RETURN_TIME: f32 = 0.4;
const CRANE_UP_TIME: f32 = 0.15;
const CRANE_DOWN_TIME: f32 = 0.7;
/// A share or an angle in radians that is this near its goal has settled.
const SETTLED: f32 = 2e-3;

/// Metres that the target keeps from a wall beside the body.
const SIDE_CLEARANCE: f32 = 0.3;
/// Metres that the eye keeps under a roof.
const ROOF_CLEARANCE: f32 = 0.3;
/// A surface is a roof if its normal points down by at least this cosine.
const ROOF_COSINE: f32 = 0.7;

/// The steepest that the arm is craned to, in radians below level.
const MAX_CRANED_PITCH: f32 = 1.46;
/// An arm that is craned by this many radians has no room to trail the body or to swing down.
const FULLY_CRAMPED_CRANE: f32 = 0.6;
/// The number of angles that are tried on the way there.
const CRANE_STEPS: u8 = 10;
/// Craning is worth it only if it lengthens the arm by this many metres.
const MIN_CRANE_GAIN: f32 = 0.4;

/// Radians a second at which the arm swings up over terrain that hides the player.
const RAISE_RATE: f32 = 1.1;
/// The rate at which it swings back down, against that.
const LOWER_RATE_SCALE: f32 = 0.5;
/// In radians.
const MAX_RAISE: f32 = 1.15;
/// The arm comes down only with this many radians to spare, so that it does not oscillate.
const LOWER_HYSTERESIS: f32 = 0.08;

/// A value from 0 up, which rises to its goal at one rate and sinks to it at another.
#[derive(Clone, Copy, Default)]
pub(super) struct Eased {
    /// With none, it starts at its goal.
    value: Option<f32>,
    goal: f32,
}

impl Eased {
    /// The times are time constants, in seconds.
    pub fn update(&mut self, goal: f32, rise_time: f32, sink_time: f32, elapsed: f32) -> f32 {
        let value = self.value.unwrap_or(goal);
        let time = if goal > value { rise_time } else { sink_time };
        self.goal = goal;
        *self.value.insert(goal.lerp(value, decay(elapsed, time)))
    }

    fn value(&self) -> f32 {
        self.value.unwrap_or(0.0)
    }

    pub fn is_settling(&self) -> bool {
        (self.value() - self.goal).abs() > SETTLED
    }
}

#[derive(Default)]
pub(super) struct Avoidance {
    /// The share of the target's horizontal offset that is given up.
    tuck: Eased,
    /// From 0 to 1, at which the arm is level with the ray's origin.
    duck: Eased,
    /// Radians that the arm has swung up a wall.
    crane: Eased,
}

impl Avoidance {
    pub fn is_settling(&self) -> bool {
        [self.tuck, self.duck, self.crane]
            .iter()
            .any(Eased::is_settling)
    }

    /// Draws the target in toward the body where a shoulder offset or a lag would put it in a wall.
    pub fn tuck_in(&mut self, arm: &mut SpringArm, obstacles: Obstacles<'_>, elapsed: f32) {
        let offset = (arm.target - arm.ray_origin).reject_from_normalized(arm.up);
        let (direction, length) = offset.normalize_and_length();
        let mut goal = 0.0;
        if length > SETTLED
            && let Some(hit) =
                obstacles.cast_ray(arm.ray_origin, direction, length + SIDE_CLEARANCE)
        {
            goal = 1.0 - (hit.distance - SIDE_CLEARANCE).max(0.0) / length;
        }
        arm.target -= offset * self.tuck.update(goal, YIELD_TIME, RETURN_TIME, elapsed);
    }

    /// Flattens the arm to fit under a roof. `eye` is the last frame's.
    pub fn duck(
        &mut self,
        arm: &mut SpringArm,
        eye: Option<Vec3>,
        obstacles: Obstacles<'_>,
        elapsed: f32,
    ) {
        let height_of = |point: Vec3| (point - arm.ray_origin).dot(arm.up);
        let end_height = height_of(arm.end());
        let reach = end_height + ROOF_CLEARANCE;
        let roof_over = |point: Vec3| obstacles.cast_ray(point, arm.up, reach - height_of(point));
        // A roof over the body gives warning, and one over the eye keeps it down until it too is out.
        let ducked_eye = eye.filter(|eye| self.duck.value() > SETTLED && height_of(*eye) < reach);
        let mut goal: f32 = 0.0;
        if end_height > 0.0 {
            let hits = [
                roof_over(arm.ray_origin),
                arm.obstacle(obstacles),
                ducked_eye.and_then(roof_over),
            ];
            for hit in hits.into_iter().flatten() {
                if hit.normal.dot(arm.up) < -ROOF_COSINE {
                    goal = goal.max(1.0 - (height_of(hit.point) - ROOF_CLEARANCE) / end_height);
                }
            }
        }
        let target_height = height_of(arm.target);
        let duck = self
            .duck
            .update(goal.min(1.0), YIELD_TIME, RETURN_TIME, elapsed);
        arm.target -= arm.up * target_height * duck;
        arm.pitch *= 1.0 - duck;
    }

    /// From 0 in the open to 1 where the arm has climbed well up a wall.
    pub fn cramped_share(&self) -> f32 {
        (self.crane.value() / FULLY_CRAMPED_CRANE).min(1.0)
    }

    /// The radians by which to swing the arm up a wall behind the body, so that it can be
    /// `wanted_length` metres long and the body stays in sight.
    pub fn crane(
        &mut self,
        arm: &SpringArm,
        wanted_length: f32,
        obstacles: Obstacles<'_>,
        elapsed: f32,
    ) -> f32 {
        let goal = crane_angle(arm, wanted_length, obstacles);
        self.crane
            .update(goal, CRANE_UP_TIME, CRANE_DOWN_TIME, elapsed)
    }
}

/// The least swing that makes the arm long enough or, failing that, the one that makes it longest.
pub(super) fn crane_angle(arm: &SpringArm, wanted_length: f32, obstacles: Obstacles<'_>) -> f32 {
    let start_length = arm.clear_length(obstacles);
    let range = MAX_CRANED_PITCH + arm.pitch;
    if start_length >= wanted_length || range <= 0.0 {
        return 0.0;
    }
    let obstacle = arm.obstacle(obstacles);
    if obstacle.is_none_or(|hit| matches!(hit.solid, Solid::Planet(_))) {
        return 0.0;
    }
    let step = range / f32::from(CRANE_STEPS);
    let mut best_angle = 0.0;
    let mut best_length = start_length + MIN_CRANE_GAIN;
    let mut last_length = start_length;
    for index in 1..=CRANE_STEPS {
        let angle = step * f32::from(index);
        let length = arm.pitched(-angle).clear_length(obstacles);
        if length >= wanted_length {
            return angle - step * (length - wanted_length) / (length - last_length);
        }
        if length > best_length {
            best_angle = angle;
            best_length = length;
        }
        last_length = length;
    }
    best_angle
}

/// The next frame's `raise`, which is the radians that the arm swings up to see over terrain.
pub(super) fn raise_over_terrain(raise: f32, arm: &SpringArm, level: &Level, elapsed: f32) -> f32 {
    let step = RAISE_RATE * elapsed;
    if arm.pitched(-raise).hits_terrain(level) {
        return (raise + step).min(MAX_RAISE);
    }
    let lower = (raise - step - LOWER_HYSTERESIS).max(0.0);
    if raise > 0.0 && !arm.pitched(-lower).hits_terrain(level) {
        return (raise - LOWER_RATE_SCALE * step).max(0.0);
    }
    raise
}
