//! The pose of a wall jump: one fist up and one leg still kicking. The view rolls away from the wall.

use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use crate::easing::impulse;
use crate::interpolation::Pose;
use apsis_sim::MoveKind;

const KICK: KeyPose = KeyPose {
    pitch: 0.45,
    roll: -0.25,
    head: 0.5,
    arms: [arm(-0.8, 0.6, 0.1), arm(2.9, 0.45, 0.6)],
    legs: [leg(1.8, 0.3, 1.9), leg(-0.6, 0.1, 0.0)],
    ..KeyPose::STRAIGHT
};

/// The speed of fall by which the pose is given up, in metres a second.
const END_FALL_SPEED: f32 = 4.0;
/// Seconds after the kick at which the view's roll is greatest.
const ROLL_PEAK_TIME: f32 = 0.12;
const CAMERA_ROLL: f32 = 1.5;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    offsets.layer(
        &KICK,
        pose.weight_until_falling(MoveKind::WallJump, END_FALL_SPEED),
    );
    offsets.camera_roll_ahead +=
        CAMERA_ROLL * impulse(pose.gait.since(MoveKind::WallJump), ROLL_PEAK_TIME);
}
