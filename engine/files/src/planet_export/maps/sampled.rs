//! A planet's ground at each pixel of an equirectangular map.

use crate::planet_export::water::Water;
use apsis_planet::{RadiusRange, Surface, Terrain};
use glam::Vec3;
use rayon::prelude::*;
use std::f32::consts::{PI, TAU};

/// Pixels along a tile's edge. The ground is quickest to sample in batches that lie close together.
const TILE_SIZE: usize = 32;

/// The ground at the centre of each pixel, row by row from the north pole.
pub(super) struct SampledMap {
    pub width: usize,
    pub height: usize,
    pub radii: Vec<f32>,
    pub surfaces: Vec<Surface>,
    sea_radius: f32,
    /// The sine and cosine of each column's longitude, and of each row's angle from the north pole.
    longitudes: Vec<(f32, f32)>,
    colatitudes: Vec<(f32, f32)>,
}

impl SampledMap {
    pub fn new(terrain: &Terrain, width: usize) -> Self {
        let height = width / 2;
        let longitude = |x: usize| (x as f32 + 0.5) / width as f32 * TAU - PI;
        let colatitude = |y: usize| (y as f32 + 0.5) / height as f32 * PI;
        let mut map = Self {
            width,
            height,
            radii: Vec::new(),
            surfaces: Vec::new(),
            sea_radius: terrain.sea_radius(),
            longitudes: (0..width).map(|x| longitude(x).sin_cos()).collect(),
            colatitudes: (0..height).map(|y| colatitude(y).sin_cos()).collect(),
        };
        let ground = map.by_tiles(|pixels| {
            let directions = pixels.iter().map(|&pixel| map.direction(pixel)).collect();
            let samples = terrain.field().sample(directions);
            samples.radii.into_iter().zip(samples.surfaces).collect()
        });
        (map.radii, map.surfaces) = ground.into_iter().unzip();
        map
    }

    /// A value for every pixel, worked out on all cores. `values_of` is given the pixels of a tile.
    pub fn by_tiles<T: Copy + Default + Send>(
        &self,
        values_of: impl Fn(&[usize]) -> Vec<T> + Sync,
    ) -> Vec<T> {
        let mut values = vec![T::default(); self.width * self.height];
        let band_size = TILE_SIZE * self.width;
        let bands = values.par_chunks_mut(band_size).enumerate();
        bands.for_each(|(index, band)| {
            let first = index * band_size;
            for left in (0..self.width).step_by(TILE_SIZE) {
                let right = (left + TILE_SIZE).min(self.width);
                let rows = (first..first + band.len()).step_by(self.width);
                let pixels: Vec<usize> = rows.flat_map(|row| row + left..row + right).collect();
                for (pixel, value) in pixels.iter().zip(values_of(&pixels)) {
                    band[pixel - first] = value;
                }
            }
        });
        values
    }

    pub fn radius_range(&self) -> RadiusRange {
        RadiusRange {
            lowest: self.radii.iter().copied().fold(f32::MAX, f32::min),
            highest: self.radii.iter().copied().fold(0.0, f32::max),
        }
    }

    fn direction(&self, pixel: usize) -> Vec3 {
        let (sin_longitude, cos_longitude) = self.longitudes[pixel % self.width];
        let (ring_radius, north) = self.colatitudes[pixel / self.width];
        Vec3::new(
            sin_longitude * ring_radius,
            north,
            cos_longitude * ring_radius,
        )
    }

    /// The ground at some pixels, relative to the planet's centre.
    pub fn points(&self, pixels: &[usize]) -> Vec<Vec3> {
        let point = |&pixel: &usize| self.direction(pixel) * self.radii[pixel];
        pixels.iter().map(point).collect()
    }

    /// `None` on dry ground.
    pub fn water(&self, pixel: usize) -> Option<Water> {
        let radius = self.radii[pixel];
        let inland_depth = self.surfaces[pixel].water_radius - radius;
        Water::covering(self.sea_radius - radius, inland_depth)
    }

    /// `x` wraps round.
    fn radius(&self, x: usize, y: usize) -> f32 {
        self.radii[y * self.width + x % self.width]
    }

    /// The tangent-space normal (east, north, up), by central differences. They wrap round the
    /// sides and over the poles, so there is no seam.
    pub fn normal(&self, pixel: usize) -> Vec3 {
        let x = pixel % self.width;
        let y = pixel / self.width;
        let across_pole = self.radius(x + self.width / 2, y);
        let north = if y > 0 {
            self.radius(x, y - 1)
        } else {
            across_pole
        };
        let south = if y + 1 < self.height {
            self.radius(x, y + 1)
        } else {
            across_pole
        };
        let west = self.radius(x + self.width - 1, y);
        let east = self.radius(x + 1, y);

        // The distances between the two samples of each difference, in metres.
        let north_span = 2.0 * PI / self.height as f32 * self.radius(x, y);
        let east_span = north_span * self.direction(pixel).with_y(0.0).length();
        Vec3::new((west - east) / east_span, (south - north) / north_span, 1.0).normalize()
    }
}
