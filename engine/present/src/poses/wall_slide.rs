//! The pose of a wall slide: side on, with one hand and one boot dragging on the wall.

use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use super::wall_hold;
use crate::interpolation::Pose;
use apsis_sim::{Feel, MoveKind};

const DRAGGING: KeyPose = KeyPose {
    yaw: 1.1,
    roll: 0.15,
    head: -0.35,
    arms: [arm(0.0, 2.0, 0.0), arm(0.3, 1.3, 0.3)],
    legs: [leg(0.9, 0.6, 1.6), leg(0.1, 0.15, 0.2)],
    ..KeyPose::STRAIGHT
};

/// To the right and up, in heights of the body.
const HAND: [f32; 2] = [-0.3, 0.86];
const CAMERA_ROLL: f32 = -0.8;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose, feel: &Feel) {
    let weight = pose.weight(MoveKind::WallSlide);
    wall_hold::layer(offsets, feel, DRAGGING, weight);
    wall_hold::reach(offsets, pose, feel, 0, HAND, weight);
    offsets.camera_roll_ahead += CAMERA_ROLL * weight;
}
