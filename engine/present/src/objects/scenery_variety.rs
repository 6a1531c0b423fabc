//! What makes one piece of scenery differ from the next: its variant, its hue and its sway.

use crate::easing::spin_angle;
use apsis_planet::{SceneryInstance, SceneryKind};
use apsis_scene::{Instance, Mesh, Props};
use fastrand::Rng;
use glam::{Vec3, vec3};
use std::sync::Arc;

/// What a full shift of hue does to each channel: toward yellow, or the other way toward blue.
const WARMTH: Vec3 = vec3(1.0, 0.15, -0.6);
/// The glow that stands in for light coming through leaves, which are mostly seen from below.
const LEAF_TRANSLUCENCY: f32 = 0.06;
// In radians of phase a second. They never fall into step.
const SWAY_RATE: f64 = 1.3;
const CROSS_SWAY_RATE: f64 = 0.83;

/// The phases of the two directions of sway.
#[derive(Clone, Copy)]
pub(super) struct Wind([f32; 2]);

impl Wind {
    pub fn at(seconds: f64) -> Self {
        Self([SWAY_RATE, CROSS_SWAY_RATE].map(|rate| spin_angle(seconds, rate)))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Variety {
    /// Its kind's index in the planet's scenery.
    pub layer: usize,
    seed: u64,
}

impl Variety {
    /// It comes from the piece's own random numbers and not its place, so it outlasts edits of the ground.
    pub fn of(piece: &SceneryInstance) -> Self {
        Self {
            layer: piece.layer,
            seed: u64::from(piece.size.to_bits()) << 32 | u64::from(piece.brightness.to_bits()),
        }
    }

    pub fn apply(
        self,
        instance: &mut Instance,
        kind: SceneryKind,
        variants: &[Arc<Mesh>],
        props: &Props,
        wind: Wind,
    ) {
        let mut rng = Rng::with_seed(self.seed);
        if let Some(mesh) = rng.choice(variants) {
            instance.mesh = mesh.clone();
        }
        let (hue_range, lean) = match kind {
            SceneryKind::Tree => (1.0, 0.012),
            SceneryKind::Pine => (0.7, 0.01),
            SceneryKind::Palm => (1.0, 0.018),
            SceneryKind::Cactus | SceneryKind::Mushroom | SceneryKind::Crystal => (0.6, 0.0),
            SceneryKind::Rock | SceneryKind::Model => (0.15, 0.0),
        };
        let shift = (rng.f32() * 2.0 - 1.0) * hue_range * props.tint;
        instance.accent *= 1.0 + WARMTH * shift;

        if lean > 0.0 {
            instance.glow += LEAF_TRANSLUCENCY;
            // A shear keeps the foot still, and the trunk within a few centimetres of its collider.
            let delay = rng.f32() * std::f32::consts::TAU;
            let [along, across] = wind
                .0
                .map(|phase| (phase + delay).sin() * lean * props.sway);
            let axes = &mut instance.world_from_model.matrix3;
            axes.y_axis += axes.x_axis * along + axes.z_axis * across;
        }
    }
}
