//! The pose of a climb: hand over hand with the knees out, in step with the distance climbed.

use super::key_pose::{KeyPose, leg};
use super::pose_offsets::PoseOffsets;
use super::wall_hold;
use crate::interpolation::Pose;
use apsis_sim::{Feel, MoveKind};
use glam::vec3;
use std::f32::consts::TAU;

const CLINGING: KeyPose = KeyPose {
    shift: vec3(0.0, -0.04, 0.02),
    head: 0.25,
    legs: [leg(0.9, 0.7, 1.3); 2],
    ..KeyPose::STRAIGHT
};

// In heights of the body: the middle of the right hand's stroke, and how far the stroke goes each way.
const HAND: [f32; 2] = [0.29, 0.72];
const STROKE: [f32; 2] = [0.08, 0.14];
/// The share of its rise that the stroke loses in going straight sideways.
const SIDEWAYS_FLATTENING: f32 = 0.6;
// In radians.
const HIP_SWING: f32 = 0.6;
const SIDESTEP: f32 = 0.35;
const SWAY: f32 = 0.1;
const LOOK_AHEAD: f32 = 0.3;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose, feel: &Feel) {
    let weight = pose.weight(MoveKind::Climb);
    let travel = pose.gait.wall_travel;
    let sideways = travel.x.abs();
    // The stride stops when the body does, and leaves each limb on its hold.
    let stroke = (pose.gait.stride * TAU).cos();
    let mut clinging = CLINGING;
    clinging.roll = -SWAY * stroke + SWAY * travel.x;
    clinging.head += LOOK_AHEAD * travel.y;
    for (index, side) in [-1.0, 1.0].into_iter().enumerate() {
        let rise = stroke * side * (1.0 - SIDEWAYS_FLATTENING * sideways);
        let hand = [
            side * (HAND[0] + STROKE[0] * stroke * sideways),
            HAND[1] + STROKE[1] * rise,
        ];
        wall_hold::reach(offsets, pose, feel, index, hand, weight);
        let leg = &mut clinging.legs[index];
        leg.hip -= HIP_SWING * rise;
        leg.knee -= HIP_SWING * rise;
        leg.spread -= SIDESTEP * stroke * sideways;
    }
    wall_hold::layer(offsets, feel, clinging, weight);
}
