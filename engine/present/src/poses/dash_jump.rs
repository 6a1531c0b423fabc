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

/// The speed of fall by which the pose is given up, in metres a second.
const END_FALL_SPEED: f32 = 10.0;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    let weight = pose.weight_until_falling(MoveKind::DashJump, END_FALL_SPEED);
    offsets.layer(&HURDLE, weight);
    offsets.burn(weight);
    offsets.widen_view(weight);
}
