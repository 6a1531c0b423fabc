//! The pose of a skid jump: a side flip, with the limbs out like the spokes of a wheel.

use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use crate::interpolation::Pose;
use apsis_sim::{FlipKind, MoveKind};
use glam::{Quat, Vec3};

/// Radians that the wheel is turned from the line of travel, so that it shows from the side and from behind.
const YAW: f32 = 0.75;
const CARTWHEEL: KeyPose = KeyPose {
    yaw: YAW,
    arms: [arm(0.0, 2.1, 0.5); 2],
    legs: [leg(0.0, 0.75, 0.0); 2],
    ..KeyPose::STRAIGHT
};
const FINISH: KeyPose = KeyPose {
    arms: [arm(0.0, 1.2, 0.2); 2],
    legs: [leg(0.2, 0.35, 0.4); 2],
    ..KeyPose::STRAIGHT
};

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    let spread = FINISH.lerp(&CARTWHEEL, pose.in_flip(FlipKind::SkidJump));
    offsets.layer(&spread, pose.weight(MoveKind::SkidJump));
    let axle = Quat::from_rotation_y(-YAW) * Vec3::Z;
    offsets.flip *= Quat::from_axis_angle(axle, pose.flip_angle(FlipKind::SkidJump));
}
