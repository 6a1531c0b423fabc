//! The height field: a shape's layers and masks, combined into a radius for each direction.

use crate::craters::Craters;
use crate::height_map::LayerImage;
use crate::kernel::{BATCH, Batch, point_at, sum_octaves};
use crate::layer::{Basis, Layer, LayerKind};
use crate::perlin::{Octave, octaves};
use crate::shape::Shape;
use fearless_simd::{Level, dispatch};
use glam::Vec3;

/// The ground never sinks below this share of the radius.
const MIN_HEIGHT: f32 = 0.1;
/// Nor rises above this many radii, so that masks of masks stay finite.
const MAX_HEIGHT: f32 = 100.0;

// The slope between two terraces starts this far through a step, and takes this much of it.
const RISER_START: f32 = 0.35;
const RISER_WIDTH: f32 = 0.3;

const WARP_OCTAVES: u32 = 2;
/// The mean of the warp's noise, which is subtracted so that it displaces both ways.
const WARP_MEAN: f32 = 0.75;

/// Unit vectors, in the batches that the kernel takes.
pub struct Directions {
    batches: Vec<[Batch; 3]>,
    count: usize,
}

impl FromIterator<Vec3> for Directions {
    fn from_iter<I: IntoIterator<Item = Vec3>>(directions: I) -> Self {
        let mut batches = Vec::new();
        let mut count = 0;
        for direction in directions {
            if count % BATCH == 0 {
                batches.push([[0.0; BATCH]; 3]);
            }
            for (axis, values) in batches[count / BATCH].iter_mut().enumerate() {
                values[count % BATCH] = direction[axis];
            }
            count += 1;
        }
        Self { batches, count }
    }
}

/// A shape, ready to be sampled.
#[derive(Debug)]
pub struct HeightField {
    radius: f32,
    mountains: f32,
    /// An upper bound on every radius, from the parameters alone.
    pub(crate) max_radius: f32,
    /// Every mask comes before the layers that it masks.
    layers: Vec<PreparedLayer>,
    simd_level: Level,
}

impl HeightField {
    /// Uses the widest SIMD instructions that this CPU has.
    pub fn new(shape: &Shape) -> Self {
        Self::with_simd_level(shape, Level::new())
    }

    pub(crate) fn with_simd_level(shape: &Shape, simd_level: Level) -> Self {
        let mut layers: Vec<_> = (0..shape.layers.len())
            .map(|index| PreparedLayer::new(shape, index))
            .collect();
        layers.sort_by_cached_key(|layer| shape.mask_chain(layer.index).count());
        let mut peaks = vec![0.0_f32; layers.len()];
        for layer in &layers {
            let mask_peak = layer.mask.map_or(1.0, |mask| peaks[mask].min(MAX_HEIGHT));
            peaks[layer.index] = layer.max_output() * mask_peak;
        }
        // The extra thousandth allows for rounding.
        let max_height = 1.001 + shape.mountains * peaks.iter().sum::<f32>();
        Self {
            radius: shape.radius,
            mountains: shape.mountains,
            max_radius: shape.radius * max_height.min(MAX_HEIGHT),
            layers,
            simd_level,
        }
    }

    /// The distance from the centre to the ground in each direction, computed on this thread.
    pub fn radii(&self, directions: &Directions) -> Vec<f32> {
        let mut radii = Vec::with_capacity(directions.batches.len() * BATCH);
        let mut outputs = vec![[0.0_f32; BATCH]; self.layers.len()];
        for points in &directions.batches {
            let count = (directions.count - radii.len()).min(BATCH);
            let mut total = [1.0_f32; BATCH];
            for layer in &self.layers {
                let mut output = layer.output(self.simd_level, points, count);
                if let Some(mask) = layer.mask {
                    output = std::array::from_fn(|i| {
                        output[i] * outputs[mask][i].clamp(0.0, MAX_HEIGHT)
                    });
                }
                if layer.is_active {
                    total = std::array::from_fn(|i| total[i] + output[i] * self.mountains);
                }
                outputs[layer.index] = output;
            }
            radii.extend(total.map(|total| self.radius * total.clamp(MIN_HEIGHT, MAX_HEIGHT)));
        }
        radii.truncate(directions.count);
        radii
    }
}

/// A layer, with everything that can be worked out before sampling it.
#[derive(Debug)]
struct PreparedLayer {
    /// In the shape's layers.
    index: usize,
    mask: Option<usize>,
    /// With the shape's roughness applied.
    params: Layer,
    octaves: Vec<Octave>,
    /// Whether it adds to the ground. If not, it can still be a mask.
    is_active: bool,
    craters: Option<Craters>,
    /// For domain warping, the noise that displaces points along each axis.
    warp: Option<[Vec<Octave>; 3]>,
}

