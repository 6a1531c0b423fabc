//! The astronaut's procedural animation: rigid parts that run, breathe, and tuck in the air.

use crate::interpolation::Pose;
use crate::mesh_library::{AstronautMeshes, LimbMeshes};
use crate::poses::{self, PoseOffsets};
use apsis_scene::{Camera, Instance, Mesh};
use apsis_sim::Feel;
use glam::{Affine3A, FloatExt, Quat, Vec3, vec3};
use std::f32::consts::TAU;
use std::sync::Arc;

// The model's size and the joints of its right side, in metres. It faces -Z.
const MODEL_HEIGHT: f32 = 1.7;
const NECK: Vec3 = vec3(0.0, 1.08, 0.0);
const SHOULDER: Vec3 = vec3(0.31, 0.98, 0.0);
const WAIST: Vec3 = vec3(0.0, 0.56, 0.0);
const HIP: Vec3 = vec3(0.14, 0.56, 0.0);
const KNEE: Vec3 = vec3(0.14, 0.31, 0.0);
const NOZZLES: Vec3 = vec3(0.0, 0.56, 0.0);
/// From the shoulder to the middle of the hand.
const ARM_LENGTH: f32 = 0.42;

// The speeds at which each animation reaches its full weight, in metres a second.
const FULL_LEAN_SPEED: f32 = 6.0;
const FULL_STRIDE_SPEED: f32 = 4.0;
const FULL_FALL_SPEED: f32 = 10.0;
/// The weight of the lean and the bounce goes on rising with speed, up to this.
const MAX_LEAN_WEIGHT: f32 = 1.2;

/// In radians of phase a second.
const BREATH_RATE: f64 = 2.2;
// In metres.
const BREATH_HEIGHT: f32 = 0.008;
const RUN_BOUNCE_HEIGHT: f32 = 0.05;
const RECOIL_DISTANCE: f32 = 0.1;

// The run cycle, in radians.
const RUN_LEAN: f32 = 0.2;
const RUN_TORSO_TWIST: f32 = 0.14;
const RUN_HEAD_PITCH: f32 = 0.12;
const RUN_HIP_SWING: f32 = 0.85;
const RUN_HIP_LIFT: f32 = 0.2;
const RUN_KNEE_BEND: f32 = 0.15;
const RUN_KNEE_LIFT: f32 = 1.2;
const RUN_ARM_SWING: f32 = 0.95;
const REST_ARM_SPREAD: f32 = 0.12;
const BREATH_ARM_SPREAD: f32 = 0.02;

// The pose in the air, and how a fall changes it, in radians.
const AIR_HEAD_PITCH: f32 = 0.2;
const FALL_HEAD_DROP: f32 = 0.5;
const AIR_HIP_TUCK: f32 = 0.85;
/// The right knee comes up this much higher, and the left this much lower.
const AIR_HIP_ASYMMETRY: f32 = 0.4;
const AIR_KNEE_BEND: f32 = 0.5;
const AIR_ARM_SWING: f32 = 0.35;
const AIR_ARM_SPREAD: f32 = 0.55;
const FALL_ARM_SPREAD: f32 = 0.9;
/// The share of the tuck that a fall undoes, as the legs reach for the ground.
const FALL_UNTUCK: f32 = 0.6;
/// The knee's extra bend for each radian of the hip's tuck.
const KNEE_BEND_PER_TUCK: f32 = 0.8;

// Holding a gun, in radians.
const AIM_ARM_RAISE: f32 = 1.3;
const RECOIL_PITCH: f32 = 0.3;
const RUN_GUN_PITCH: f32 = 0.2;

// The length of the jet pack's flames against their model's: the least, and the gain at full thrust.
const MIN_FLAME_LENGTH: f32 = 0.3;
const FLAME_LENGTH_PER_THRUST: f32 = 1.2;

/// A gun in the right hand.
#[derive(Clone, Copy)]
pub(super) struct HeldGun<'a> {
    pub mesh: &'a Arc<Mesh>,
    /// Radians above level.
    pub pitch: f32,
    /// From 0 to 1.
    pub recoil: f32,
}

/// The sign of X on each side of the body.
const LEFT: f32 = -1.0;
const RIGHT: f32 = 1.0;

/// The blend weights and root transforms that every part is posed from.
struct Animation {
    /// The phase of the run cycle, in radians.
    stride: f32,
    // Each of these three runs from 0 to 1.
    running: f32,
    airborne: f32,
    falling: f32,
    /// From -1 to 1.
    breath: f32,
    offsets: PoseOffsets,
    world_from_legs: Affine3A,
    world_from_torso: Affine3A,
}

/// The transform of a whole body, with its lean, bounce, squash and stretch.
pub(super) fn world_from_body(pose: &Pose, feel: &Feel, offsets: &PoseOffsets) -> Affine3A {
    let gait = &pose.gait;
    let running = (gait.pace / FULL_LEAN_SPEED).min(MAX_LEAN_WEIGHT);
    let lean = RUN_LEAN * running * (1.0 - 0.5 * gait.airborne) + offsets.lean;
    let bounce =
        RUN_BOUNCE_HEIGHT * running * (1.0 - gait.airborne) * (gait.stride * TAU).sin().abs();
    // Squash and stretch keep the volume.
    let height = 1.0 + feel.juice.squash * offsets.stretch;
    let width = height.sqrt().recip();
    let rotation = Camera::orientation(gait.facing, pose.axis, -lean);
    Affine3A::from_rotation_translation(rotation, pose.feet + pose.axis * bounce)
        * Affine3A::from_scale(vec3(width, height, width))
}

