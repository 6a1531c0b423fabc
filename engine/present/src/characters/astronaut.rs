//! The astronaut's procedural animation: rigid parts that run, breathe, tuck in the air, and strike
//! the moves' key poses.

use super::whole_body::{self, rotate_about};
use crate::interpolation::Pose;
use crate::mesh_library::{AstronautMeshes, LimbMeshes};
use crate::poses::{Arm, PoseOffsets, eased};
use apsis_scene::{Instance, Mesh};
use apsis_sim::Feel;
use glam::{Affine3A, FloatExt, Quat, Vec3, vec3};
use std::f32::consts::{FRAC_PI_2, TAU};
use std::ops::Range;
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
/// The shares by which an arm can be shorter and longer than that, to reach a handhold.
const REACH_STRETCH: Range<f32> = -0.25..0.75;

pub(super) const SUIT_GLOSS: f32 = 0.8;

// The speeds at which each animation reaches its full weight, in metres a second.
const FULL_STRIDE_SPEED: f32 = 4.0;
const FULL_FALL_SPEED: f32 = 10.0;

/// In radians of phase a second.
const BREATH_RATE: f64 = 2.2;
// In metres.
const BREATH_HEIGHT: f32 = 0.008;
const RECOIL_DISTANCE: f32 = 0.1;

// The run cycle, in radians.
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
    /// Against its model's.
    pub size: f32,
}

/// The sign of X on the left side of the body and on the right.
pub(super) const SIDES: [f32; 2] = [-1.0, 1.0];
pub(super) const LEFT: usize = 0;
pub(super) const RIGHT: usize = 1;

/// The blend weights and root transforms that every part is posed from, in the upright figure's axes.
struct Animation<'a> {
    /// The phase of the run cycle, in radians.
    stride: f32,
    // Each of these runs from 0 to 1.
    running: f32,
    airborne: f32,
    falling: f32,
    aiming: f32,
    /// The share of the run cycle that no key pose covers.
    uncovered: f32,
    /// From -1 to 1.
    breath: f32,
    offsets: &'a PoseOffsets,
    upright_from_legs: Affine3A,
    upright_from_torso: Affine3A,
    /// The same without any flip, which the hands turn with and do not reach back out of.
    unflipped_from_torso: Affine3A,
}

pub(super) fn instances(
    meshes: &AstronautMeshes,
    pose: &Pose,
    feel: &Feel,
    offsets: &PoseOffsets,
    seconds: f64,
    gun: Option<HeldGun<'_>>,
) -> Vec<Instance> {
    let animation = Animation::new(pose, feel, offsets, seconds);
    let mut parts = vec![
        Instance::new(&meshes.torso, animation.torso()),
        Instance::new(&meshes.head, animation.head()),
    ];
    animation.add_leg(&mut parts, &meshes.left, LEFT);
    animation.add_leg(&mut parts, &meshes.right, RIGHT);
    let trunk_and_legs = parts.len();
    animation.add_arm(&mut parts, &meshes.left, LEFT, None);
    animation.add_arm(&mut parts, &meshes.right, RIGHT, gun);
    if offsets.thrust > 0.0 {
        parts.push(Instance::new(&meshes.flames, animation.flames()));
    }
    let span = || vertical_span(&parts[..trunk_and_legs]);
    let world_from_posed = whole_body::world_from_posed(pose, feel, offsets, span);
    for part in &mut parts {
        part.world_from_model = world_from_posed * part.world_from_model;
    }
    parts
}

/// The transform of an arm by itself, from a shoulder to a hand. `girth` scales its width.
pub(super) fn lone_arm(index: usize, shoulder: Vec3, hand: Vec3, girth: f32) -> Affine3A {
    let (direction, length) = (hand - shoulder).normalize_and_length();
    let scale = vec3(girth, length / ARM_LENGTH, girth);
    let rotation = Quat::from_rotation_arc(Vec3::NEG_Y, direction);
    Affine3A::from_scale_rotation_translation(scale, rotation, shoulder)
        * Affine3A::from_translation(-mirrored(SHOULDER, index))
}

/// The transforms of a thigh and its shin, on a figure that stands on the origin.
pub(super) fn leg_joints(index: usize, hip: Quat, knee_bend: f32) -> [Affine3A; 2] {
    let thigh = rotate_about(mirrored(HIP, index), hip);
    let knee = rotate_about(mirrored(KNEE, index), Quat::from_rotation_x(-knee_bend));
    [thigh, thigh * knee]
}

