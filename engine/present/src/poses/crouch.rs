//! The pose of a crouch: a deep squat, which waddles as it walks.

use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use super::weights::eased;
use crate::interpolation::Pose;
use std::f32::consts::TAU;

const SQUAT: KeyPose = KeyPose {
    bend: 0.85,
    head: 0.7,
    arms: [arm(1.95, 0.45, 0.0); 2],
    legs: [leg(1.6, 0.45, 2.1); 2],
    planted: 1.0,
    ..KeyPose::STRAIGHT
};

/// The speed at which the walk reaches its full weight, in metres a second.
const FULL_WALK_SPEED: f32 = 1.5;
// In radians.
const HIP_SWING: f32 = 0.5;
const KNEE_LIFT: f32 = 0.4;
const ARM_SWING: f32 = 0.25;
const WADDLE: f32 = 0.1;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    let walking = (pose.gait.pace / FULL_WALK_SPEED).min(1.0);
    let (swing, lift) = (pose.gait.stride * TAU).sin_cos();
    let mut squat = SQUAT;
    squat.roll = WADDLE * lift * walking;
    for (index, side) in [-walking, walking].into_iter().enumerate() {
        squat.legs[index].hip += HIP_SWING * swing * side;
        squat.legs[index].knee += KNEE_LIFT * lift * side;
        squat.arms[index].swing -= ARM_SWING * swing * side;
    }
    // It goes by the capsule, which stays short under a roof whatever the move.
    offsets.layer(&squat, eased(pose.gait.crouched));
}
