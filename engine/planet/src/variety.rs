//! New planets from old ones.

use crate::{Planet, Stop};
use apsis_params::Color;
use fastrand::Rng;

/// What a variation leaves as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Keep {
    pub shape: bool,
    pub colors: bool,
}

/// A factor of up to `most` either way.
fn factor(random: &mut Rng, most: f32) -> f32 {
    libm::powf(most, random.f32() * 2.0 - 1.0)
}

/// Turns the hue and keeps the lightness, so that what stood apart still does.
fn turned(color: Color, radians: f32) -> Color {
    let lab = oklab::srgb_to_oklab(color.0.into());
    let sin = libm::sinf(radians);
    let cos = libm::cosf(radians);
    let a = lab.a * cos - lab.b * sin;
    let b = lab.a * sin + lab.b * cos;
    // A dark yellow is mud, so what turns yellow is lifted.
    let lift = (b - lab.b.max(0.0)).max(0.0) * (1.0 - lab.l) * 2.2;
    Color(
        oklab::oklab_to_srgb(oklab::Oklab {
            l: (lab.l + lift).min(1.0),
            a,
            b,
        })
        .into(),
    )
}

impl Planet {
    /// A relative of one of `parents`, which take turns as the seed counts up.
    pub fn surprise(seed: u32, parents: &[Self]) -> Self {
        let Some(parent) = parents.get(seed as usize % parents.len().max(1)) else {
            return Self::default();
        };
        let mut random = Rng::with_seed(u64::from(seed) ^ 0x5eed);
        let mut planet = parent.varied(seed, Keep::default(), std::f32::consts::PI);
        planet.rings.opacity = if random.f32() < 0.2 { 0.7 } else { 0.0 };
        planet.rings.tilt = (random.f32() * 60.0 - 30.0).round();
        planet
    }

    /// Hues turn by up to `hue_turn` radians.
    pub fn varied(&self, seed: u32, keep: Keep, hue_turn: f32) -> Self {
        let mut planet = self.clone();
        let random = &mut Rng::with_seed(u64::from(seed));
        let tidy = |value: f32| (value * 1000.0).round() / 1000.0;
        if !keep.shape {
            let shape = &mut planet.shape;
            shape.seed = random.u32(..1_000_000);
            shape.mountains = tidy(shape.mountains * factor(random, 1.25)).min(10.0);
            for layer in &mut shape.layers {
                layer.frequency = tidy(layer.frequency * factor(random, 1.25)).min(1000.0);
            }
            planet.sea.level =
                tidy(planet.sea.level * factor(random, 1.25)).min(planet.sea.level.max(0.82));
            planet.clouds.cover = tidy(planet.clouds.cover * factor(random, 1.3)).min(1.0);
        }
        if !keep.colors {
            let land = (random.f32() * 2.0 - 1.0) * hue_turn;
            // The sea and the sky go a little their own way.
            let water = land + (random.f32() - 0.5) * hue_turn.min(0.8);
            let turn = |stops: &mut [Stop], by: f32| {
                for stop in stops.iter_mut() {
                    stop.color = turned(stop.color, by);
                }
            };
            let paintwork = &mut planet.paintwork;
            turn(&mut paintwork.stops, land);
            for biome in &mut paintwork.biomes {
                turn(&mut biome.stops, land);
            }
            planet.sea.stops = self.sea.gradient().to_vec();
            turn(&mut planet.sea.stops, water);
            let of_land = planet
                .scenery
                .iter_mut()
                .map(|growth| &mut growth.color)
                .chain([&mut paintwork.cliff, &mut planet.rings.color]);
            for color in of_land {
                *color = turned(*color, land);
            }
            for color in [&mut planet.atmosphere.color, &mut planet.clouds.color] {
                *color = turned(*color, water);
            }
        }
        planet
    }
}