impl PreparedLayer {
    fn new(shape: &Shape, index: usize) -> Self {
        let original = &shape.layers[index];
        let mut params = original.clone();
        params.persistence = (original.persistence * shape.roughness).min(1.0);
        let rough_octaves = octaves(shape.seed, &params);

        let mut craters = None;
        if params.kind == LayerKind::Craters {
            craters = Some(Craters::new(shape.seed, &params));
        } else if params.kind != LayerKind::Image {
            // Rougher octaves have a higher mean. Raising the floor with it keeps the layer's height.
            params.floor *=
                total_weight(&rough_octaves) / total_weight(&octaves(shape.seed, original));
        }
        let mut warp = None;
        if params.warp > 0.0 {
            warp = Some(std::array::from_fn(|axis| {
                warp_octaves(shape.seed, &params, axis as u32)
            }));
        }
        Self {
            index,
            mask: shape.mask_of(index),
            params,
            octaves: rough_octaves,
            is_active: shape.is_layer_active(index),
            craters,
            warp,
        }
    }

    /// An upper bound on its output, before its mask.
    fn max_output(&self) -> f32 {
        let (min_sum, max_sum) = match &self.craters {
            Some(craters) => craters.bounds(),
            None if self.params.kind == LayerKind::Image => (0.0, 1.0),
            None => (0.0, total_weight(&self.octaves)),
        };
        // With a negative strength, the least sum gives the greatest output.
        let output = |sum: f32| self.params.strength * (self.terraced(sum) - self.params.floor);
        output(min_sum).max(output(max_sum)).max(0.0)
    }

    /// For a terraces layer, quantises a sum into flat steps with smooth risers between them.
    fn terraced(&self, sum: f32) -> f32 {
        if self.params.kind != LayerKind::Terraces {
            return sum;
        }
        let scaled = sum * self.params.steps;
        let step = scaled.floor();
        let riser = ((scaled - step - RISER_START) / RISER_WIDTH).clamp(0.0, 1.0);
        (step + riser * riser * (3.0 - 2.0 * riser)) / self.params.steps
    }

    /// Its output at the first `count` points, before its mask.
    fn output(&self, simd_level: Level, points: &[Batch; 3], count: usize) -> Batch {
        let params = &self.params;
        let warped = self.warped(simd_level, points);
        let points = warped.as_ref().unwrap_or(points);
        let mut sums = if let Some(craters) = &self.craters {
            craters.sum(points)
        } else if params.kind == LayerKind::Image {
            sample_image(&params.image, points, count)
        } else if params.basis == Basis::Perlin {
            self.run_kernel(simd_level, &self.octaves, params.kind, points)
        } else {
            crate::bases::sum(simd_level, params, &self.octaves, points, count)
        };
        if params.kind == LayerKind::Terraces {
            sums = sums.map(|sum| self.terraced(sum));
        }
        let lowest = if params.clamp { 0.0 } else { f32::MIN };
        sums.map(|sum| params.strength * (sum - params.floor).max(lowest))
    }

    /// The points after domain warping, if the layer has any.
    #[inline]
    fn warped(&self, simd_level: Level, points: &[Batch; 3]) -> Option<[Batch; 3]> {
        let warp = self.warp.as_ref()?;
        let amplitude = 2.0 * self.params.warp / self.params.frequency.max(0.5);
        Some(std::array::from_fn(|axis| {
            let noise = self.run_kernel(simd_level, &warp[axis], LayerKind::Smooth, points);
            std::array::from_fn(|i| points[axis][i] + (noise[i] - WARP_MEAN) * amplitude)
        }))
    }

    #[inline]
    fn run_kernel(
        &self,
        simd_level: Level,
        octaves: &[Octave],
        kind: LayerKind,
        points: &[Batch; 3],
    ) -> Batch {
        let mut sums = [0.0; BATCH];
        dispatch!(simd_level, simd => sum_octaves(simd, octaves, kind, self.params.gain, points, &mut sums));
        sums
    }
}

/// Its height at the first `count` points. An image that has not loaded counts as black.
fn sample_image(image: &LayerImage, points: &[Batch; 3], count: usize) -> Batch {
    let mut heights = [0.0; BATCH];
    if let LayerImage::Loaded(map) = image {
        for (index, height) in heights.iter_mut().enumerate().take(count) {
            *height = map.sample(point_at(points, index));
        }
    }
    heights
}

fn total_weight(octaves: &[Octave]) -> f32 {
    octaves.iter().map(|octave| octave.weight).sum()
}

fn warp_octaves(planet_seed: u32, layer: &Layer, axis: u32) -> Vec<Octave> {
    let warp = Layer {
        octaves: WARP_OCTAVES,
        frequency: layer.frequency,
        seed: !layer.seed ^ axis,
        ..Layer::default()
    };
    octaves(planet_seed, &warp)
}
