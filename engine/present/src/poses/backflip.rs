//! The pose of a backflip: over backward with the back arched, and the arms leading.

use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use crate::interpolation::Pose;
use apsis_sim::{FlipKind, MoveKind};
use glam::Quat;

const ARCH: KeyPose = KeyPose {
    bend: -0.45,
    head: 0.45,
    arms: [arm(2.9, 0.55, 0.5); 2],
    legs: [leg(-0.45, 0.0, 0.5); 2],
    ..KeyPose::STRAIGHT
};
const FINISH: KeyPose = KeyPose {
    bend: 0.25,
    arms: [arm(1.4, 0.6, 0.2); 2],
    legs: [leg(0.5, 0.1, 0.7); 2],
    ..KeyPose::STRAIGHT
};

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    let arched = FINISH.lerp(&ARCH, pose.in_flip(FlipKind::Backflip));
    offsets.layer(&arched, pose.weight(MoveKind::Backflip));
    offsets.flip *= Quat::from_rotation_x(pose.flip_angle(FlipKind::Backflip));
}
