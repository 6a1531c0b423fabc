//! The pose of a win: the figure turns to the camera, and hops with a fist in the air.

use super::acting::{Acting, Finish};
use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use crate::easing::spin_angle;
use crate::interpolation::Pose;
use glam::vec3;

/// In radians. It is short of a half turn, for a three-quarter view.
const TURN: f32 = 2.7;
const GATHERED: KeyPose = KeyPose {
    yaw: TURN,
    shift: vec3(0.0, -0.04, 0.0),
    bend: 0.15,
    arms: [arm(0.3, 1.2, 0.2), arm(0.3, 1.6, 0.3)],
    legs: [leg(0.55, 0.15, 1.1); 2],
    ..KeyPose::STRAIGHT
};
const LEAPING: KeyPose = KeyPose {
    yaw: TURN,
    roll: -0.1,
    shift: vec3(0.0, 0.26, 0.0),
    bend: -0.15,
    head: 0.25,
    arms: [arm(0.0, 2.0, 0.5), arm(0.0, 2.5, 0.75)],
    legs: [leg(0.9, 0.15, 1.4), leg(-0.15, 0.15, 0.2)],
    ..KeyPose::STRAIGHT
};
/// In radians of phase a second. There are two hops to a turn.
const HOP_RATE: f64 = 4.6;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose, acting: &Acting, finish: Finish) {
    let height = spin_angle(acting.seconds, HOP_RATE).sin().abs();
    let weight = finish.weight * pose.stillness() * (1.0 - offsets.coverage);
    offsets.layer(&GATHERED.lerp(&LEAPING, height), weight);
}