fn vertical_span(parts: &[Instance]) -> Range<f32> {
    let mut span = f32::MAX..f32::MIN;
    for part in parts {
        for vertex in &part.mesh.vertices {
            let height = part.world_from_model.transform_point3(vertex.position).y;
            span = span.start.min(height)..span.end.max(height);
        }
    }
    span
}

/// A joint of the right side, on the side with this index.
fn mirrored(joint: Vec3, index: usize) -> Vec3 {
    joint.with_x(joint.x * SIDES[index])
}

impl<'a> Animation<'a> {
    fn new(pose: &Pose, feel: &Feel, offsets: &'a PoseOffsets, seconds: f64) -> Self {
        let airborne = pose.gait.airborne;
        let running = (pose.gait.pace / FULL_STRIDE_SPEED).min(1.0);
        let breath = (seconds * BREATH_RATE).sin() as f32 * (1.0 - running) * (1.0 - airborne);
        let scale = Affine3A::from_scale(Vec3::splat(feel.body.full_height() / MODEL_HEIGHT));
        let root = whole_body::upright_from_body(pose, feel, offsets) * scale;
        let legs_from_torso = rotate_about(
            WAIST,
            Quat::from_rotation_x(-offsets.key.bend) * Quat::from_rotation_y(-offsets.twist),
        ) * Affine3A::from_translation(Vec3::Y * BREATH_HEIGHT * breath);
        let unflipped = PoseOffsets {
            flip: Quat::IDENTITY,
            ..*offsets
        };
        let unflipped_root = whole_body::upright_from_body(pose, feel, &unflipped) * scale;
        Self {
            stride: pose.gait.stride * TAU,
            running,
            airborne,
            falling: (pose.gait.fall_speed / FULL_FALL_SPEED).clamp(0.0, 1.0),
            aiming: eased(pose.gait.aiming),
            uncovered: 1.0 - offsets.coverage,
            breath,
            offsets,
            upright_from_legs: root * Affine3A::from_rotation_y(-offsets.hip_turn),
            upright_from_torso: root * legs_from_torso,
            unflipped_from_torso: unflipped_root * legs_from_torso,
        }
    }

    fn torso(&self) -> Affine3A {
        let twist = self.stride.sin() * self.running * (1.0 - self.airborne) * self.uncovered;
        self.upright_from_torso
            * rotate_about(WAIST, Quat::from_rotation_y(RUN_TORSO_TWIST * twist))
    }

    fn head(&self) -> Affine3A {
        let in_air = AIR_HEAD_PITCH - FALL_HEAD_DROP * self.falling;
        let free = RUN_HEAD_PITCH * self.running + self.airborne * in_air;
        let pitch = free * self.uncovered + self.offsets.key.head;
        let turn = Quat::from_rotation_y(-self.offsets.head_turn);
        self.upright_from_torso * rotate_about(NECK, turn * Quat::from_rotation_x(pitch))
    }

    fn flames(&self) -> Affine3A {
        let length = MIN_FLAME_LENGTH + FLAME_LENGTH_PER_THRUST * self.offsets.thrust;
        self.upright_from_torso
            * Affine3A::from_translation(NOZZLES)
            * Affine3A::from_scale(vec3(1.0, length, 1.0))
            * Affine3A::from_translation(-NOZZLES)
    }

    /// From -1 to 1: how far forward the run has swung the leg on one side.
    fn leg_swing(&self, side: f32) -> f32 {
        self.stride.sin() * side * self.running * (1.0 - 2.0 * self.offsets.backpedal)
    }

    fn add_leg(&self, parts: &mut Vec<Instance>, meshes: &LimbMeshes, index: usize) {
        let side = SIDES[index];
        let lift = (self.stride.cos() * side).max(0.0) * self.running;
        let tuck = (1.0 - FALL_UNTUCK * self.falling) * (AIR_HIP_TUCK + AIR_HIP_ASYMMETRY * side);
        let running_hip = RUN_HIP_SWING * self.leg_swing(side) + RUN_HIP_LIFT * lift;
        let running_knee = RUN_KNEE_BEND * self.running + RUN_KNEE_LIFT * lift;
        let free_hip = running_hip.lerp(tuck, self.airborne);
        let free_knee = running_knee.lerp(AIR_KNEE_BEND + KNEE_BEND_PER_TUCK * tuck, self.airborne);

        let key = self.offsets.key.legs[index];
        let hip = Quat::from_rotation_x(free_hip * self.uncovered + key.hip)
            * Quat::from_rotation_z(side * key.spread);
        let [thigh, shin] = leg_joints(index, hip, free_knee * self.uncovered + key.knee);
        parts.push(Instance::new(&meshes.thigh, self.upright_from_legs * thigh));
        parts.push(Instance::new(&meshes.shin, self.upright_from_legs * shin));
    }

