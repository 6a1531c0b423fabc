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

// Seconds into the jump between which the pose is given up.
const HELD_TIME: f32 = 0.3;
const END_TIME: f32 = 0.55;
/// Seconds after the kick at which the view's roll is greatest.
const ROLL_PEAK_TIME: f32 = 0.12;
const CAMERA_ROLL: f32 = 1.5;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    offsets.layer(
        &KICK,
        pose.brief_weight(MoveKind::WallJump, HELD_TIME, END_TIME),
    );
    offsets.camera_roll_ahead +=
        CAMERA_ROLL * impulse(pose.gait.since(MoveKind::WallJump), ROLL_PEAK_TIME);
}
