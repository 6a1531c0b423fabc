//! The pose of a hang: both hands on the edge, and the legs swinging to rest under it.

use super::key_pose::{KeyPose, leg};
use super::pose_offsets::PoseOffsets;
use super::wall_hold;
use crate::easing::impulse;
use crate::interpolation::Pose;
use apsis_sim::{Feel, MoveKind};
use glam::vec3;

const HANGING: KeyPose = KeyPose {
    pitch: -0.1,
    shift: vec3(0.0, -0.14, 0.0),
    head: 0.35,
    legs: [leg(-0.05, 0.05, 0.15), leg(0.1, 0.05, 0.5)],
    ..KeyPose::STRAIGHT
};

/// Radians that the legs swing toward the wall, and the seconds after the catch at which they are furthest.
const SWING: f32 = 0.6;
const SWING_PEAK_TIME: f32 = 0.12;
const CAMERA_DIP: f32 = 0.3;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose, feel: &Feel) {
    let weight = pose.weight(MoveKind::LedgeGrab);
    let jolt = impulse(pose.gait.since(MoveKind::LedgeGrab), SWING_PEAK_TIME);
    let mut hanging = HANGING;
    for leg in &mut hanging.legs {
        leg.hip += SWING * jolt;
    }
    wall_hold::layer(offsets, feel, hanging, weight);
    wall_hold::hold_ledge(offsets, pose, feel, weight);
    offsets.camera_dip += CAMERA_DIP * jolt;
}
