//! What the poses on a wall share: keeping close to it, putting the gun away, and placing the hands.

use super::key_pose::KeyPose;
use super::pose_offsets::PoseOffsets;
use crate::interpolation::Pose;
use apsis_sim::Feel;
use glam::vec3;

// As shares of the body's height.
/// How far from a wall the figure is drawn, however wide its capsule.
const WALL_DISTANCE: f32 = 0.235;
/// It brings the hands into the first-person view.
const EYE_DROP: f32 = 0.08;
/// How far to each side a hand holds a ledge, and how far over it the hand's middle is.
const LEDGE_HAND_SPREAD: f32 = 0.27;
const HAND_THICKNESS: f32 = 0.015;

/// Layers a key pose in which the figure faces a wall.
pub(super) fn layer(offsets: &mut PoseOffsets, feel: &Feel, mut key: KeyPose, weight: f32) {
    key.shift.z += WALL_DISTANCE - feel.body.radius / feel.body.full_height();
    offsets.layer(&key, weight);
    // As one hold gives way to another, their weights add up to 1.
    offsets.holstered = (offsets.holstered + weight).min(1.0);
    offsets.eye_drop += EYE_DROP * weight;
}

/// Puts the left hand (0) or the right (1) on the wall, at a place to the right of the feet and up
/// from them, in heights of the body. It goes no higher than the top of the wall.
pub(super) fn reach(
    offsets: &mut PoseOffsets,
    pose: &Pose,
    feel: &Feel,
    hand: usize,
    [right, up]: [f32; 2],
    weight: f32,
) {
    if weight <= 0.0 {
        return;
    }
    let height = feel.body.full_height();
    let top = pose.gait.ledge_height + HAND_THICKNESS * height;
    let position = vec3(right * height, (up * height).min(top), -feel.body.radius);
    let hold = &mut offsets.handholds[hand];
    let total = hold.weight + weight;
    hold.position = hold.position.lerp(position, weight / total);
    hold.weight = total.min(1.0);
}

pub(super) fn hold_ledge(offsets: &mut PoseOffsets, pose: &Pose, feel: &Feel, weight: f32) {
    for (hand, right) in [-LEDGE_HAND_SPREAD, LEDGE_HAND_SPREAD]
        .into_iter()
        .enumerate()
    {
        reach(offsets, pose, feel, hand, [right, f32::INFINITY], weight);
    }
}
