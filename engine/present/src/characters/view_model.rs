//! The view model: the player's gun as it is seen in first person.

use crate::builder::SceneBuilder;
use crate::interpolation::Pose;
use apsis_scene::Mesh;
use apsis_sim::Team;
use glam::{Quat, Vec3, vec3};
use std::f32::consts::TAU;
use std::sync::Arc;

/// It is small and close to the eye, so that it does not poke through walls.
const SCALE: f32 = 0.23;
// In metres, in the camera's axes.
const REST_POSITION: Vec3 = vec3(0.15, -0.15, -0.26);
const WALK_SWAY: f32 = 0.006;
const WALK_BOB: f32 = 0.005;
const RECOIL_DISTANCE: f32 = 0.03;
// In radians.
const REST_PITCH: f32 = 0.04;
const REST_YAW: f32 = 0.08;
const RECOIL_PITCH: f32 = 0.12;
/// The speed at which the sway reaches its full weight, in metres a second.
const FULL_SWAY_SPEED: f32 = 6.0;

pub(super) fn draw(
    builder: &mut SceneBuilder<'_>,
    mesh: &Arc<Mesh>,
    pose: &Pose,
    recoil: f32,
    team: Team,
) {
    let camera = builder.scene.camera;
    let (sway, bob) = (pose.gait.stride * TAU).sin_cos();
    let walking = (pose.gait.pace / FULL_SWAY_SPEED).min(1.0) * (1.0 - pose.gait.airborne);
    let motion = vec3(
        WALK_SWAY * sway * walking,
        WALK_BOB * bob.abs() * walking,
        RECOIL_DISTANCE * recoil,
    );
    let position = camera.eye + camera.rotation * (REST_POSITION + motion);
    let rotation = camera.rotation
        * Quat::from_rotation_x(REST_PITCH + RECOIL_PITCH * recoil)
        * Quat::from_rotation_y(REST_YAW);
    let team_color = builder.team_color(team);
    let gun = builder.add_mesh(mesh, Vec3::splat(SCALE), rotation, position, Vec3::ONE);
    gun.accent = team_color;
    gun.gloss = 0.8;
    gun.glow = 0.15;
}
