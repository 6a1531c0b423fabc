//! The pixels of each of a planet's maps.

use super::files::Map;
use super::sampled::SampledMap;
use crate::png::{normal_pixel, share_byte};
use apsis_params::Color;
use apsis_planet::{Planet, RadiusRange, Terrain, TerrainColors};

/// The least span of a height map in metres, so that a perfect sphere does not divide by zero.
const MIN_HEIGHT_SPAN: f32 = 1e-6;

pub(super) struct MapPixels<'a> {
    planet: &'a Planet,
    ground: &'a SampledMap,
    land_colors: Vec<Color>,
    biome_shares: Vec<[u8; TerrainColors::MAX_BIOMES + 1]>,
}

impl<'a> MapPixels<'a> {
    pub fn new(planet: &'a Planet, terrain: &Terrain, ground: &'a SampledMap) -> Self {
        let land_colors = ground.by_tiles(|pixels| {
            let surfaces: Vec<_> = pixels.iter().map(|&pixel| ground.surfaces[pixel]).collect();
            let slopes: Vec<f32> = pixels.iter().map(|&pixel| ground.normal(pixel).z).collect();
            let shades = planet.ground_colors(terrain, &ground.points(pixels), &surfaces, &slopes);
            shades.iter().map(|shade| shade.color).collect()
        });
        let biome_shares = ground.by_tiles(|pixels| {
            let shares = planet.colors.biome_shares(terrain, &ground.points(pixels));
            shares
                .iter()
                .map(|shares| shares.0.map(share_byte))
                .collect()
        });
        Self {
            planet,
            ground,
            land_colors,
            biome_shares,
        }
    }

    /// Row by row, in the map's colour type.
    pub fn bytes(&self, map: Map) -> Vec<u8> {
        let ground = self.ground;
        match map {
            Map::Height => {
                let RadiusRange { lowest, highest } = ground.radius_range();
                let span = (highest - lowest).max(MIN_HEIGHT_SPAN);
                self.each_pixel(|pixel| {
                    let level = (ground.radii[pixel] - lowest) / span * f32::from(u16::MAX);
                    (level.round() as u16).to_ne_bytes()
                })
            }
            Map::Color => self.each_pixel(|pixel| match ground.water(pixel) {
                Some(water) => water.color(&self.planet.sea).color.0,
                None => self.land_colors[pixel].0,
            }),
            Map::Normal => self.each_pixel(|pixel| normal_pixel(ground.normal(pixel))),
            Map::LandColor => self.each_pixel(|pixel| self.land_colors[pixel].0),
            Map::Water => self.each_pixel(|pixel| [ground.water(pixel).map_or(0, |_| u8::MAX)]),
            Map::Biome(biome) => self.each_pixel(|pixel| [self.biome_shares[pixel][biome]]),
        }
    }

    fn each_pixel<const BYTES: usize>(&self, bytes_of: impl Fn(usize) -> [u8; BYTES]) -> Vec<u8> {
        let pixels: Vec<_> = (0..self.land_colors.len()).map(bytes_of).collect();
        pixels.into_flattened()
    }
}
