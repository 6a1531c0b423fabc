//! The view model: the player's gun, and its hands on a wall, as they are seen in first person.

use super::astronaut::{self, SIDES};
use crate::builder::SceneBuilder;
use crate::interpolation::Pose;
use crate::poses::{self, PoseOffsets, eased};
use apsis_scene::{Instance, Mesh};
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
const HOLSTER_DROP: f32 = 0.2;
// In radians.
const REST_PITCH: f32 = 0.04;
const REST_YAW: f32 = 0.08;
const RECOIL_PITCH: f32 = 0.12;
/// The speed at which the sway reaches its full weight, in metres a second.
const FULL_SWAY_SPEED: f32 = 6.0;

/// The hands are nearer together than the figure's by this factor, to be in view.
const HAND_SPREAD: f32 = 0.5;
// In heights of the body: the arms' scale, and the way from the right hand back to its shoulder.
const ARM_GIRTH: f32 = 0.3;
const TO_SHOULDER: Vec3 = vec3(0.04, -0.1, 0.12);
/// A hand that lets go sinks this far, out of view.
const LET_GO_DROP: Vec3 = vec3(0.0, -0.3, 0.1);

pub(super) fn draw(
    builder: &mut SceneBuilder<'_>,
    gun: Option<&Arc<Mesh>>,
    pose: &Pose,
    recoil: f32,
    team: Team,
) {
    let offsets = poses::offsets(pose, builder.interpolated.feel());
    // It comes out again to be fired.
    let holstered = offsets.holstered * (1.0 - eased(pose.gait.aiming));
    if let Some(mesh) = gun
        && holstered < 1.0
    {
        draw_gun(builder, mesh, pose, recoil, holstered, team);
    }
    draw_hands(builder, pose, &offsets, team);
}

fn draw_hands(builder: &mut SceneBuilder<'_>, pose: &Pose, offsets: &PoseOffsets, team: Team) {
    let height = builder.interpolated.feel().body.full_height();
    let meshes = &builder.meshes.astronaut;
    for (index, limbs) in [&meshes.left, &meshes.right].into_iter().enumerate() {
        let hold = offsets.handholds[index];
        if hold.weight == 0.0 {
            continue;
        }
        let hand = hold.position * vec3(HAND_SPREAD, 1.0, 1.0)
            + LET_GO_DROP * height * (1.0 - hold.weight);
        let shoulder = hand + TO_SHOULDER * vec3(SIDES[index], 1.0, 1.0) * height;
        let arm = astronaut::lone_arm(index, shoulder, hand, ARM_GIRTH * height);
        let accent = builder.team_color(team);
        builder.scene.instances.push(Instance {
            accent,
            gloss: 0.8,
            glow: 0.15,
            ..Instance::new(&limbs.arm, pose.world_from_upright() * arm)
        });
    }
}

fn draw_gun(
    builder: &mut SceneBuilder<'_>,
    mesh: &Arc<Mesh>,
    pose: &Pose,
    recoil: f32,
    holstered: f32,
    team: Team,
) {
    let camera = builder.scene.camera;
    let (sway, bob) = (pose.gait.stride * TAU).sin_cos();
    let walking = (pose.gait.pace / FULL_SWAY_SPEED).min(1.0) * (1.0 - pose.gait.airborne);
    let motion = vec3(
        WALK_SWAY * sway * walking,
        WALK_BOB * bob.abs() * walking - HOLSTER_DROP * holstered,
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
