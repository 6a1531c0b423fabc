//! The colours of a planet's ground: gradients over height, biomes by latitude, and cliffs.

use crate::climate::{ClimateRange, LocalClimate};
use crate::gradient::{EmissiveColor, GradientStop, sample_gradient};
use apsis_params::{Color, Params};
use glam::Vec3;

/// Ground is all cliff where the cosine of its slope is this far under the cliff slope's.
pub const CLIFF_BLEND_OFFSET: f32 = 0.04;
/// The range of that cosine over which cliff fades into level ground.
pub const CLIFF_BLEND_WIDTH: f32 = 0.06;

#[derive(Clone, Debug, PartialEq, Params)]
pub struct TerrainColors {
    /// The colour of steep ground.
    #[param(default = Color::hex(0x808080), label = "Cliff colour")]
    pub cliff: Color,
    /// Ground steeper than this takes the cliff colour. At 90 none does.
    #[param(default = 90.0, unit = "°", limits = 0.0..=90.0)]
    pub cliff_slope: f32,
    /// How far noise bends the borders of biomes.
    #[param(default = 12.0, label = "Border noise", unit = "°", limits = 0.0..=90.0, slider = 0.0..=60.0)]
    pub border: f32,
    /// The width over which one biome fades into the next.
    #[param(default = 5.0, label = "Border blend", unit = "°", limits = 0.0..=90.0, slider = 0.0..=30.0)]
    pub blend: f32,
    /// The height over the shore at which the gradients end. At 0 it is the highest ground that the layers make.
    #[param(sparse, label = "Top of gradient", unit = "m", limits = 0.0..=10000.0, slider = 0.0..=60.0, log)]
    pub height: f32,
    /// The base biome's gradient, from the shore or the lowest ground to the highest. With no stops the ground is grey.
    #[param(key = "stop", limits = 0.0..=TerrainColors::MAX_STOPS as f64)]
    pub stops: Vec<GradientStop>,
    /// Bands of latitude or of climate, with gradients of their own. A later one covers an earlier.
    #[param(key = "biome", limits = 0.0..=TerrainColors::MAX_BIOMES as f64)]
    pub biomes: Vec<Biome>,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Biome {
    /// What scenery and strokes call it.
    pub name: String,
    /// The latitude at which it starts. North is +Y.
    #[param(default = 60.0, label = "From latitude", unit = "°", limits = -90.0..=90.0)]
    pub from: f32,
    /// The latitude at which it ends.
    #[param(default = 90.0, label = "To latitude", unit = "°", limits = -90.0..=90.0)]
    pub to: f32,
    /// It lies in the other hemisphere too.
    #[param(default = true)]
    pub mirrored: bool,
    #[param(flatten)]
    pub climate: ClimateRange,
    /// It lies only where a brush has painted it.
    #[param(sparse, label = "Only where painted")]
    pub painted: bool,
    /// Its gradient over height.
    #[param(key = "stop", limits = 0.0..=TerrainColors::MAX_STOPS as f64)]
    pub stops: Vec<GradientStop>,
}

/// How much of a place each of [`TerrainColors::biome_names`] has. They sum to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BiomeShares(pub [f32; TerrainColors::MAX_BIOMES + 1]);

impl BiomeShares {
    const BASE: Self = {
        let mut shares = [0.0; TerrainColors::MAX_BIOMES + 1];
        shares[0] = 1.0;
        Self(shares)
    };

    /// Lays a biome over the others.
    pub(crate) fn lay(&mut self, biome: usize, weight: f32) {
        if weight > 0.0 {
            self.0 = self.0.map(|share| share * (1.0 - weight));
            self.0[biome] += weight;
        }
    }

    /// The index of the biome with the greatest share.
    pub fn dominant(&self) -> usize {
        (0..self.0.len())
            .max_by(|&a, &b| self.0[a].total_cmp(&self.0[b]))
            .unwrap_or(0)
    }
}

impl TerrainColors {
    pub const MAX_STOPS: usize = 64;
    pub const MAX_BIOMES: usize = 8;

