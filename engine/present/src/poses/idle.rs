//! The pose of standing about: the weight shifts from foot to foot, and the head looks round.

use super::acting::Acting;
use super::pose_offsets::PoseOffsets;
use crate::easing::{smoothstep, spin_angle};
use crate::interpolation::Pose;

// In radians of phase a second. They differ, so that the whole seldom repeats.
const SWAY_RATE: f64 = 1.1;
const GLANCE_RATE: f64 = 0.7;
const STARGAZE_RATE: f64 = 0.43;
// In radians.
const SWAY: f32 = 0.04;
const STANCE: f32 = 0.07;
const RESTING_KNEE: f32 = 0.3;
const GLANCE: f32 = 0.7;
const STARGAZE: f32 = 0.35;
/// The share of a glance that the chest takes.
const CHEST_SHARE: f32 = 0.3;
// A glance starts and is complete as its wave passes these heights, so it is held and then dropped.
const GLANCE_FROM: f32 = 0.55;
const GLANCE_BY: f32 = 0.85;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose, acting: &Acting) {
    let weight = acting.idle * pose.stillness() * (1.0 - offsets.coverage);
    let wave = |rate: f64| spin_angle(acting.seconds, rate).sin();
    let held = |wave: f32| smoothstep(GLANCE_FROM, GLANCE_BY, wave);

    let sway = wave(SWAY_RATE) * weight;
    offsets.key.roll += SWAY * sway;
    for (leg, side) in offsets.key.legs.iter_mut().zip([1.0, -1.0]) {
        let rest = RESTING_KNEE * (sway * side).max(0.0);
        leg.spread += STANCE * weight;
        leg.hip += rest / 2.0;
        leg.knee += rest;
    }

    let glance = GLANCE * (held(wave(GLANCE_RATE)) - held(-wave(GLANCE_RATE))) * weight;
    offsets.twist += glance * CHEST_SHARE;
    offsets.head_turn += glance * (1.0 - CHEST_SHARE);
    offsets.key.head += STARGAZE * held(wave(STARGAZE_RATE)) * weight;
}
