//! The pose of the second jump in a chain: chest out, arms high and wide, and heels kicked up.

use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use crate::interpolation::Pose;
use apsis_sim::MoveKind;

const CHEER: KeyPose = KeyPose {
    pitch: -0.1,
    bend: -0.25,
    head: 0.3,
    arms: [arm(-0.3, 2.2, 0.45); 2],
    legs: [leg(-0.3, 0.3, 1.7); 2],
    ..KeyPose::STRAIGHT
};

// Seconds into the jump between which the pose is given up.
const HELD_TIME: f32 = 0.55;
const END_TIME: f32 = 0.9;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    offsets.layer(
        &CHEER,
        pose.brief_weight(MoveKind::SecondJump, HELD_TIME, END_TIME),
    );
}
