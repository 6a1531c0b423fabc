//! Craters: a bowl, a rim and a floor, blended smoothly. Saved planets depend on every constant here.

use crate::kernel::{BATCH, Batch, point_at};
use crate::layer::Layer;
use crate::perlin::{layer_seed, split_mix};
use glam::Vec3;
use std::f32::consts::TAU;

/// A rim slopes away to nothing at this many radii.
const RIM_EXTENT: f32 = 1.7;
/// The width of the blend between bowl, rim and floor.
const SMOOTHNESS: f32 = 0.3;
/// How quickly each crater is smaller than the one before.
const SIZE_FALLOFF: f32 = 0.35;

#[derive(Debug)]
struct Crater {
    /// On the unit sphere.
    center: Vec3,
    radius: f32,
}

#[derive(Debug)]
pub(crate) struct Craters {
    craters: Vec<Crater>,
    rim_height: f32,
    floor_depth: f32,
}

impl Craters {
    pub fn new(planet_seed: u32, layer: &Layer) -> Self {
        let mut state = layer_seed(planet_seed, layer);
        let mut craters = Vec::new();
        for rank in 0..layer.craters {
            let y = random_unit(&mut state) * 2.0 - 1.0;
            let longitude = random_unit(&mut state) * TAU;
            let size_jitter = 0.8 + 0.2 * random_unit(&mut state);
            let ring_radius = (1.0 - y * y).sqrt();
            craters.push(Crater {
                center: Vec3::new(
                    libm::cosf(longitude) * ring_radius,
                    y,
                    libm::sinf(longitude) * ring_radius,
                ),
                radius: layer.crater_size * size_jitter / (1.0 + SIZE_FALLOFF * rank as f32).sqrt(),
            });
        }
        Self {
            craters,
            rim_height: layer.rim,
            floor_depth: layer.crater_floor,
        }
    }

    /// A lower and an upper bound on [`Self::sum`].
    pub fn bounds(&self) -> (f32, f32) {
        let radii: f32 = self.craters.iter().map(|crater| crater.radius).sum();
        (
            -radii * (self.floor_depth + SMOOTHNESS),
            radii * 2.0 * self.rim_height,
        )
    }

    /// The height of all the craters together, at each point.
    pub fn sum(&self, points: &[Batch; 3]) -> Batch {
        let points: [Vec3; BATCH] = std::array::from_fn(|index| point_at(points, index));
        let mut min = Vec3::MAX;
        let mut max = Vec3::MIN;
        for point in points {
            min = min.min(point);
            max = max.max(point);
        }
        let mut sums = [0.0; BATCH];
        for &Crater { center, radius } in &self.craters {
            let touches_batch =
                center.distance(center.clamp(min, max)) < radius * RIM_EXTENT * 1.01;
            if !touches_batch {
                continue;
            }
            for (sum, point) in sums.iter_mut().zip(points) {
                *sum += self.profile(point.distance(center) / radius) * radius;
            }
        }
        sums
    }

    /// The height of a crater of radius 1, at a distance from its centre.
    #[inline]
    fn profile(&self, distance: f32) -> f32 {
        let slope = (RIM_EXTENT - distance).max(0.0) / (RIM_EXTENT - 1.0);
        let bowl = -smooth_min(1.0 - distance * distance, self.floor_depth);
        smooth_min(bowl, self.rim_height * (slope * slope).min(2.0))
    }
}

/// The quadratic smooth minimum.
fn smooth_min(a: f32, b: f32) -> f32 {
    let nearness = (SMOOTHNESS - (a - b).abs()).max(0.0) / SMOOTHNESS;
    a.min(b) - nearness * nearness * SMOOTHNESS / 4.0
}

/// A uniform random number from 0 to 1, with 24 bits.
fn random_unit(state: &mut u64) -> f32 {
    (split_mix(state) >> 40) as f32 / 16_777_216.0
}
