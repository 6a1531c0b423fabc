//! The pose of a jump: the body stretches, the jet pack burns and the view widens.

use super::pose_offsets::PoseOffsets;
use crate::easing::impulse;
use crate::interpolation::Pose;
use apsis_sim::Feel;

const STRETCH: f32 = 0.7;
const FOV_KICK: f32 = 0.6;
// Seconds after take-off at which each is greatest.
const STRETCH_PEAK_TIME: f32 = 0.08;
const FOV_KICK_PEAK_TIME: f32 = 0.16;
// The jet pack burns for as long as the jump's pulses last, within these limits in seconds.
const MIN_BURN_TIME: f32 = 0.12;
const MAX_BURN_TIME: f32 = 0.6;
const PULSES_PER_SECOND: f32 = 60.0;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose, feel: &Feel) {
    let seconds = pose.gait.since_jump;
    let pulse_time = feel.jump.pulse_count as f32 / PULSES_PER_SECOND;
    let burn_time = pulse_time.clamp(MIN_BURN_TIME, MAX_BURN_TIME);
    offsets.stretch += STRETCH * impulse(seconds, STRETCH_PEAK_TIME);
    offsets.burn(1.0 - seconds / burn_time);
    offsets.widen_view(FOV_KICK * impulse(seconds, FOV_KICK_PEAK_TIME));
}
