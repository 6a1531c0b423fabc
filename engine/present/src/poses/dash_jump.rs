//! The pose of a dash jump: a hurdler's stride, with the arms swept back and the jet pack burning.

use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use crate::interpolation::Pose;
use apsis_sim::MoveKind;

const HURDLE: KeyPose = KeyPose {
    pitch: 0.55,
    bend: 0.2,
    head: 0.6,
    arms: [arm(-1.2, 0.75, 0.4); 2],
    legs: [leg(-0.8, 0.1, 0.3), leg(2.0, 0.1, 0.2)],
    ..KeyPose::STRAIGHT
};

// Seconds into the jump between which the pose is given up.
const HELD_TIME: f32 = 0.5;
const END_TIME: f32 = 0.9;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    let weight = pose.brief_weight(MoveKind::DashJump, HELD_TIME, END_TIME);
    offsets.layer(&HURDLE, weight);
    offsets.burn(weight);
    offsets.widen_view(weight);
}
