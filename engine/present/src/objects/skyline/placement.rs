//! Where each piece of the skyline goes. A piece's bearing never depends on the level, and its
//! distance follows the level's bounds smoothly, so an edit cannot reshuffle it.

use crate::easing::spin_angle;
use crate::skyline_kit::meshes::{SkylineMeshes, SkylineModel};
use crate::skyline_kit::styles::{Layer, Style};
use apsis_planet::GOLDEN_ANGLE;
use apsis_scene::{Aabb, Skyline};
use fastrand::Rng;
use glam::{Affine3A, FloatExt, Quat, Vec3, vec3};
use std::f32::consts::{PI, TAU};
use std::ops::Range;

/// In degrees to the right of -Z. The first two frame the way that most levels run.
const LANDMARK_BEARINGS: [f32; 5] = [-35.0, 37.0, 104.0, 174.0, 254.0];
/// The most radians by which a piece is turned from facing the level.
const MAX_TURN: f32 = 0.45;
/// A level counts as reaching at least this many metres each way, so that small ones do not move it at all.
const MIN_REACH: f32 = 40.0;
/// Of a floating piece, in its own radii and in radians of phase a second.
const BOB_HEIGHT: f32 = 0.02;
const BOB_RATE: f64 = 0.3;

pub(super) struct Placed<'a> {
    pub model: &'a SkylineModel,
    pub world_from_model: Affine3A,
    pub scale: f32,
    pub accent: Vec3,
    pub fade: f32,
}

/// What the skyline is laid out round.
pub(super) struct Site<'a> {
    /// At the height of the ground or the water.
    center: Vec3,
    /// Flat.
    half_extents: Vec3,
    has_water: bool,
    skyline: &'a Skyline,
    seconds: f64,
}

/// One piece of a layer.
struct Slot {
    layer: &'static Layer,
    model: &'static str,
    /// In radians.
    bearing: f32,
    accent: Vec3,
    seed: u64,
}

impl<'a> Site<'a> {
    pub fn new(bounds: Aabb, water: Option<f32>, skyline: &'a Skyline, seconds: f64) -> Self {
        let anchor = Vec3::ZERO.max(bounds.min).min(bounds.max);
        let min = bounds.min.min(anchor - MIN_REACH);
        let max = bounds.max.max(anchor + MIN_REACH);
        Self {
            center: min
                .midpoint(max)
                .with_y(water.unwrap_or(anchor.y) + skyline.height),
            half_extents: ((max - min) / 2.0).with_y(0.0),
            has_water: water.is_some(),
            skyline,
            seconds,
        }
    }

    pub fn compose<'m>(&self, style: &'static Style, meshes: &'m SkylineMeshes) -> Vec<Placed<'m>> {
        let seed = self.skyline.seed;
        let mut rng = Rng::with_seed(seed.into());
        let slot = |layer: &'static Layer, index: usize, bearing, rng: &mut Rng| {
            let models = layer.models;
            let turn = index + seed as usize % models.len();
            Slot {
                layer,
                model: models[turn % models.len()],
                bearing,
                accent: style.accents[turn % style.accents.len()].linear(),
                seed: rng.u64(..),
            }
        };
        let mut slots = Vec::new();
        for (index, degrees) in LANDMARK_BEARINGS.into_iter().enumerate() {
            slots.push(slot(
                &style.landmarks,
                index,
                degrees.to_radians(),
                &mut rng,
            ));
        }
        for layer in style.layers {
            // With a stream of its own, a layer keeps its pieces when the density adds more.
            let mut rng = rng.fork();
            let start = rng.f32() * TAU + spin_angle(self.seconds, layer.drift);
            let count = (f32::from(layer.count) * self.skyline.density).round() as usize;
            for index in 0..count {
                slots.push(slot(
                    layer,
                    index,
                    start + index as f32 * GOLDEN_ANGLE,
                    &mut rng,
                ));
            }
        }
        let place = |slot: &Slot| Some(self.place(slot, meshes.model(slot.model)?));
        slots.iter().filter_map(place).collect()
    }

    fn place<'m>(&self, slot: &Slot, model: &'m SkylineModel) -> Placed<'m> {
        let Slot { layer, bearing, .. } = *slot;
        let mut rng = Rng::with_seed(slot.seed);
        let mut pick = |range: &Range<f32>| range.start.lerp(range.end, rng.f32());
        let direction = vec3(bearing.sin(), 0.0, -bearing.cos());
        // All of the level is behind a plane this far out.
        let edge = direction.abs().dot(self.half_extents);
        let size = pick(&layer.size);
        let distance =
            (edge + pick(&layer.gap) * self.skyline.distance) / (1.0 - size * model.reach);
        let scale = size * distance;

        let mut height = pick(&layer.height) * distance;
        let phase = pick(&(0.0..TAU)) + spin_angle(self.seconds, BOB_RATE);
        if height != 0.0 {
            if self.has_water {
                height = height.abs() / 2.0 - model.bounds.min.y * scale;
            }
            height += BOB_HEIGHT * scale * phase.sin();
        }
        let rotation = Quat::from_rotation_y(PI - bearing + pick(&(-MAX_TURN..MAX_TURN)));
        let position = self.center + direction * distance + Vec3::Y * height;
        Placed {
            model,
            world_from_model: Affine3A::from_scale_rotation_translation(
                Vec3::splat(scale),
                rotation,
                position,
            ),
            scale,
            accent: slot.accent,
            fade: layer.fade,
        }
    }
}
