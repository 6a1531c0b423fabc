//! The pose of the second jump in a chain: chest out, arms high and wide, and heels kicked up.

use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use crate::interpolation::Pose;
use apsis_sim::MoveKind;

const CHEER: KeyPose = KeyPose {
    pitch: 0.3,
    bend: -0.45,
    head: 0.3,
    arms: [arm(0.0, 2.4, 0.7); 2],
    legs: [leg(-0.55, 0.3, 1.3); 2],
    ..KeyPose::STRAIGHT
};

/// The speed of fall by which the pose is given up, in metres a second.
const END_FALL_SPEED: f32 = 9.0;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    offsets.layer(
        &CHEER,
        pose.weight_until_falling(MoveKind::SecondJump, END_FALL_SPEED),
    );
}
