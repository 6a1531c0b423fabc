//! The pose of aiming: the chest and the head follow the gun, while the legs run their own way.

use super::acting::Acting;
use super::pose_offsets::PoseOffsets;
use super::weights::eased;
use crate::easing::smoothstep;
use crate::interpolation::Pose;
use std::f32::consts::PI;

// The shares of the aim's pitch that the waist and the neck take.
const WAIST_SHARE: f32 = 0.45;
const NECK_SHARE: f32 = 0.35;
// In radians: the gun's shoulder leads, the arm is held clear of the helmet, and the free arm balances.
const SHOULDER_LEAD: f32 = 0.3;
const GUN_SPREAD: f32 = 0.42;
const FREE_ARM_SPREAD: f32 = 0.35;
// In radians: how far a shot throws the chest back, and that shoulder.
const RECOIL_BEND: f32 = 0.08;
const RECOIL_TWIST: f32 = 0.16;

/// The most radians that the legs turn from the aim.
const MAX_HIP_TURN: f32 = 0.95;
// The legs go over to running backward as the travel goes from the one angle to the other, in radians.
const BACKPEDAL_FROM: f32 = 1.75;
const BACKPEDAL_BY: f32 = 2.3;
/// The speed at which they turn fully, in metres a second.
const FULL_TURN_SPEED: f32 = 3.0;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose, acting: &Acting) {
    let Some(aim) = acting.aiming else {
        return;
    };
    let free = (1.0 - offsets.coverage) * (1.0 - offsets.holstered);
    offsets.key.head += NECK_SHARE * aim.pitch * free;
    offsets.gun_spread = GUN_SPREAD * free;

    let weight = eased(pose.gait.aiming) * free;
    let twist = (RECOIL_TWIST * aim.recoil - SHOULDER_LEAD) * weight;
    offsets.key.bend -= (WAIST_SHARE * aim.pitch + RECOIL_BEND * aim.recoil) * weight;
    offsets.twist += twist;
    offsets.head_turn -= twist;
    offsets.arm_spread += FREE_ARM_SPREAD * weight;

    let running = weight * smoothstep(0.0, FULL_TURN_SPEED, pose.gait.pace);
    let backward = smoothstep(BACKPEDAL_FROM, BACKPEDAL_BY, aim.travel.abs());
    let turn = aim.travel - PI.copysign(aim.travel) * backward;
    offsets.hip_turn += turn.clamp(-MAX_HIP_TURN, MAX_HIP_TURN) * running;
    offsets.backpedal = backward * running;
}
