//! The pose of a dash: the body leans forward, the jet pack burns and the view widens.

use super::pose_offsets::PoseOffsets;
use crate::easing::impulse;
use crate::interpolation::Pose;
use apsis_sim::MoveKind;

/// In radians.
const LEAN: f32 = 0.55;
// Seconds into the dash at which each is greatest.
const LEAN_PEAK_TIME: f32 = 0.1;
const FOV_KICK_PEAK_TIME: f32 = 0.12;
/// In seconds.
const BURN_TIME: f32 = 0.3;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    let seconds = pose.gait.since(MoveKind::Dash);
    offsets.lean += LEAN * impulse(seconds, LEAN_PEAK_TIME);
    offsets.thrust = offsets.thrust.max(1.0 - seconds / BURN_TIME);
    offsets.fov_kick = offsets.fov_kick.max(impulse(seconds, FOV_KICK_PEAK_TIME));
}
