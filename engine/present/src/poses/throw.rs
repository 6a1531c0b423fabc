//! The pose of a spring's throw: a twirl with the legs together and the arms trailing, like a rocket.

use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use super::weights::eased;
use crate::interpolation::Pose;
use apsis_sim::FlipKind;
use glam::Quat;

const ROCKET: KeyPose = KeyPose {
    head: 0.5,
    arms: [arm(-0.2, 0.45, 0.3); 2],
    legs: [leg(-0.05, -0.05, 0.0); 2],
    ..KeyPose::STRAIGHT
};
const FLOATING: KeyPose = KeyPose {
    pitch: 0.3,
    arms: [arm(0.3, 1.9, 0.35); 2],
    legs: [leg(-0.2, 0.5, 0.9); 2],
    ..KeyPose::STRAIGHT
};

const TWIRLS: f32 = 2.0;
const STRETCH: f32 = 0.6;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    let weight = eased(pose.gait.thrown);
    let twirling = pose.in_flip(FlipKind::Throw);
    offsets.layer(&FLOATING.lerp(&ROCKET, twirling), weight);
    offsets.flip *= Quat::from_rotation_y(TWIRLS * pose.flip_angle(FlipKind::Throw));
    offsets.stretch += STRETCH * weight * twirling;
    offsets.widen_view(weight * twirling);
}
