//! The poses of defeat: knocked off the feet and onto the back, or slumped after a lost game.

use super::acting::Finish;
use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use crate::easing::smoothstep;
use crate::interpolation::Pose;

const FLUNG: KeyPose = KeyPose {
    pitch: -0.9,
    bend: -0.3,
    head: 0.4,
    arms: [arm(1.5, 0.8, 0.3), arm(2.0, 0.6, 0.3)],
    legs: [leg(1.0, 0.2, 0.7), leg(0.4, 0.25, 1.0)],
    planted: 1.0,
    ..KeyPose::STRAIGHT
};
const SPRAWLED: KeyPose = KeyPose {
    pitch: -1.5,
    yaw: 1.1,
    head: 0.1,
    arms: [arm(-0.3, 1.3, 0.2), arm(-0.3, 1.9, 0.2)],
    legs: [leg(-0.3, 0.4, 0.1), leg(0.4, 0.3, 1.1)],
    planted: 1.0,
    ..KeyPose::STRAIGHT
};
const SLUMPED: KeyPose = KeyPose {
    bend: 0.45,
    head: -0.45,
    arms: [arm(0.45, 0.05, 0.15); 2],
    legs: [leg(0.2, 0.05, 0.4); 2],
    planted: 1.0,
    ..KeyPose::STRAIGHT
};

// Seconds after the blow at which it is fully flung, and lies still.
const FLUNG_TIME: f32 = 0.14;
const SPRAWLED_TIME: f32 = 0.55;

pub(super) fn fall(offsets: &mut PoseOffsets, seconds: f32) {
    let flung = smoothstep(0.0, FLUNG_TIME, seconds);
    offsets.layer(&FLUNG, flung);
    offsets.layer(&SPRAWLED, smoothstep(FLUNG_TIME, SPRAWLED_TIME, seconds));
    offsets.holstered = flung;
}

pub(super) fn slump(offsets: &mut PoseOffsets, pose: &Pose, finish: Finish) {
    offsets.layer(
        &SLUMPED,
        finish.weight * pose.stillness() * (1.0 - offsets.coverage),
    );
}
