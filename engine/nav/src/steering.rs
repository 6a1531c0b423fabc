//! Directions and speeds along the ground, on a flat level or round a planet.

use apsis_movement::{Feel, TICK};
use glam::{Quat, Vec3};
use std::f32::consts::FRAC_PI_4;

/// A body can stop from a speed whose square is twice its deceleration times the distance. Using
/// this in place of the 2 leaves a margin.
const BRAKING_FACTOR: f32 = 1.4;
/// The rest of the distance is always spread over at least these ticks, so that it does not overshoot.
const MIN_ARRIVAL_TICKS: f32 = 3.0;

/// The "arrive" behaviour: the fastest velocity along `offset` from which a body can stop at its end.
pub(crate) fn arrival_velocity(feel: &Feel, offset: Vec3) -> Vec3 {
    let (direction, distance) = offset.normalize_and_length();
    let max_speed =
        (BRAKING_FACTOR * distance * feel.run.speed / feel.run.start_time.max(TICK)).sqrt();
    direction * max_speed.min(distance / (MIN_ARRIVAL_TICKS * TICK))
}

/// About how many seconds it takes to run `distance` metres from a stand.
pub(crate) fn seconds_to_run(feel: &Feel, distance: f32) -> f32 {
    /// Metres a second. It keeps the time finite for a feel that cannot run.
    const MIN_SPEED: f32 = 0.1;
    distance / feel.run.speed.max(MIN_SPEED) + feel.run.start_time / 2.0
}

/// `direction`, turned about `up` by eighths of a full turn.
pub(crate) fn turned_by_eighths(direction: Vec3, up: Vec3, eighths: u8) -> Vec3 {
    Quat::from_axis_angle(up, f32::from(eighths) * FRAC_PI_4) * direction
}
