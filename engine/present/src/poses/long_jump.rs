//! The pose of a long jump: flat out with the arms ahead, until the legs swing through to land.

use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use crate::easing::smoothstep;
use crate::interpolation::Pose;
use apsis_sim::MoveKind;

const FLAT_OUT: KeyPose = KeyPose {
    pitch: 1.4,
    head: 0.9,
    arms: [arm(2.9, 0.5, 0.55); 2],
    legs: [leg(-0.1, 0.2, 0.1); 2],
    ..KeyPose::STRAIGHT
};
const LEGS_FIRST: KeyPose = KeyPose {
    pitch: 0.1,
    bend: 0.6,
    head: 0.4,
    arms: [arm(1.7, 0.5, 0.3); 2],
    legs: [leg(1.2, 0.15, 0.3); 2],
    ..KeyPose::STRAIGHT
};

// The speeds of fall between which the legs swing through, in metres a second.
const FLAT_FALL_SPEED: f32 = 4.5;
const LANDING_FALL_SPEED: f32 = 10.0;
const THRUST: f32 = 0.6;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    let weight = pose.weight(MoveKind::LongJump);
    let landing = smoothstep(FLAT_FALL_SPEED, LANDING_FALL_SPEED, pose.gait.fall_speed);
    offsets.layer(&FLAT_OUT.lerp(&LEGS_FIRST, landing), weight);
    offsets.burn(THRUST * weight * (1.0 - landing));
    offsets.widen_view(weight);
}
