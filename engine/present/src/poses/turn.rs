//! The pose of a carved turn: the body banks into it.

use super::pose_offsets::PoseOffsets;
use crate::interpolation::Pose;

/// In radians.
const MAX_BANK: f32 = 0.6;
/// The sideways acceleration at which it has three quarters of that, in m/s².
const FIRM_SWERVE: f32 = 35.0;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    offsets.bank += MAX_BANK * (pose.gait.swerve / FIRM_SWERVE).tanh();
}
