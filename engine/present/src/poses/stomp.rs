//! The pose of a bounce off an enemy: a leapfrog, with the legs wide and the hands down between them.

use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use crate::easing::impulse;
use crate::interpolation::Pose;
use apsis_sim::MoveKind;

const LEAPFROG: KeyPose = KeyPose {
    pitch: 0.3,
    bend: 0.6,
    head: 0.6,
    arms: [arm(0.9, -0.25, 0.6); 2],
    legs: [leg(1.7, 1.3, 0.0); 2],
    ..KeyPose::STRAIGHT
};

/// The speed of fall by which the pose is given up, in metres a second.
const END_FALL_SPEED: f32 = 3.0;
/// Seconds after the bounce at which the camera's dip is greatest.
const DIP_PEAK_TIME: f32 = 0.06;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    offsets.layer(
        &LEAPFROG,
        pose.weight_until_falling(MoveKind::Stomp, END_FALL_SPEED),
    );
    offsets.camera_dip += impulse(pose.gait.since(MoveKind::Stomp), DIP_PEAK_TIME);
}