    /// Adds the arm on one side, and the gun in that hand.
    fn add_arm(
        &self,
        parts: &mut Vec<Instance>,
        meshes: &LimbMeshes,
        index: usize,
        gun: Option<HeldGun<'_>>,
    ) {
        let side = SIDES[index];
        let key = &self.offsets.key;
        let mut arm = key.arms[index];
        let mut free_spread = 0.0;
        if let Some(gun) = gun {
            let raise = AIM_ARM_RAISE
                + gun.pitch
                + RECOIL_PITCH * gun.recoil
                + RUN_GUN_PITCH * self.running;
            arm.swing += raise * self.uncovered;
            // Whatever the pose, the gun comes up to fire.
            let aimed = Arm {
                swing: raise + key.pitch + key.bend,
                ..Arm::default()
            };
            arm = arm.lerp(aimed, self.aiming);
            arm.spread += self.offsets.gun_spread - self.offsets.twist * self.aiming;
        } else {
            // An empty arm swings against the leg on its side, and spreads in the air.
            let on_ground = REST_ARM_SPREAD + BREATH_ARM_SPREAD * self.breath;
            let in_air = AIR_ARM_SPREAD + FALL_ARM_SPREAD * self.falling;
            let swing =
                (-RUN_ARM_SWING * self.leg_swing(side)).lerp(-AIR_ARM_SWING * side, self.airborne);
            free_spread =
                (on_ground.lerp(in_air, self.airborne) + self.offsets.arm_spread) * self.uncovered;
            arm.swing += swing * self.uncovered;
        }
        let hold = self.offsets.handholds[index];
        if hold.weight > 0.0 {
            arm = arm.lerp(self.reaching_for(hold.position, index), hold.weight);
            free_spread *= 1.0 - hold.weight;
        }

        let shoulder = mirrored(SHOULDER, index);
        let rotation = Quat::from_rotation_z(side * free_spread)
            * Quat::from_rotation_x(arm.swing)
            * Quat::from_rotation_z(side * arm.spread);
        let upright_from_shoulder =
            self.upright_from_torso * Affine3A::from_rotation_translation(rotation, shoulder);
        let length = 1.0 + arm.stretch;
        let stretched =
            Affine3A::from_scale(vec3(1.0, length, 1.0)) * Affine3A::from_translation(-shoulder);
        parts.push(Instance::new(
            &meshes.arm,
            upright_from_shoulder * stretched,
        ));

        if let Some(gun) = gun
            && self.offsets.holstered < 1.0
        {
            let shoulder_from_gun = Affine3A::from_scale_rotation_translation(
                Vec3::splat(gun.size * (1.0 - self.offsets.holstered)),
                Quat::from_rotation_z(-self.offsets.gun_spread)
                    * Quat::from_rotation_x(-AIM_ARM_RAISE),
                Vec3::NEG_Y * (ARM_LENGTH * length - RECOIL_DISTANCE * gun.recoil),
            );
            parts.push(Instance::new(
                gun.mesh,
                upright_from_shoulder * shoulder_from_gun,
            ));
        }
    }

    /// The arm whose hand is at a point in the upright figure's axes, or as near as it can get.
    fn reaching_for(&self, point: Vec3, index: usize) -> Arm {
        let in_torso = self.unflipped_from_torso.inverse().transform_point3(point);
        let (direction, length) = (in_torso - mirrored(SHOULDER, index)).normalize_and_length();
        Arm {
            // It is measured from straight ahead, so that the angle wraps behind the back.
            swing: FRAC_PI_2 + direction.y.atan2(-direction.z),
            spread: (direction.x * SIDES[index]).clamp(-1.0, 1.0).asin(),
            stretch: (length / ARM_LENGTH - 1.0).clamp(REACH_STRETCH.start, REACH_STRETCH.end),
        }
    }
}
