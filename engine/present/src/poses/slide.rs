//! The pose of a slide: lying back, feet first, with a hand trailing. The view widens and rolls.

use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use crate::interpolation::Pose;
use apsis_sim::MoveKind;

const FEET_FIRST: KeyPose = KeyPose {
    pitch: -1.05,
    roll: -0.2,
    head: -0.6,
    arms: [arm(-0.3, 0.9, 0.15), arm(1.0, 1.0, 0.25)],
    legs: [leg(0.9, 0.45, 1.3), leg(0.35, 0.15, 0.0)],
    planted: 1.0,
    ..KeyPose::STRAIGHT
};

const FOV_KICK: f32 = 0.8;
const CAMERA_ROLL: f32 = -0.7;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    let weight = pose.weight(MoveKind::Slide);
    offsets.layer(&FEET_FIRST, weight);
    offsets.incline += pose.gait.downhill * weight;
    offsets.widen_view(FOV_KICK * weight);
    offsets.camera_roll += CAMERA_ROLL * weight;
}