pub(super) fn instances(
    meshes: &AstronautMeshes,
    pose: &Pose,
    feel: &Feel,
    seconds: f64,
    gun: Option<HeldGun<'_>>,
) -> Vec<Instance> {
    let animation = Animation::new(pose, feel, seconds);
    let mut parts = vec![
        Instance::new(&meshes.torso, animation.torso()),
        Instance::new(&meshes.head, animation.head()),
    ];
    animation.add_limbs(&mut parts, &meshes.left, LEFT, None);
    animation.add_limbs(&mut parts, &meshes.right, RIGHT, gun);
    if animation.offsets.thrust > 0.0 {
        parts.push(Instance::new(&meshes.flames, animation.flames()));
    }
    parts
}

impl Animation {
    fn new(pose: &Pose, feel: &Feel, seconds: f64) -> Self {
        let offsets = poses::offsets(pose, feel);
        let airborne = pose.gait.airborne;
        let running = (pose.gait.pace / FULL_STRIDE_SPEED).min(1.0);
        let breath = (seconds * BREATH_RATE).sin() as f32 * (1.0 - running) * (1.0 - airborne);
        let scale = Affine3A::from_scale(Vec3::splat(feel.body.full_height() / MODEL_HEIGHT));
        let root = world_from_body(pose, feel, &offsets) * scale;
        Self {
            stride: pose.gait.stride * TAU,
            running,
            airborne,
            falling: (-pose.vertical_speed / FULL_FALL_SPEED).clamp(0.0, 1.0),
            breath,
            offsets,
            world_from_legs: root,
            world_from_torso: root * Affine3A::from_translation(Vec3::Y * BREATH_HEIGHT * breath),
        }
    }

    fn torso(&self) -> Affine3A {
        let twist = self.stride.sin() * self.running * (1.0 - self.airborne);
        self.world_from_torso * rotate_about(WAIST, Quat::from_rotation_y(RUN_TORSO_TWIST * twist))
    }

    fn head(&self) -> Affine3A {
        let in_air = AIR_HEAD_PITCH - FALL_HEAD_DROP * self.falling;
        let pitch = RUN_HEAD_PITCH * self.running + self.airborne * in_air;
        self.world_from_torso * rotate_about(NECK, Quat::from_rotation_x(pitch))
    }

    fn flames(&self) -> Affine3A {
        let length = MIN_FLAME_LENGTH + FLAME_LENGTH_PER_THRUST * self.offsets.thrust;
        self.world_from_torso
            * Affine3A::from_translation(NOZZLES)
            * Affine3A::from_scale(vec3(1.0, length, 1.0))
            * Affine3A::from_translation(-NOZZLES)
    }

    /// Adds the leg and the arm on one side, and the gun in that hand.
    fn add_limbs(
        &self,
        parts: &mut Vec<Instance>,
        meshes: &LimbMeshes,
        side: f32,
        gun: Option<HeldGun<'_>>,
    ) {
        let mirror = vec3(side, 1.0, 1.0);
        let (sin, cos) = self.stride.sin_cos();
        let swing = sin * side * self.running;
        let lift = (cos * side).max(0.0) * self.running;

        let mut shoulder = self.free_arm_rotation(side, swing);
        if let Some(gun) = gun {
            let pitch = gun.pitch + RECOIL_PITCH * gun.recoil + RUN_GUN_PITCH * self.running;
            let aim = Quat::from_rotation_x(pitch);
            shoulder = aim * Quat::from_rotation_x(AIM_ARM_RAISE);
            let hand =
                SHOULDER + shoulder * Vec3::NEG_Y * (ARM_LENGTH - RECOIL_DISTANCE * gun.recoil);
            let world_from_gun =
                self.world_from_torso * Affine3A::from_rotation_translation(aim, hand);
            parts.push(Instance::new(gun.mesh, world_from_gun));
        }

        let tuck = (1.0 - FALL_UNTUCK * self.falling) * (AIR_HIP_TUCK + AIR_HIP_ASYMMETRY * side);
        let running_hip = RUN_HIP_SWING * swing + RUN_HIP_LIFT * lift;
        let running_knee = RUN_KNEE_BEND * self.running + RUN_KNEE_LIFT * lift;
        let hip = running_hip.lerp(tuck, self.airborne);
        let knee = -running_knee.lerp(AIR_KNEE_BEND + KNEE_BEND_PER_TUCK * tuck, self.airborne);
        let thigh = self.world_from_legs * rotate_about(HIP * mirror, Quat::from_rotation_x(hip));
        let shin = thigh * rotate_about(KNEE * mirror, Quat::from_rotation_x(knee));
        let arm = self.world_from_torso * rotate_about(SHOULDER * mirror, shoulder);
        parts.push(Instance::new(&meshes.thigh, thigh));
        parts.push(Instance::new(&meshes.shin, shin));
        parts.push(Instance::new(&meshes.arm, arm));
    }

    /// An empty arm swings against the leg on its side, and spreads in the air.
    fn free_arm_rotation(&self, side: f32, leg_swing: f32) -> Quat {
        let on_ground = REST_ARM_SPREAD + BREATH_ARM_SPREAD * self.breath;
        let in_air = AIR_ARM_SPREAD + FALL_ARM_SPREAD * self.falling;
        let spread = on_ground.lerp(in_air, self.airborne) + self.offsets.arm_spread;
        let swing = (-RUN_ARM_SWING * leg_swing).lerp(-AIR_ARM_SWING * side, self.airborne);
        Quat::from_rotation_z(side * spread) * Quat::from_rotation_x(swing)
    }
}

fn rotate_about(joint: Vec3, rotation: Quat) -> Affine3A {
    Affine3A::from_rotation_translation(rotation, joint - rotation * joint)
}
