//! The pose of a swim in paint, on the ground or up a wall: the body flattens against it, takes
//! its team's colour and goes under, and the eye sinks.

use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use crate::interpolation::Pose;
use apsis_scene::{Instance, Look};
use apsis_sim::{Feel, MoveKind};
use glam::{Affine3A, Vec3, vec3};
use std::f32::consts::TAU;

// Across, up and along the way that the figure faces.
const GROUND_SCALE: Vec3 = vec3(1.1, 0.24, 1.9);
const WALL_SCALE: Vec3 = vec3(1.1, 1.0, 0.3);
const OVERLAY_BRIGHTNESS: f32 = 1.2;
const OVERLAY_OPACITY: f32 = 0.55;
/// With less than this share of it left over the paint, it is not drawn.
const MIN_SURFACED: f32 = 0.1;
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

/// From 0 to 1 as a diver goes under wet paint. One that leaps out of it is seen again.
pub(crate) fn submerged(pose: &Pose, look: &Look) -> f32 {
    if !look.wet_paint.on || !look.paint.on {
        return 0.0;
    }
    let on_ground = ground_weight(pose) * (1.0 - pose.gait.airborne);
    (on_ground + pose.weight(MoveKind::WallSwim)).min(1.0)
}

/// Shrinks the parts of a flattened body into the paint, until none is left.
pub(crate) fn sink(parts: &mut Vec<Instance>, pose: &Pose, look: &Look) {
    let left = 1.0 - submerged(pose, look);
    if left < MIN_SURFACED {
        parts.clear();
    } else if left < 1.0 {
        let shrink = Affine3A::from_translation(pose.feet * (1.0 - left))
            * Affine3A::from_scale(Vec3::splat(left));
        for part in parts {
            part.world_from_model = shrink * part.world_from_model;
        }
    }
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
