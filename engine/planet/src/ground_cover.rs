//! Which biomes lie where, by latitude, climate and paint, and the colour that the ground then has.

use crate::globe::smoothstep;
use crate::gradient::{EmissiveColor, sample_gradient};
use crate::planet::Planet;
use crate::radius_range::RadiusRange;
use crate::samples::{Samples, Surface};
use crate::stamp::StampKind;
use crate::stroke::Brush;
use crate::terrain::Terrain;
use crate::terrain_colors::{BiomeShares, TerrainColors};
use apsis_params::Color;
use glam::Vec3;

pub const ICE_COLOR: EmissiveColor = EmissiveColor {
    color: Color::hex(0xdcecf6),
    glow: 0.0,
};
pub const LAVA_COLOR: EmissiveColor = EmissiveColor {
    color: Color::hex(0xff6a08),
    glow: 1.3,
};
/// Ash is the cliffs' colour, this far toward black.
const ASH_DARKNESS: f32 = 0.25;
/// Ground has its gradient's shore colour from this many metres over a lake or a river.
pub const BANK_HEIGHT: f32 = 0.16;

impl TerrainColors {
    pub fn ash(&self) -> EmissiveColor {
        EmissiveColor {
            color: self.cliff.mix(Color::hex(0x000000), ASH_DARKNESS),
            glow: 0.0,
        }
    }

    /// The biomes at points on the ground, which are relative to the planet's centre.
    pub fn biome_shares(&self, terrain: &Terrain, points: &[Vec3]) -> Vec<BiomeShares> {
        let directions: Vec<Vec3> = points.iter().map(|point| point.normalize()).collect();
        let has_climate = terrain.shape().climate.on && !self.biomes.is_empty();
        let climates = if has_climate {
            terrain.field().climate(points)
        } else {
            Vec::new()
        };
        let mut shares = Vec::with_capacity(points.len());
        for (index, noise) in terrain.border_noise(directions.iter().copied()).enumerate() {
            shares.push(self.shares_at(
                self.latitude(directions[index], noise),
                climates.get(index).copied(),
            ));
        }
        let samples = Samples::new(directions, vec![0.0; points.len()]);
        for placed in terrain.field().strokes_near(samples.bounds) {
            let stroke = &placed.stroke;
            if stroke.brush == Brush::Paint
                && let Some(biome) = self.biome_named(&stroke.biome)
                && let Some(weights) = placed.weights(&samples)
            {
                for (shares, weight) in shares.iter_mut().zip(weights) {
                    shares.lay(biome, weight * stroke.strength);
                }
            }
        }
        shares
    }

    /// An index into [`Self::biome_names`]. No name means the base biome.
    pub fn biome_named(&self, name: &str) -> Option<usize> {
        if name.is_empty() {
            return Some(0);
        }
        self.biome_names().position(|other| other == name)
    }

    fn blended(&self, shares: &BiomeShares, height: f32) -> EmissiveColor {
        let mut shade = sample_gradient(&self.stops, height);
        let mut total = shares.0[0];
        for (biome, &share) in self.biomes.iter().zip(&shares.0[1..]) {
            if share > 0.0 {
                total += share;
                shade = shade.mix(sample_gradient(&biome.stops, height), share / total);
            }
        }
        shade
    }
}

impl Planet {
    /// Whether its colours depend on more than height, latitude and slope.
    pub fn has_ground_cover(&self) -> bool {
        let shape = &self.shape;
        shape.climate.on
            || shape.has_inland_water()
            || shape
                .stamps
                .iter()
                .any(|stamp| matches!(stamp.kind, StampKind::Volcano | StampKind::Flat))
            || shape
                .strokes
                .iter()
                .any(|stroke| stroke.brush == Brush::Paint)
    }

    /// The colours that the terrain shader gives points on the ground, each with what lies there and
    /// the cosine of its slope.
    pub fn ground_colors(
        &self,
        terrain: &Terrain,
        points: &[Vec3],
        surfaces: &[Surface],
        slope_cosines: &[f32],
    ) -> Vec<EmissiveColor> {
        let colors = &self.colors;
        let RadiusRange { lowest, highest } = self.color_radii(terrain);
        let mut shades = Vec::with_capacity(points.len());
        for (index, shares) in colors.biome_shares(terrain, points).iter().enumerate() {
            let surface = surfaces[index];
            let radius = points[index].length();
            let off_bank = smoothstep(0.0, BANK_HEIGHT, radius - surface.water_radius);
            let height = (radius - lowest) / (highest - lowest)
                * off_bank
                * (1.0 - f32::from(surface.site) / 255.0);
            let mut shade =
                colors.with_cliffs(colors.blended(shares, height), slope_cosines[index]);
            for (share, mark) in [
                (surface.ash, colors.ash()),
                (surface.ice, self.ice.slippery_color().unwrap_or(ICE_COLOR)),
                (surface.lava, LAVA_COLOR),
            ] {
                shade = shade.mix(mark, f32::from(share) / 255.0);
            }
            shades.push(shade);
        }
        shades
    }
}
