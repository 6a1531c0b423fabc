//! Rocks, trees and crystals, scattered by biome, height and slope.

use crate::{Planet, Terrain};
use apsis_params::{Choice, Color, Params};
use glam::{Quat, Vec3};

/// The most spots that one kind of scenery tries.
const MOST_TRIES: f32 = 20_000.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum GrowthKind {
    #[default]
    Rock,
    Tree,
    Pine,
    Palm,
    Cactus,
    Mushroom,
    Crystal,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Growth {
    /// What it is.
    pub kind: GrowthKind,
    /// How many stand on each 1,000 square metres of ground that suits them.
    #[param(default = 8.0, limits = 0.0..=500.0, slider = 0.0..=80.0, log)]
    pub density: f32,
    /// How tall they are, give or take a third.
    #[param(default = 2.0, unit = "m", limits = 0.05..=100.0, slider = 0.3..=8.0, log)]
    pub size: f32,
    /// The colour of the rock, the leaves or the cap.
    #[param(default = Color::hex(0x909098), label = "Colour")]
    pub color: Color,
    /// The light that they give off.
    #[param(limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub glow: f32,
    /// How much they gather into groves.
    #[param(default = 0.5)]
    pub clumping: f32,
    /// The name of the biome that they keep to. With none, they stand in any.
    pub biome: String,
    /// The steepest ground that they stand on.
    #[param(default = 25.0, unit = "°", limits = 0.0..=90.0)]
    pub max_slope: f32,
    /// The lowest that they stand, from the shore (0) to the highest ground (1).
    #[param(default = 0.02)]
    pub lowest: f32,
    /// The highest that they stand.
    #[param(default = 1.0)]
    pub highest: f32,
}

/// One piece of scenery, relative to the planet's centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scattered {
    /// Its place in the planet's scenery.
    pub growth: usize,
    pub position: Vec3,
    /// It stands +Y away from the centre.
    pub rotation: Quat,
    /// Against its kind's own, from about 0.7 to 1.3.
    pub size: f32,
    pub brightness: f32,
}

impl Planet {
    pub fn scatter(&self, terrain: &Terrain) -> Vec<Scattered> {
        let (low, high) = self.color_span(terrain);
        let area = 4.0 * std::f32::consts::PI * low * low;
        let mut all = Vec::new();
        for (index, growth) in self.scenery.iter().enumerate() {
            let mut random =
                fastrand::Rng::with_seed(u64::from(self.shape.seed) << 8 | index as u64);
            let mut draw = || {
                let y = random.f32() * 2.0 - 1.0;
                let round = random.f32() * std::f32::consts::TAU;
                let direction = Vec3::new(libm::cosf(round), 0.0, libm::sinf(round))
                    * (1.0 - y * y).sqrt()
                    + Vec3::Y * y;
                (direction, [(); 4].map(|()| random.f32()))
            };
            // Clumping turns half of the tries down.
            let tries: Vec<_> = (0..(2.0 * growth.density * area / 1000.0).min(MOST_TRIES) as u32)
                .map(|_| draw())
                .collect();
            let directions = || tries.iter().map(|(direction, _)| *direction);
            let groves = terrain.wobbles(
                directions().map(|direction| direction * (0.06 * low) + 3.7 * index as f32),
            );
            let biome = self
                .paintwork
                .biome_names()
                .position(|name| name == growth.biome && !name.is_empty());
            for (((up, [chance, turn, size, brightness]), grove), wobble) in
                tries.iter().zip(groves).zip(terrain.wobbles(directions()))
            {
                let (radius, normal) = terrain.ground(*up);
                let suits = (growth.lowest..=growth.highest)
                    .contains(&((radius - low) / (high - low)).min(1.0))
                    && normal.dot(*up) >= libm::cosf(growth.max_slope.to_radians())
                    && biome.is_none_or(|biome| {
                        biome
                            == self
                                .paintwork
                                .biome_at(self.paintwork.latitude(*up, wobble))
                    });
                if suits && *chance < 0.5 + 3.0 * growth.clumping * grove {
                    let rotation = Quat::from_rotation_arc(Vec3::Y, *up)
                        * Quat::from_rotation_y(turn * std::f32::consts::TAU);
                    all.push(Scattered {
                        growth: index,
                        position: *up * radius,
                        rotation,
                        size: 0.7 + 0.6 * size,
                        brightness: 0.8 + 0.4 * brightness,
                    });
                }
            }
        }
        all
    }
}