    /// The base biome's name comes first.
    pub fn biome_names(&self) -> impl Iterator<Item = &str> + Clone {
        std::iter::once("Base").chain(self.biomes.iter().map(|biome| biome.name.as_str()))
    }

    /// The latitude of a direction in degrees, displaced by the border noise there.
    pub fn latitude(&self, direction: Vec3, border_noise: f32) -> f32 {
        let latitude = libm::asinf(direction.y.clamp(-1.0, 1.0)).to_degrees();
        (latitude + border_noise * self.border).clamp(-90.0, 90.0)
    }

    /// From 0 outside a biome to 1 inside it.
    fn biome_weight(&self, biome: &Biome, latitude: f32) -> f32 {
        if biome.painted {
            return 0.0;
        }
        let south = extend_past_pole(biome.from.min(biome.to));
        let north = extend_past_pole(biome.from.max(biome.to));
        let weight_at = |latitude: f32| {
            let inside_by = (latitude - south).min(north - latitude);
            (inside_by / self.blend.max(1e-3) + 0.5).clamp(0.0, 1.0)
        };
        if biome.mirrored {
            (weight_at(latitude) + weight_at(-latitude)).min(1.0)
        } else {
            weight_at(latitude)
        }
    }

    /// The share of each biome in a place, before any paint.
    pub fn shares_at(&self, latitude: f32, climate: Option<LocalClimate>) -> BiomeShares {
        let mut shares = BiomeShares::BASE;
        for (index, biome) in self.biomes.iter().enumerate() {
            let suitability = climate.map_or(1.0, |climate| biome.climate.weight(climate));
            shares.lay(index + 1, self.biome_weight(biome, latitude) * suitability);
        }
        shares
    }

    /// A copy with only what decides where the biomes lie.
    pub fn biome_layout(&self) -> Self {
        let bare = |biome: &Biome| Biome {
            stops: Vec::new(),
            ..biome.clone()
        };
        Self {
            border: self.border,
            blend: self.blend,
            biomes: self.biomes.iter().map(bare).collect(),
            ..Self::default()
        }
    }

    /// The gradient of each of [`Self::biome_names`].
    pub fn gradients(&self) -> impl Iterator<Item = &[GradientStop]> {
        std::iter::once(&self.stops[..]).chain(self.biomes.iter().map(|biome| &biome.stops[..]))
    }

    /// The colour of level ground, with no climate or paint. `height` runs from 0 to 1.
    pub fn level_color(&self, height: f32, latitude: f32) -> EmissiveColor {
        let mut shade = sample_gradient(&self.stops, height);
        for biome in &self.biomes {
            let weight = self.biome_weight(biome, latitude);
            if weight > 0.0 {
                shade = shade.mix(sample_gradient(&biome.stops, height), weight);
            }
        }
        shade
    }

    /// The colour of ground with cliffs blended in, as the terrain shader draws it.
    pub(crate) fn with_cliffs(
        &self,
        level_color: EmissiveColor,
        slope_cosine: f32,
    ) -> EmissiveColor {
        let cliff = EmissiveColor {
            color: self.cliff,
            glow: 0.0,
        };
        let cliff_cosine = libm::cosf(self.cliff_slope.to_radians());
        let flatness = ((slope_cosine - cliff_cosine + CLIFF_BLEND_OFFSET) / CLIFF_BLEND_WIDTH)
            .clamp(0.0, 1.0);
        let smoothstep = flatness * flatness * (3.0 - 2.0 * flatness);
        cliff.mix(level_color, smoothstep)
    }
}

/// A band that reaches a pole has no border there, so that end is moved far beyond it.
fn extend_past_pole(latitude: f32) -> f32 {
    if latitude.abs() == 90.0 {
        latitude * 3.0
    } else {
        latitude
    }
}
