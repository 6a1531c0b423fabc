//! The pose of a skid: side on, leaning back on a braced leg, with the arms flung out.

use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use crate::interpolation::Pose;
use apsis_sim::MoveKind;

const BRACED: KeyPose = KeyPose {
    roll: 0.55,
    yaw: 0.9,
    pitch: -0.3,
    bend: 0.2,
    arms: [arm(0.3, 1.5, 0.25), arm(0.3, 1.9, 0.25)],
    legs: [leg(0.2, 0.35, 0.0), leg(0.9, 0.3, 1.5)],
    planted: 1.0,
    ..KeyPose::STRAIGHT
};

const CAMERA_DIP: f32 = 0.5;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    let weight = pose.weight(MoveKind::Skid);
    offsets.layer(&BRACED, weight);
    offsets.camera_dip += CAMERA_DIP * weight;
}
