//! Random variations of a planet.

use crate::gradient::GradientStop;
use crate::planet::Planet;
use apsis_params::Color;
use fastrand::Rng;
use std::f32::consts::PI;

// The greatest factor, up or down, by which a variation scales these.
const SHAPE_JITTER: f32 = 1.25;
const CLOUD_JITTER: f32 = 1.3;
/// A variation does not raise the sea over more than this share of the surface.
const MAX_SEA_LEVEL: f32 = 0.82;
/// The range in radians by which the hue of the sea and sky turns differently from the land's.
const MAX_WATER_HUE_SPREAD: f32 = 0.8;
/// How much a colour is lightened as it turns toward yellow, since a dark yellow looks like mud.
const YELLOW_LIFT: f32 = 2.2;

const RING_CHANCE: f32 = 0.2;
const RING_OPACITY: f32 = 0.7;
/// In degrees.
const MAX_RING_TILT: f32 = 30.0;

/// The parts of a planet that a variation leaves unchanged.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KeptParts {
    pub shape: bool,
    pub colors: bool,
}

impl Planet {
    /// A wide variation of one of `parents`, with landforms of its own. Consecutive seeds use each parent in turn.
    pub fn random_variation(seed: u32, parents: &[Self]) -> Self {
        if parents.is_empty() {
            return Self::default();
        }
        let parent = &parents[seed as usize % parents.len()];
        let mut planet = parent.variation(seed, KeptParts::default(), PI);
        let mut rng = Rng::with_seed(u64::from(seed) ^ 0x5eed);
        let has_rings = rng.f32() < RING_CHANCE;
        planet.rings.opacity = if has_rings { RING_OPACITY } else { 0.0 };
        planet.rings.tilt = (rng.f32() * (2.0 * MAX_RING_TILT) - MAX_RING_TILT).round();
        planet.add_random_landforms(&mut rng);
        planet
    }

    /// A variation, whose hues are rotated by up to `max_hue_shift` radians.
    pub fn variation(&self, seed: u32, keep: KeptParts, max_hue_shift: f32) -> Self {
        let mut planet = self.clone();
        let mut rng = Rng::with_seed(u64::from(seed));
        if !keep.shape {
            planet.vary_shape(&mut rng);
        }
        if !keep.colors {
            planet.vary_colors(&mut rng, max_hue_shift);
        }
        planet
    }

    fn vary_shape(&mut self, rng: &mut Rng) {
        self.shape.seed = rng.u32(..1_000_000);
        self.shape.mountains = jitter(rng, self.shape.mountains, SHAPE_JITTER).min(10.0);
        for layer in &mut self.shape.layers {
            layer.frequency = jitter(rng, layer.frequency, SHAPE_JITTER).min(1000.0);
        }
        let max_sea_level = self.sea.level.max(MAX_SEA_LEVEL);
        self.sea.level = jitter(rng, self.sea.level, SHAPE_JITTER).min(max_sea_level);
        self.clouds.cover = jitter(rng, self.clouds.cover, CLOUD_JITTER).min(1.0);
    }

    fn vary_colors(&mut self, rng: &mut Rng, max_hue_shift: f32) {
        let land_shift = (rng.f32() * 2.0 - 1.0) * max_hue_shift;
        let water_shift = land_shift + (rng.f32() - 0.5) * max_hue_shift.min(MAX_WATER_HUE_SPREAD);

        rotate_gradient(&mut self.colors.stops, land_shift);
        for biome in &mut self.colors.biomes {
            rotate_gradient(&mut biome.stops, land_shift);
        }
        for kind in &mut self.scenery {
            rotate_hue(&mut kind.color, land_shift);
        }
        rotate_hue(&mut self.colors.cliff, land_shift);
        rotate_hue(&mut self.rings.color, land_shift);

        // A sea with the default gradient needs stops of its own to change.
        self.sea.stops = self.sea.gradient().to_vec();
        rotate_gradient(&mut self.sea.stops, water_shift);
        rotate_hue(&mut self.atmosphere.color, water_shift);
        rotate_hue(&mut self.clouds.color, water_shift);
    }
}

/// Scales a value by a random factor of up to `max_factor` either way, and rounds it to three decimals.
fn jitter(rng: &mut Rng, value: f32, max_factor: f32) -> f32 {
    let factor = libm::powf(max_factor, rng.f32() * 2.0 - 1.0);
    (value * factor * 1000.0).round() / 1000.0
}

fn rotate_gradient(stops: &mut [GradientStop], radians: f32) {
    for stop in stops {
        rotate_hue(&mut stop.color, radians);
    }
}

/// Rotates in Oklab, which keeps the lightness, and so the contrast between colours.
fn rotate_hue(color: &mut Color, radians: f32) {
    let lab = oklab::srgb_to_oklab(color.0.into());
    let sin = libm::sinf(radians);
    let cos = libm::cosf(radians);
    let a = lab.a * cos - lab.b * sin;
    let b = lab.a * sin + lab.b * cos;
    let yellowing = (b - lab.b.max(0.0)).max(0.0);
    let l = (lab.l + yellowing * (1.0 - lab.l) * YELLOW_LIFT).min(1.0);
    *color = Color(oklab::oklab_to_srgb(oklab::Oklab { l, a, b }).into());
}
