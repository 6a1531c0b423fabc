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
    offsets.uncover(pose.weight(MoveKind::Dash));
    offsets.lean += LEAN * impulse(seconds, LEAN_PEAK_TIME);
    offsets.burn(1.0 - seconds / BURN_TIME);
    offsets.widen_view(impulse(seconds, FOV_KICK_PEAK_TIME));
}
