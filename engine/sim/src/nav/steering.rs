//! Directions and speeds along the ground, on a flat level or round a planet.

use crate::{Feel, Level, TICK};
use glam::{Quat, Vec3};
use std::f32::consts::FRAC_PI_4;

/// A body can stop from a speed whose square is twice its deceleration times the distance. Using
/// this in place of the 2 leaves a margin.
const BRAKING_FACTOR: f32 = 1.4;
/// The rest of the distance is always spread over at least these ticks, so that it does not overshoot.
const MIN_ARRIVAL_TICKS: f32 = 3.0;

/// The horizontal offset from one point to another. On a planet it is tangent to the ground at
/// `from`, and about as long as the way round.
pub(crate) fn ground_offset(level: &Level, from: Vec3, to: Vec3, planet: Option<usize>) -> Vec3 {
    let horizontal = (to - from).reject_from_normalized(level.up_at(from, planet));
    if planet.is_none() {
        return horizontal;
    }
    let rise = level.height_above(to, from, planet);
    let distance = (from.distance_squared(to) - rise * rise).max(0.0).sqrt();
    horizontal.normalize_or_zero() * distance
}

/// The "arrive" behaviour: the fastest velocity along `offset` from which a body can stop at its end.
pub(super) fn arrival_velocity(feel: &Feel, offset: Vec3) -> Vec3 {
    let (direction, distance) = offset.normalize_and_length();
    let max_speed =
        (BRAKING_FACTOR * distance * feel.run.speed / feel.run.start_time.max(TICK)).sqrt();
    direction * max_speed.min(distance / (MIN_ARRIVAL_TICKS * TICK))
}

/// About how many seconds it takes to run `distance` metres from a stand.
pub(super) fn seconds_to_run(feel: &Feel, distance: f32) -> f32 {
    /// Metres a second. It keeps the time finite for a feel that cannot run.
    const MIN_SPEED: f32 = 0.1;
    distance / feel.run.speed.max(MIN_SPEED) + feel.run.start_time / 2.0
}

/// `direction`, turned about `up` by eighths of a full turn.
pub(super) fn turned_by_eighths(direction: Vec3, up: Vec3, eighths: u8) -> Vec3 {
    Quat::from_axis_angle(up, f32::from(eighths) * FRAC_PI_4) * direction
}
