//! The astronaut: rigid parts that stride, lean, tuck and squash.

use crate::Pose;
use crate::moment::swell;
use apsis_scene::{Camera, Instance, Mesh};
use apsis_sim::Feel;
use glam::{Affine3A, FloatExt, Quat, Vec3, vec3};
use std::f32::consts::TAU;
use std::sync::Arc;

// The model's joints, in metres. It faces -Z.
const HEIGHT: f32 = 1.7;
const NECK: Vec3 = vec3(0.0, 1.08, 0.0);
const SHOULDER: Vec3 = vec3(0.31, 0.98, 0.0);
const HIP: Vec3 = vec3(0.14, 0.56, 0.0);
const KNEE: Vec3 = vec3(0.14, 0.31, 0.0);
const NOZZLES: Vec3 = vec3(0.0, 0.56, 0.0);
/// From the shoulder to the middle of the hand.
const ARM: f32 = 0.42;

/// A gun in the right hand.
#[derive(Clone, Copy)]
pub(crate) struct Grip<'a> {
    pub gun: &'a Arc<Mesh>,
    /// Radians above level.
    pub pitch: f32,
    /// From 0 to 1.
    pub recoil: f32,
}

#[derive(Clone)]
pub struct Figure {
    torso: Arc<Mesh>,
    head: Arc<Mesh>,
    flames: Arc<Mesh>,
    /// Left, then right: the arm, thigh and shin.
    limbs: [[Arc<Mesh>; 3]; 2],
}

impl Figure {
    /// `object` gives the model's object of a name.
    pub fn new(object: impl Fn(&str) -> Mesh) -> Self {
        let part = |name: &str| Arc::new(object(name));
        let limbs = ["left", "right"]
            .map(|side| ["arm", "thigh", "shin"].map(|limb| part(&format!("{limb}_{side}"))));
        Self {
            torso: part("torso"),
            head: part("head"),
            flames: part("flames"),
            limbs,
        }
    }

    /// Where a whole body stands, leaning and squashed. Its feet are at the origin, facing -Z.
    pub(crate) fn stance(pose: &Pose, feel: &Feel) -> Affine3A {
        let gait = &pose.gait;
        let running = (gait.pace / 6.0).min(1.2);
        let lean = 0.2 * running * (1.0 - 0.5 * gait.airborne) + 0.55 * swell(gait.since_dash, 0.1);
        let tall = 1.0 + feel.juice.squash * (0.7 * swell(gait.since_jump, 0.08) - pose.impact());
        let wide = tall.sqrt().recip();
        let bounce = 0.05 * running * (1.0 - gait.airborne) * (gait.stride * TAU).sin().abs();
        Affine3A::from_rotation_translation(
            Camera::orientation(gait.facing, pose.axis, -lean),
            pose.feet + pose.axis * bounce,
        ) * Affine3A::from_scale(vec3(wide, tall, wide))
    }

    pub(crate) fn posed(
        &self,
        pose: &Pose,
        feel: &Feel,
        seconds: f64,
        accent: Vec3,
        grip: Option<Grip<'_>>,
    ) -> Vec<Instance> {
        let gait = &pose.gait;
        let air = gait.airborne;
        let running = (gait.pace / 4.0).min(1.0);
        let falling = (-pose.speed / 10.0).clamp(0.0, 1.0);
        let breath = (seconds * 2.2).sin() as f32 * (1.0 - running) * (1.0 - air);
        let root = Self::stance(pose, feel)
            * Affine3A::from_scale(Vec3::splat(feel.body.full_height() / HEIGHT));
        let upper = root * Affine3A::from_translation(Vec3::Y * 0.008 * breath);
        let twist = (gait.stride * TAU).sin() * running * (1.0 - air);

        let mut parts = vec![
            (
                &self.torso,
                upper * hinge(HIP.with_x(0.0), Quat::from_rotation_y(0.14 * twist)),
            ),
            (
                &self.head,
                upper
                    * hinge(
                        NECK,
                        Quat::from_rotation_x(0.12 * running + air * (0.2 - 0.5 * falling)),
                    ),
            ),
        ];
        for (side, [arm, thigh, shin]) in [-1.0_f32, 1.0].into_iter().zip(&self.limbs) {
            let mirror = vec3(side, 1.0, 1.0);
            let (swing, lift) = (gait.stride * TAU).sin_cos();
            let swing = swing * side * running;
            let lift = (lift * side).max(0.0) * running;
            // In the air one knee comes up higher, and both reach for the ground on the way down.
            let tuck = (1.0 - 0.6 * falling) * (0.85 + 0.4 * side);
            let hip = root
                * hinge(
                    HIP * mirror,
                    Quat::from_rotation_x((0.85 * swing + 0.2 * lift).lerp(tuck, air)),
                );
            let knee = -(0.15 * running + 1.2 * lift).lerp(0.5 + 0.8 * tuck, air);
            let spread =
                (0.12 + 0.02 * breath).lerp(0.55 + 0.9 * falling, air) + 0.6 * pose.impact();
            let shoulder = Quat::from_rotation_z(side * spread)
                * Quat::from_rotation_x((-0.95 * swing).lerp(-0.35 * side, air));
            let grip = grip.filter(|_| side > 0.0);
            let raised = |grip: Grip<'_>| {
                Quat::from_rotation_x(grip.pitch + 0.3 * grip.recoil + 0.2 * running.min(1.0))
            };
            let shoulder = grip.map_or(shoulder, |grip| raised(grip) * Quat::from_rotation_x(1.3));
            parts.extend(grip.map(|grip| {
                let hand = SHOULDER + shoulder * Vec3::NEG_Y * (ARM - 0.1 * grip.recoil);
                (
                    grip.gun,
                    upper * Affine3A::from_rotation_translation(raised(grip), hand),
                )
            }));
            parts.extend([
                (thigh, hip),
                (
                    shin,
                    hip * hinge(KNEE * mirror, Quat::from_rotation_x(knee)),
                ),
                (arm, upper * hinge(SHOULDER * mirror, shoulder)),
            ]);
        }
        // The pack burns for as long as the pulses last.
        let burn = (feel.jump.pulse_count as f32 / 60.0).clamp(0.12, 0.6);
        let thrust = (1.0 - gait.since_jump / burn).max(1.0 - gait.since_dash / 0.3);
        if thrust > 0.0 {
            let length = Affine3A::from_scale(vec3(1.0, 0.3 + 1.2 * thrust, 1.0));
            parts.push((
                &self.flames,
                upper
                    * Affine3A::from_translation(NOZZLES)
                    * length
                    * Affine3A::from_translation(-NOZZLES),
            ));
        }
        parts
            .into_iter()
            .map(|(mesh, world_from_model)| Instance {
                gloss: 0.8,
                accent,
                ..Instance::new(mesh, world_from_model)
            })
            .collect()
    }
}

fn hinge(joint: Vec3, rotation: Quat) -> Affine3A {
    Affine3A::from_rotation_translation(rotation, joint - rotation * joint)
}
