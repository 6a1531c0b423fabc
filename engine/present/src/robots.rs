//! Enemies: a body, a gun and two sets of legs, which walk, aim, wind up and flinch.

use crate::Pose;
use apsis_scene::{Camera, Instance, Mesh};
use apsis_sim::Character;
use glam::{Affine3A, Quat, Vec3, vec3};
use std::f32::consts::TAU;
use std::sync::Arc;

// The models are one metre tall and wide, and face -Z.
const HIP: f32 = 0.45;
const GUN: Vec3 = vec3(0.0, 0.62, 0.0);

#[derive(Clone)]
pub(crate) struct Robot {
    body: Arc<Mesh>,
    gun: Arc<Mesh>,
    legs: [Arc<Mesh>; 2],
}

/// What a fighter has just done or had done to it. Each runs from 0 to 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mood {
    pub recoil: f32,
    pub windup: f32,
    pub flinch: f32,
    /// The way that the hit was going.
    pub blow: Vec3,
    /// Radians that it aims above level.
    pub pitch: f32,
}

impl Robot {
    pub fn new(name: &str, object: impl Fn(&str) -> Mesh) -> Self {
        let part = |part: &str| Arc::new(object(&format!("{name}_{part}")));
        Self {
            body: part("body"),
            gun: part("gun"),
            legs: [part("legs_a"), part("legs_b")],
        }
    }

    pub fn posed(
        &self,
        pose: &Pose,
        character: &Character,
        mood: Mood,
        seconds: f64,
    ) -> impl Iterator<Item = Instance> {
        let walking = (pose.gait.pace / 2.5).min(1.0);
        let (swing, lift) = (pose.gait.stride * TAU * (2.0 / character.height).ceil()).sin_cos();
        let swell = 1.0
            + 0.14 * mood.windup
            + 0.015 * (seconds * 3.0 + f64::from(pose.feet.x)).sin() as f32;
        let size = Affine3A::from_scale(vec3(character.width, character.height, character.width));
        let root = Affine3A::from_rotation_translation(
            Camera::orientation(pose.heading, pose.axis, 0.0),
            pose.feet,
        );
        let bob = Vec3::Y * 0.025 * walking * swing.abs() + Vec3::Z * 0.04 * mood.recoil;
        let upper = root
            * size
            * Affine3A::from_scale_rotation_translation(
                vec3(swell, 2.0 - swell, swell),
                Quat::from_rotation_z(0.05 * swing * walking),
                bob,
            );
        let aimed = Quat::from_rotation_x(mood.pitch.clamp(-0.3, 0.6));
        let gun = upper
            * Affine3A::from_rotation_translation(
                aimed,
                GUN - aimed * GUN + Vec3::Z * (0.14 * mood.recoil + 0.08 * mood.windup),
            );
        // A leg is sheared, so that its hip stays where it is while its foot steps.
        let leg = |side: f32| {
            let step = 0.55 * swing * side * walking;
            let raise = 0.12 * (lift * side).max(0.0) * walking;
            root * size
                * Affine3A::from_cols(
                    Vec3::X.into(),
                    vec3(0.0, 1.0 - raise / HIP, step).into(),
                    Vec3::Z.into(),
                    vec3(0.0, raise, -step * HIP).into(),
                )
        };
        let parts = [
            (&self.body, upper),
            (&self.gun, gun),
            (&self.legs[0], leg(1.0)),
            (&self.legs[1], leg(-1.0)),
        ];
        let accent = character.color.linear();
        parts
            .into_iter()
            .filter(|(mesh, _)| !mesh.indices.is_empty())
            .map(move |(mesh, place)| Instance {
                accent,
                gloss: 0.7,
                glow: 0.12 + 0.9 * mood.windup,
                ..Instance::new(mesh, place)
            })
    }
}
