//! A robot's procedural animation: a body, a gun and two sets of legs that walk, aim and wind up.

use super::combat_pose::CombatPose;
use crate::interpolation::Pose;
use crate::mesh_library::RobotMeshes;
use apsis_scene::{Camera, Instance};
use apsis_sim::Character;
use glam::{Affine3A, Quat, Vec3, vec3};
use std::f32::consts::TAU;

// The models are one unit tall and wide, and face -Z. These lengths are in that unit.
const HIP_HEIGHT: f32 = 0.45;
const GUN_PIVOT: Vec3 = vec3(0.0, 0.62, 0.0);
const WALK_BOB: f32 = 0.025;
const STEP_HEIGHT: f32 = 0.12;
const BODY_RECOIL: f32 = 0.04;
const GUN_RECOIL: f32 = 0.14;
const GUN_WINDUP_PULL: f32 = 0.08;

/// The speed at which the walk reaches its full weight, in metres a second.
const FULL_WALK_SPEED: f32 = 2.5;
/// A robot shorter than this many metres takes several steps for each of an astronaut's.
const FULL_STRIDE_HEIGHT: f32 = 2.0;
/// The slope of a leg at the end of its swing.
const STEP_SHEAR: f32 = 0.55;
// In radians.
const WALK_ROLL: f32 = 0.05;
const MIN_GUN_PITCH: f32 = -0.3;
const MAX_GUN_PITCH: f32 = 0.6;

// The share by which the body widens and flattens.
const WINDUP_SQUASH: f32 = 0.14;
const IDLE_SQUASH: f32 = 0.015;
/// In radians of phase a second.
const IDLE_RATE: f64 = 3.0;

pub(super) fn instances(
    meshes: &RobotMeshes,
    character: &Character,
    pose: &Pose,
    combat: CombatPose,
    seconds: f64,
) -> Vec<Instance> {
    let walking = (pose.gait.pace / FULL_WALK_SPEED).min(1.0);
    let step_rate = (FULL_STRIDE_HEIGHT / character.height).ceil();
    let (swing, lift) = (pose.gait.stride * TAU * step_rate).sin_cos();
    let rotation = Camera::orientation(pose.heading, pose.axis, 0.0);
    let root = Affine3A::from_rotation_translation(rotation, pose.feet)
        * Affine3A::from_scale(vec3(character.width, character.height, character.width));

    // The position keeps the robots of a crowd out of step.
    let idle = (seconds * IDLE_RATE + f64::from(pose.feet.x)).sin() as f32;
    let width = 1.0 + WINDUP_SQUASH * combat.windup + IDLE_SQUASH * idle;
    let offset = Vec3::Y * WALK_BOB * walking * swing.abs() + Vec3::Z * BODY_RECOIL * combat.recoil;
    let roll = Quat::from_rotation_z(WALK_ROLL * swing * walking);
    let body = root
        * Affine3A::from_scale_rotation_translation(vec3(width, 2.0 - width, width), roll, offset);

    let aim = Quat::from_rotation_x(combat.aim_pitch.clamp(MIN_GUN_PITCH, MAX_GUN_PITCH));
    let pull_back = Vec3::Z * (GUN_RECOIL * combat.recoil + GUN_WINDUP_PULL * combat.windup);
    let gun =
        body * Affine3A::from_rotation_translation(aim, GUN_PIVOT - aim * GUN_PIVOT + pull_back);

    let parts = [
        (&meshes.body, body),
        (&meshes.gun, gun),
        (&meshes.legs_a, root * leg_shear(swing, lift, walking)),
        (&meshes.legs_b, root * leg_shear(-swing, -lift, walking)),
    ];
    let accent = character.color.linear();
    let mut instances = Vec::with_capacity(parts.len());
    for (mesh, world_from_model) in parts {
        if !mesh.indices.is_empty() {
            instances.push(Instance {
                accent,
                gloss: 0.7,
                glow: 0.12 + 0.9 * combat.windup,
                ..Instance::new(mesh, world_from_model)
            });
        }
    }
    instances
}

/// Shears a set of legs, so that the hips stay where they are while the feet step.
fn leg_shear(swing: f32, lift: f32, walking: f32) -> Affine3A {
    let shear = STEP_SHEAR * swing * walking;
    let raise = STEP_HEIGHT * lift.max(0.0) * walking;
    Affine3A::from_cols(
        Vec3::X.into(),
        vec3(0.0, 1.0 - raise / HIP_HEIGHT, shear).into(),
        Vec3::Z.into(),
        vec3(0.0, raise, -shear * HIP_HEIGHT).into(),
    )
}
