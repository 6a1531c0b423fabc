//! The pose of a glide: chest down, with the arms out as wings, on a low flame.

use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use crate::interpolation::Pose;
use apsis_sim::MoveKind;

const WINGS: KeyPose = KeyPose {
    pitch: 1.0,
    head: 0.7,
    arms: [arm(0.0, 1.6, 0.6); 2],
    legs: [leg(-0.15, 0.05, 0.35); 2],
    ..KeyPose::STRAIGHT
};

const THRUST: f32 = 0.3;
const FOV_KICK: f32 = 0.4;
/// It rocks by this many radians, at this many radians of phase a second.
const ROCK: f32 = 0.08;
const ROCK_RATE: f32 = 4.0;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    let weight = pose.weight(MoveKind::Glide);
    offsets.layer(&WINGS, weight);
    offsets.bank += ROCK * weight * (pose.gait.since(MoveKind::Glide) * ROCK_RATE).sin();
    offsets.burn(THRUST * weight);
    offsets.widen_view(FOV_KICK * weight);
}
