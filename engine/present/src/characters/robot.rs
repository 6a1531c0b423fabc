//! A robot's procedural animation: a body, a gun and two sets of legs that walk, aim, wind up
//! and reel from a hit.

use super::astronaut::SUIT_GLOSS;
use super::combat_pose::CombatPose;
use super::posture::Posture;
use crate::easing::impulse;
use crate::interpolation::Pose;
use crate::mesh_library::RobotMeshes;
use apsis_scene::{Camera, Instance, Mesh};
use apsis_sim::Character;
use glam::{Affine3A, Quat, Vec3, vec3};
use std::f32::consts::TAU;
use std::sync::Arc;

// The models are one unit tall and wide, and face -Z. These lengths are in that unit.
const HIP_HEIGHT: f32 = 0.45;
const GUN_PIVOT: Vec3 = vec3(0.0, 0.62, 0.0);
const WING_ROOT: Vec3 = vec3(0.0, 0.85, 0.0);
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

// How far a hit tips over a robot one metre wide, as a slope. Wider ones tip less.
const JOLT_TILT: f32 = 0.22;
const STAGGER_TILT: f32 = 0.5;
/// The share by which a hit flattens the body.
const JOLT_SQUASH: f32 = 0.13;
/// A robot that walks is shoved back this many metres, at these seconds after the hit.
const STAGGER_SHOVE: f32 = 0.55;
const SHOVE_PEAK_TIME: f32 = 0.16;
// In radians of phase a second: how fast it rocks, and how fast its legs scramble.
const ROCK_RATE: f32 = 12.0;
const SCRAMBLE_RATE: f32 = 26.0;
// In radians: how far its body is spun, and its gun thrown up.
const STAGGER_SPIN: f32 = 0.45;
const STAGGER_GUN_PITCH: f32 = 0.5;

/// The glow at the end of a wind-up. More would bloom, and hide its shape.
const WINDUP_GLOW: f32 = 0.16;

/// Tips and shoves the pose of a robot that has been hit.
pub(super) fn reel(pose: &mut Pose, character: &Character, combat: CombatPose) {
    let width = character.width.max(1.0);
    let push = combat.hit_direction.reject_from_normalized(pose.axis);
    let rock = combat.stagger * (combat.since_hit * ROCK_RATE).sin();
    if character.speed > 0.0 {
        let shove = combat.stagger * impulse(combat.since_hit, SHOVE_PEAK_TIME);
        pose.feet += push * STAGGER_SHOVE * shove;
    }
    let tilt = (JOLT_TILT * combat.jolt + STAGGER_TILT * rock) / width;
    pose.axis = (pose.axis + push * tilt).normalize_or(pose.axis);
}

/// Where its model goes to stand in a place. `scale` is an elite's.
pub(super) fn world_from_model(
    character: &Character,
    scale: f32,
    feet: Vec3,
    heading: Vec3,
    up: Vec3,
) -> Affine3A {
    Affine3A::from_rotation_translation(Camera::orientation(heading, up, 0.0), feet)
        * Affine3A::from_scale(vec3(character.width, character.height, character.width) * scale)
}

/// One of its parts, shaded as an astronaut's suit is.
pub(super) fn part(
    mesh: &Arc<Mesh>,
    character: &Character,
    world_from_model: Affine3A,
) -> Instance {
    Instance {
        accent: character.color.linear(),
        gloss: SUIT_GLOSS,
        ..Instance::new(mesh, world_from_model)
    }
}

/// Without `reacts`, it has a flat glow of its own, which a wind-up makes dazzling.
pub(super) fn instances(
    meshes: &RobotMeshes,
    character: &Character,
    pose: &Pose,
    mut combat: CombatPose,
    posture: Posture,
    seconds: f64,
    reacts: bool,
) -> Vec<Instance> {
    combat.windup = combat.windup.max(posture.warning);
    let pace = if character.flight().is_some() {
        0.0
    } else {
        pose.gait.pace
    };
    let walking = (pace / FULL_WALK_SPEED).max(combat.stagger).min(1.0);
    let step_rate = (FULL_STRIDE_HEIGHT / character.height).ceil();
    let scramble = SCRAMBLE_RATE * combat.since_hit * combat.stagger;
    let (swing, lift) = (pose.gait.stride * TAU * step_rate + scramble).sin_cos();
    let root = world_from_model(character, posture.scale, pose.feet, pose.heading, pose.axis)
        * posture.carriage;

    // The position keeps the robots of a crowd out of step.
    let idle = (seconds * IDLE_RATE + f64::from(pose.feet.x)).sin() as f32;
    let width = 1.0
        + WINDUP_SQUASH * combat.windup
        + IDLE_SQUASH * idle
        + JOLT_SQUASH * combat.jolt / character.width.max(1.0);
    let offset = Vec3::Y * WALK_BOB * walking * swing.abs() + Vec3::Z * BODY_RECOIL * combat.recoil;
    let spin = STAGGER_SPIN * combat.stagger * (combat.since_hit * ROCK_RATE / 2.0).sin();
    let roll = Quat::from_rotation_y(spin) * Quat::from_rotation_z(WALK_ROLL * swing * walking);
    let body = root
        * Affine3A::from_scale_rotation_translation(vec3(width, 2.0 - width, width), roll, offset);

    let pitch = combat.aim_pitch + STAGGER_GUN_PITCH * combat.stagger * combat.jolt;
    let aim = Quat::from_rotation_x(pitch.clamp(MIN_GUN_PITCH, MAX_GUN_PITCH));
    let pull_back = Vec3::Z * (GUN_RECOIL * combat.recoil + GUN_WINDUP_PULL * combat.windup);
    let gun =
        body * Affine3A::from_rotation_translation(aim, GUN_PIVOT - aim * GUN_PIVOT + pull_back);

    let [legs_a, legs_b] = if character.model.has_wings() {
        [-1.0, 1.0].map(|side| body * wing_beat(side * posture.wing_angle))
    } else if let Some(stroke) = posture.paw {
        [root * leg_shear(stroke.sin(), -stroke.cos(), 1.0), root]
    } else {
        [1.0, -1.0].map(|side| root * leg_shear(side * swing, side * lift, walking))
    };
    let parts = [
        (&meshes.body, body),
        (&meshes.gun, gun),
        (&meshes.legs_a, legs_a),
        (&meshes.legs_b, legs_b),
    ];
    let mut instances = Vec::with_capacity(parts.len());
    for (mesh, world_from_model) in parts {
        if !mesh.indices.is_empty() {
            let instance = instances.push_mut(part(mesh, character, world_from_model));
            if reacts {
                instance.glow = WINDUP_GLOW * combat.windup;
            } else {
                instance.gloss = 0.7;
                instance.glow = 0.12 + 0.9 * combat.windup;
            }
        }
    }
    instances
}

/// Turns a wing about the line along the back.
fn wing_beat(angle: f32) -> Affine3A {
    let turn = Quat::from_rotation_z(angle);
    Affine3A::from_rotation_translation(turn, WING_ROOT - turn * WING_ROOT)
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
