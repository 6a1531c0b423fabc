//! The pose of a swim in a sea or a lake: treading water at rest, and a breaststroke on the move.

use super::acting::Acting;
use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use super::weights::eased;
use crate::easing::{smoothstep, spin_angle};
use crate::interpolation::Pose;
use glam::Vec3;

/// It starts to swim at this share of the depth at which it floats.
const SWIMMING_DEPTH: f32 = 0.6;
/// The speed at which it lies fully into the stroke, in metres a second.
const FULL_STROKE_SPEED: f32 = 3.0;
/// In radians of phase a second.
const STROKE_RATE: f64 = 6.5;
/// How far it bobs, as a share of its height.
const BOB: f32 = 0.018;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose, acting: &Acting) {
    let afloat = smoothstep(SWIMMING_DEPTH, 1.0, acting.wading) * (1.0 - pose.gait.airborne);
    let weight = afloat * (1.0 - pose.holding_wall());
    if weight == 0.0 {
        return;
    }
    let phase = spin_angle(acting.seconds, STROKE_RATE);
    // It comes upright to fire.
    let stroking =
        smoothstep(0.0, FULL_STROKE_SPEED, pose.gait.pace) * (1.0 - eased(pose.gait.aiming));
    offsets.layer(
        &treading(phase).lerp(&breaststroke(phase), stroking),
        weight,
    );
    offsets.holstered = offsets
        .holstered
        .max(weight * (1.0 - eased(pose.gait.aiming)));
}

fn treading(phase: f32) -> KeyPose {
    let (sin, cos) = phase.sin_cos();
    KeyPose {
        pitch: 0.12,
        shift: Vec3::Y * BOB * sin,
        head: 0.1,
        arms: [arm(1.6, 1.0 + 0.4 * cos, 0.3); 2],
        legs: [sin, -sin].map(|kick| leg(0.5 + 0.35 * kick, 0.2, 0.9 + 0.4 * kick)),
        ..KeyPose::STRAIGHT
    }
}

fn breaststroke(phase: f32) -> KeyPose {
    let (sin, cos) = phase.sin_cos();
    let flutter = (2.0 * phase).sin();
    KeyPose {
        pitch: 1.38 - 0.08 * sin,
        shift: Vec3::Y * BOB * sin,
        head: 0.95,
        arms: [arm(0.25 + 0.25 * sin, 1.65 + 0.85 * cos, 0.3); 2],
        legs: [flutter, -flutter].map(|kick| leg(-0.3 + 0.3 * kick, 0.15, 0.55 - 0.35 * kick)),
        ..KeyPose::STRAIGHT
    }
}
