//! The channels through which a move animates a character and the camera.

use super::key_pose::KeyPose;
use glam::{FloatExt, Quat, Vec3};

/// Each channel is 0 at rest.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PoseOffsets {
    /// The blend of the moves' key poses, already scaled by `coverage`.
    pub key: KeyPose,
    /// The share of the run cycle that `key` takes the place of.
    pub coverage: f32,
    /// A turn of the whole body about its centre, on top of the key pose.
    pub flip: Quat,
    /// Radians that the body leans forward, and to its right, about its feet.
    pub lean: f32,
    pub bank: f32,
    /// Radians that the finished pose is tipped forward, to lie along a slope.
    pub incline: f32,
    /// Positive stretches the body and negative squashes it. It is scaled by the feel's squash.
    pub stretch: f32,
    /// Radians to the right that the chest, the head on top of that, and the legs are turned.
    pub twist: f32,
    pub head_turn: f32,
    pub hip_turn: f32,
    /// At 1 the legs run backward.
    pub backpedal: f32,
    /// Radians that the gun arm is held out to the side, while its gun stays on the aim.
    pub gun_spread: f32,
    /// Radians that the arms are raised to the sides.
    pub arm_spread: f32,
    /// Left, then right.
    pub handholds: [Handhold; 2],
    /// At 1 the gun is put away.
    pub holstered: f32,
    /// The strength of the jet pack's flames, up to 1.
    pub thrust: f32,
    /// The share of the feel's field-of-view kick, up to 1.
    pub fov_kick: f32,
    /// The share of the feel's camera dip, up to 1.
    pub camera_dip: f32,
    /// The share of the full roll of the first-person view, toward the figure's right.
    pub camera_roll: f32,
    /// The same, toward the way that the figure faces.
    pub camera_roll_ahead: f32,
    /// How far the first-person eye is lowered, as a share of the body's height.
    pub eye_drop: f32,
}

/// A place that a hand reaches for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Handhold {
    /// Metres right, up and back from the feet of the upright figure.
    pub position: Vec3,
    pub weight: f32,
}

impl PoseOffsets {
    /// Lays a key pose over those before it.
    pub(super) fn layer(&mut self, pose: &KeyPose, weight: f32) {
        if weight > 0.0 {
            self.key = self.key.lerp(pose, weight);
            self.coverage = self.coverage.lerp(1.0, weight);
        }
    }

    /// Fades out the key poses so far, to show the run cycle.
    pub(super) fn uncover(&mut self, weight: f32) {
        self.key = self.key.lerp(&KeyPose::STRAIGHT, weight);
        self.coverage *= 1.0 - weight;
    }

    pub(super) fn burn(&mut self, thrust: f32) {
        self.thrust = self.thrust.max(thrust);
    }

    pub(super) fn widen_view(&mut self, share: f32) {
        self.fov_kick = self.fov_kick.max(share);
    }
}
