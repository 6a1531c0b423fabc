//! Craters: a bowl, a rim and a floor, blended smoothly. Saved planets depend on every constant here.

use crate::Layer;
use crate::kernel::{BATCH, Batch};
use crate::perlin::split_mix;
use glam::Vec3;

/// A rim slopes away to nothing at this many radii.
const REACH: f32 = 1.7;
const SOFTNESS: f32 = 0.3;

#[derive(Debug)]
pub(crate) struct Craters {
    /// Each one's direction and radius.
    all: Vec<(Vec3, f32)>,
    rim: f32,
    floor: f32,
}

/// The lesser of two, with the corner between them rounded.
fn soft_min(a: f32, b: f32) -> f32 {
    let nearness = (SOFTNESS - (a - b).abs()).max(0.0) / SOFTNESS;
    a.min(b) - nearness * nearness * SOFTNESS / 4.0
}

impl Craters {
    pub fn new(planet_seed: u32, layer: &Layer) -> Self {
        let mut state = u64::from(planet_seed) << 32 | u64::from(layer.seed);
        let mut share = || (split_mix(&mut state) >> 40) as f32 / 16_777_216.0;
        let crater = |rank: u32| {
            let y = share() * 2.0 - 1.0;
            let round = share() * std::f32::consts::TAU;
            let out = (1.0 - y * y).sqrt();
            let radius =
                layer.crater_size * (0.8 + 0.2 * share()) / (1.0 + 0.35 * rank as f32).sqrt();
            (
                Vec3::new(libm::cosf(round) * out, y, libm::sinf(round) * out),
                radius,
            )
        };
        Self {
            all: (0..layer.craters).map(crater).collect(),
            rim: layer.rim,
            floor: layer.crater_floor,
        }
    }

    /// The sum lies between these.
    pub fn bounds(&self) -> (f32, f32) {
        let radii: f32 = self.all.iter().map(|(_, radius)| radius).sum();
        (-radii * (self.floor + SOFTNESS), radii * 2.0 * self.rim)
    }

    pub fn sum(&self, points: &[Batch; 3]) -> Batch {
        let points: [Vec3; BATCH] =
            std::array::from_fn(|i| Vec3::from_array(points.each_ref().map(|axis| axis[i])));
        let (low, high) = points
            .iter()
            .fold((Vec3::MAX, Vec3::MIN), |(low, high), point| {
                (low.min(*point), high.max(*point))
            });
        let mut sums = [0.0; BATCH];
        for (center, radius) in self.all.iter().filter(|(center, radius)| {
            center.distance(center.clamp(low, high)) < radius * REACH * 1.01
        }) {
            for (sum, point) in sums.iter_mut().zip(points) {
                let out = point.distance(*center) / radius;
                let slope = (REACH - out).max(0.0) / (REACH - 1.0);
                let bowl = -soft_min(1.0 - out * out, self.floor);
                *sum += soft_min(bowl, self.rim * (slope * slope).min(2.0)) * radius;
            }
        }
        sums
    }
}
