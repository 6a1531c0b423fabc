//! The pose of a pull-up: the hands press down on the edge, the body folds over it, and a knee comes up.

use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use super::wall_hold;
use crate::easing::smoothstep;
use crate::interpolation::Pose;
use apsis_sim::{Feel, MoveKind};
use glam::vec3;

const HEAVING: KeyPose = KeyPose {
    head: 0.2,
    arms: [arm(1.5, 0.4, 0.0); 2],
    legs: [leg(-0.2, 0.1, 0.3), leg(0.9, 0.6, 1.5)],
    ..KeyPose::STRAIGHT
};
const OVER_THE_EDGE: KeyPose = KeyPose {
    pitch: 0.3,
    shift: vec3(0.0, -0.1, 0.0),
    bend: 0.7,
    head: 0.6,
    arms: [arm(0.5, 0.5, 0.2); 2],
    legs: [leg(-0.3, 0.1, 0.6), leg(1.9, 0.6, 2.0)],
    ..KeyPose::STRAIGHT
};

// The heights of the ledge over the feet, as shares of the body's: those between which the body
// folds over it, and that under which the hands let go of it.
const UPRIGHT_HEIGHT: f32 = 0.6;
const FOLDED_HEIGHT: f32 = 0.25;
const LET_GO_HEIGHT: f32 = 0.0;
const CAMERA_DIP: f32 = 0.7;
const CAMERA_ROLL: f32 = -0.8;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose, feel: &Feel) {
    let weight = pose.weight(MoveKind::PullUp);
    let ledge = pose.gait.ledge_height / feel.body.full_height();
    let folded = smoothstep(UPRIGHT_HEIGHT, FOLDED_HEIGHT, ledge);
    let holding = smoothstep(LET_GO_HEIGHT, FOLDED_HEIGHT, ledge);
    wall_hold::layer(offsets, feel, HEAVING.lerp(&OVER_THE_EDGE, folded), weight);
    wall_hold::hold_ledge(offsets, pose, feel, weight * holding);
    offsets.camera_dip += CAMERA_DIP * weight * folded;
    offsets.camera_roll += CAMERA_ROLL * weight * folded;
}
