//! The pose of a dive into paint: the body flattens and takes its team's colour, and the eye sinks.

use crate::interpolation::Pose;
use apsis_scene::{Camera, Instance};
use glam::{Affine3A, Vec3, vec3};

/// The height of the first-person eye, as a share of the body's.
pub(crate) const EYE_HEIGHT: f32 = 0.45;
/// Across, up and along the direction of travel.
const BODY_SCALE: Vec3 = vec3(1.1, 0.24, 1.9);
const OVERLAY_BRIGHTNESS: f32 = 1.2;
const OVERLAY_OPACITY: f32 = 0.55;

/// Flattens and tints the parts of a body that is already posed.
pub(crate) fn apply(parts: &mut [Instance], pose: &Pose, team_color: Vec3) {
    let rotation = Camera::orientation(pose.gait.facing, pose.axis, 0.0);
    let world_from_body = Affine3A::from_rotation_translation(rotation, pose.feet);
    let flatten = world_from_body * Affine3A::from_scale(BODY_SCALE) * world_from_body.inverse();
    for part in parts {
        part.world_from_model = flatten * part.world_from_model;
        part.overlay = (team_color * OVERLAY_BRIGHTNESS).extend(OVERLAY_OPACITY);
    }
}
