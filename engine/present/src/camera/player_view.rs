//! What the first-person and the chase camera both need to know about the player.

use super::shake;
use crate::interpolation::{InterpolatedState, Pose};
use crate::poses::{self, eased};
use glam::{FloatExt, Quat, Vec3};

/// Degrees that a move rolls the first-person view, for each degree of the feel's field-of-view kick.
const ROLL_PER_FOV_KICK: f32 = 0.5;

/// Look input that the simulation has not had yet, so that the mouse shows before its tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LookOffset {
    /// Radians to the right of the interpolated heading.
    pub yaw: f32,
    /// Radians above level.
    pub pitch: f32,
}

impl LookOffset {
    /// The level direction in which a player in this pose is looking.
    pub(super) fn heading(self, pose: &Pose) -> Vec3 {
        Quat::from_axis_angle(pose.axis, -self.yaw) * pose.heading
    }
}

pub(super) struct PlayerView {
    pub pose: Pose,
    pub heading: Vec3,
    /// Radians above level.
    pub pitch: f32,
    /// In metres, standing.
    pub body_height: f32,
    /// The same, easing to and from the height of a crouch.
    pub stance_height: f32,
    /// Metres that a move lowers the first-person eye.
    pub eye_drop: f32,
    /// Radians that a move rolls the first-person view to the right.
    pub roll: f32,
    /// Degrees that a move adds to the field of view.
    pub fov_kick: f32,
    /// Metres that a landing lowers the camera.
    pub dip: f32,
    pub shake: Quat,
}

impl PlayerView {
    pub fn new(interpolated: &InterpolatedState<'_>, look: LookOffset, shake_scale: f32) -> Self {
        let pose = interpolated.player_pose();
        let feel = interpolated.feel();
        let offsets = poses::offsets(&pose, feel);
        let heading = look.heading(&pose);
        let body_height = feel.body.full_height();
        let crouched_height = feel.crouch.capsule(feel.body).full_height();
        let facing = pose.gait.facing;
        let roll = offsets.camera_roll * facing.dot(heading)
            + offsets.camera_roll_ahead * facing.dot(heading.cross(pose.axis));
        Self {
            pose,
            heading,
            pitch: look.pitch,
            body_height,
            stance_height: body_height.lerp(crouched_height, eased(pose.gait.crouched)),
            eye_drop: body_height * offsets.eye_drop,
            roll: (roll * ROLL_PER_FOV_KICK * feel.juice.fov_kick * shake_scale).to_radians(),
            fov_kick: feel.juice.fov_kick * offsets.fov_kick,
            dip: feel.juice.landing_dip * offsets.camera_dip,
            shake: Quat::from_scaled_axis(shake::angles(interpolated) * shake_scale),
        }
    }
}
