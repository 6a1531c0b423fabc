//! The pose of a bounce off an enemy: a leapfrog, with the legs wide and the hands down between them.

use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use crate::easing::impulse;
use crate::interpolation::Pose;
use apsis_sim::MoveKind;

const LEAPFROG: KeyPose = KeyPose {
    bend: 0.5,
    head: 0.3,
    arms: [arm(0.9, -0.25, 0.25); 2],
    legs: [leg(0.9, 1.25, 0.1); 2],
    ..KeyPose::STRAIGHT
};

// Seconds into the jump between which the pose is given up.
const HELD_TIME: f32 = 0.3;
const END_TIME: f32 = 0.55;
/// Seconds after the bounce at which the camera's dip is greatest.
const DIP_PEAK_TIME: f32 = 0.06;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    offsets.layer(
        &LEAPFROG,
        pose.brief_weight(MoveKind::Stomp, HELD_TIME, END_TIME),
    );
    offsets.camera_dip += impulse(pose.gait.since(MoveKind::Stomp), DIP_PEAK_TIME);
}
