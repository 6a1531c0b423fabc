//! The pose of the third jump in a chain: a tucked forward somersault, which opens with the arms out.

use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use crate::interpolation::Pose;
use apsis_sim::{FlipKind, MoveKind};
use glam::Quat;

const TUCK: KeyPose = KeyPose {
    bend: 0.6,
    head: -0.2,
    arms: [arm(0.0, 1.4, 0.3); 2],
    legs: [leg(1.9, 0.1, 2.1); 2],
    ..KeyPose::STRAIGHT
};
const FINISH: KeyPose = KeyPose {
    bend: -0.15,
    arms: [arm(0.0, 1.7, 0.35); 2],
    legs: [leg(0.1, 0.0, 0.15); 2],
    ..KeyPose::STRAIGHT
};

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    let tucked = FINISH.lerp(&TUCK, pose.in_flip(FlipKind::ThirdJump));
    offsets.layer(&tucked, pose.weight(MoveKind::ThirdJump));
    offsets.flip *= Quat::from_rotation_x(-pose.flip_angle(FlipKind::ThirdJump));
}
