//! The path of a feel's running jump from any place in a level.

use apsis_lab::predict_jump;
use apsis_sim::{Feel, Level};
use glam::Vec3;

/// The feet at the take-off and after each tick of a held jump at top speed, with the level as it is at
/// tick 0. It ends where it lands or, if it misses, where it has come down to the take-off's height.
///
/// `feet` need not be on the ground, nor `heading` level.
pub fn running_jump(level: &Level, feel: &Feel, feet: Vec3, heading: Vec3) -> Vec<Vec3> {
    let mut body = level.place(feel, feet, heading, 0);
    // A tick of coyote time lets it jump with no floor.
    body.coyote_ticks = body.coyote_ticks.max(1);
    let jump = predict_jump(level, feel, body, 0);
    let mut path = jump.path;
    let is_below = |point: &Vec3| body.gravity.height_above(*point, body.feet) < 0.0;
    if !jump.landed
        && let Some(first_below) = path.iter().position(is_below)
    {
        path.truncate(first_below + 1);
    }
    path
}
