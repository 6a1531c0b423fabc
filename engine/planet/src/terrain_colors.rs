//! The colours of a planet's ground: gradients over height, biomes by latitude, and cliffs.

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
    /// The base biome's gradient, from the shore or the lowest ground to the highest. With no stops the ground is grey.
    #[param(key = "stop", limits = 0.0..=TerrainColors::MAX_STOPS as f64)]
    pub stops: Vec<GradientStop>,
    /// Bands of latitude with gradients of their own. A later one covers an earlier.
    #[param(key = "biome", limits = 0.0..=TerrainColors::MAX_BIOMES as f64)]
    pub biomes: Vec<Biome>,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Biome {
    /// What scenery calls it.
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
    /// Its gradient over height.
    #[param(key = "stop", limits = 0.0..=TerrainColors::MAX_STOPS as f64)]
    pub stops: Vec<GradientStop>,
}

impl TerrainColors {
    pub const MAX_STOPS: usize = 64;
    pub const MAX_BIOMES: usize = 8;

    /// The base biome's name comes first.
    pub fn biome_names(&self) -> impl Iterator<Item = &str> {
        std::iter::once("Base").chain(self.biomes.iter().map(|biome| biome.name.as_str()))
    }

    /// The latitude of a direction in degrees, displaced by the border noise there.
    pub fn latitude(&self, direction: Vec3, border_noise: f32) -> f32 {
        let latitude = libm::asinf(direction.y.clamp(-1.0, 1.0)).to_degrees();
        (latitude + border_noise * self.border).clamp(-90.0, 90.0)
    }

    /// From 0 outside a biome to 1 inside it.
    fn biome_weight(&self, biome: &Biome, latitude: f32) -> f32 {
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

    /// The biome at a latitude, as an index into [`Self::biome_names`].
    pub fn biome_at(&self, latitude: f32) -> usize {
        self.biomes
            .iter()
            .rposition(|biome| self.biome_weight(biome, latitude) >= 0.5)
            .map_or(0, |index| index + 1)
    }

    /// The colour of level ground. `height` runs from 0 to 1.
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
    pub fn color_with_cliffs(
        &self,
        height: f32,
        latitude: f32,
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
        cliff.mix(self.level_color(height, latitude), smoothstep)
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
