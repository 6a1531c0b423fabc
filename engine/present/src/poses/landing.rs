//! The pose of a landing: the body squashes, the arms fly out and the camera dips.

use super::pose_offsets::PoseOffsets;
use crate::easing::impulse;
use crate::interpolation::Pose;

/// Seconds after the landing at which the effect is greatest.
const PEAK_TIME: f32 = 0.06;
/// The landing speed that has the full effect, in metres a second.
const FULL_IMPACT_SPEED: f32 = 14.0;
/// In radians.
const ARM_SPREAD: f32 = 0.6;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    let strength = (pose.gait.landing_speed / FULL_IMPACT_SPEED).min(1.0);
    let impact = impulse(pose.gait.since_landing, PEAK_TIME) * strength;
    offsets.stretch -= impact;
    offsets.arm_spread += ARM_SPREAD * impact;
    offsets.camera_dip += impact;
}
