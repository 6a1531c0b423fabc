//! The pose of a swim in paint, on the ground or up a wall: the body flattens against it and takes
//! its team's colour, and the eye sinks.

use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use crate::interpolation::Pose;
use apsis_scene::Instance;
use apsis_sim::{Feel, MoveKind};
use glam::{Affine3A, Vec3, vec3};
use std::f32::consts::TAU;

// Across, up and along the way that the figure faces.
const GROUND_SCALE: Vec3 = vec3(1.1, 0.24, 1.9);
const WALL_SCALE: Vec3 = vec3(1.1, 1.0, 0.3);
const OVERLAY_BRIGHTNESS: f32 = 1.2;
const OVERLAY_OPACITY: f32 = 0.55;
// As shares of the body's height.
const MIN_BUNCHED_HEIGHT: f32 = 0.5;
const GROUND_EYE_DROP: f32 = 0.45;
const WALL_EYE_DROP: f32 = 0.3;

const STREAMLINED: KeyPose = KeyPose {
    arms: [arm(0.0, 0.25, 0.2); 2],
    legs: [leg(0.0, -0.05, 0.0); 2],
    ..KeyPose::STRAIGHT
};
// In radians: how far it turns to head along a wall, and how far its legs lash from side to side.
const HEADING_ROLL: f32 = 1.2;
const TAIL_SWING: f32 = 0.35;

/// A dive goes on while the body is on a wall, whose pose then takes its place.
fn ground_weight(pose: &Pose) -> f32 {
    pose.weight(MoveKind::Dive) * (1.0 - pose.holding_wall())
}

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    let on_ground = ground_weight(pose);
    let on_wall = pose.weight(MoveKind::WallSwim);
    let mut swimming = STREAMLINED;
    swimming.roll = HEADING_ROLL * pose.gait.wall_travel.x;
    let lash = TAIL_SWING * (pose.gait.stride * TAU * 2.0).sin();
    swimming.legs[0].spread -= lash;
    swimming.legs[1].spread += lash;
    offsets.layer(&swimming, on_wall);
    offsets.holstered = (offsets.holstered + on_ground + on_wall).min(1.0);
    offsets.eye_drop += GROUND_EYE_DROP * on_ground + WALL_EYE_DROP * on_wall;
}

/// Flattens and tints the parts of a body that is already posed.
pub(crate) fn flatten(parts: &mut [Instance], pose: &Pose, feel: &Feel, team_color: Vec3) {
    let on_ground = ground_weight(pose);
    let on_wall = pose.weight(MoveKind::WallSwim);
    if on_ground + on_wall == 0.0 {
        return;
    }
    // It bunches up under the top of the wall.
    let room = (pose.gait.ledge_height / feel.body.full_height()).max(MIN_BUNCHED_HEIGHT);
    let wall_scale = WALL_SCALE * vec3(1.0, room, 1.0);
    let scale = Vec3::ONE.lerp(GROUND_SCALE, on_ground) * Vec3::ONE.lerp(wall_scale, on_wall);
    let to_wall = Vec3::NEG_Z * feel.body.radius * on_wall;
    let world_from_upright = pose.world_from_upright();
    let flatten = world_from_upright
        * Affine3A::from_translation(to_wall)
        * Affine3A::from_scale(scale)
        * world_from_upright.inverse();
    let overlay = (team_color * OVERLAY_BRIGHTNESS).extend(OVERLAY_OPACITY);
    for part in parts {
        part.world_from_model = flatten * part.world_from_model;
        part.overlay = part.overlay.lerp(overlay, (on_ground + on_wall).min(1.0));
    }
}
