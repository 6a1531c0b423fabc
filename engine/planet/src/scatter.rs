//! Scatters scenery over a planet by rejection sampling, by biome, height, slope and clumping noise.

use crate::planet::Planet;
use crate::radius_range::RadiusRange;
use crate::sampling::direction_from;
use crate::scenery::SceneryLayer;
use crate::terrain::{GroundPoint, Terrain};
use glam::{Quat, Vec3};
use std::f32::consts::{PI, TAU};

/// The most candidates that one kind of scenery tries.
const MAX_CANDIDATES: f32 = 20_000.0;
/// Clumping rejects about half of the candidates, so there are this many for each piece wanted.
const CANDIDATES_PER_PIECE: f32 = 2.0;
/// The square metres that a density refers to.
const DENSITY_AREA: f32 = 1000.0;
/// Units of the clumping noise for each metre.
const CLUMP_FREQUENCY: f32 = 0.06;
/// Each kind of scenery samples that noise this many units further along.
const CLUMP_OFFSET_PER_KIND: f32 = 3.7;
/// How strongly that noise changes a candidate's chance, at full clumping.
const CLUMP_CONTRAST: f32 = 3.0;

// The least size and brightness of a piece against its kind's, and the range above that.
const MIN_SIZE: f32 = 0.7;
const SIZE_RANGE: f32 = 0.6;
const MIN_BRIGHTNESS: f32 = 0.8;
const BRIGHTNESS_RANGE: f32 = 0.4;

/// One piece of scenery.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SceneryInstance {
    /// Its kind's index in the planet's scenery.
    pub layer: usize,
    /// Relative to the planet's centre.
    pub position: Vec3,
    /// It turns +Y away from the centre.
    pub rotation: Quat,
    /// A factor on its kind's size.
    pub size: f32,
    /// A factor on its kind's colour.
    pub brightness: f32,
}

/// A spot that may get a piece of scenery, with uniform random numbers from 0 to 1 for the rest.
struct Candidate {
    up: Vec3,
    acceptance: f32,
    yaw: f32,
    size: f32,
    brightness: f32,
}

impl Candidate {
    fn random(rng: &mut fastrand::Rng) -> Self {
        let y = rng.f32() * 2.0 - 1.0;
        let longitude = rng.f32() * TAU;
        Self {
            up: direction_from(y, libm::cosf(longitude), libm::sinf(longitude)),
            acceptance: rng.f32(),
            yaw: rng.f32(),
            size: rng.f32(),
            brightness: rng.f32(),
        }
    }
}

impl Planet {
    pub fn scatter(&self, terrain: &Terrain) -> Vec<SceneryInstance> {
        let mut pieces = Vec::new();
        for index in 0..self.scenery.len() {
            self.scatter_kind(terrain, index, &mut pieces);
        }
        pieces
    }

    fn scatter_kind(&self, terrain: &Terrain, index: usize, pieces: &mut Vec<SceneryInstance>) {
        let kind = &self.scenery[index];
        let RadiusRange {
            lowest: shore,
            highest: peak,
        } = self.color_radii(terrain);
        let area = 4.0 * PI * shore * shore;
        let count =
            (CANDIDATES_PER_PIECE * kind.density * area / DENSITY_AREA).min(MAX_CANDIDATES) as u32;
        let mut rng = fastrand::Rng::with_seed(u64::from(self.shape.seed) << 8 | index as u64);
        let candidates: Vec<_> = (0..count).map(|_| Candidate::random(&mut rng)).collect();

        let directions = candidates.iter().map(|candidate| candidate.up);
        let clump_points = directions
            .clone()
            .map(|up| up * (CLUMP_FREQUENCY * shore) + CLUMP_OFFSET_PER_KIND * index as f32);
        let clump_noise: Vec<f32> = terrain.border_noise(clump_points).collect();
        let border_noise: Vec<f32> = terrain.border_noise(directions).collect();
        let required_biome = self.required_biome(kind);
        let min_slope_cosine = libm::cosf(kind.max_slope.to_radians());

        for (sample, candidate) in candidates.iter().enumerate() {
            let up = candidate.up;
            let GroundPoint { radius, normal } = terrain.ground(up);
            let height = ((radius - shore) / (peak - shore)).min(1.0);
            let chance = 0.5 + CLUMP_CONTRAST * kind.clumping * clump_noise[sample];
            let is_accepted = (kind.lowest..=kind.highest).contains(&height)
                && normal.dot(up) >= min_slope_cosine
                && candidate.acceptance < chance;
            if !is_accepted {
                continue;
            }
            if let Some(biome) = required_biome {
                let latitude = self.colors.latitude(up, border_noise[sample]);
                if self.colors.biome_at(latitude) != biome {
                    continue;
                }
            }
            pieces.push(SceneryInstance {
                layer: index,
                position: up * radius,
                rotation: Quat::from_rotation_arc(Vec3::Y, up)
                    * Quat::from_rotation_y(candidate.yaw * TAU),
                size: MIN_SIZE + SIZE_RANGE * candidate.size,
                brightness: MIN_BRIGHTNESS + BRIGHTNESS_RANGE * candidate.brightness,
            });
        }
    }

    /// The index of the biome that a kind of scenery is limited to, if it is.
    fn required_biome(&self, kind: &SceneryLayer) -> Option<usize> {
        if kind.biome.is_empty() {
            return None;
        }
        self.colors
            .biome_names()
            .position(|name| name == kind.biome)
    }
}
