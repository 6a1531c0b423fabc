//! Layers and masks, folded into a distance from the centre for each direction.

use crate::kernel::{BATCH, Batch, sum_octaves};
use crate::perlin::{Octave, octaves};
use crate::{Layer, Shape};
use fearless_simd::{Level, dispatch};
use glam::Vec3;

/// The ground never sinks below this share of the radius.
const LOWEST: f32 = 0.1;
/// Nor rises above this many radii, so that masks of masks stay finite.
const HIGHEST: f32 = 100.0;

/// Unit vectors, laid out for the kernel.
pub struct Directions {
    batches: Vec<[Batch; 3]>,
    count: usize,
}

impl FromIterator<Vec3> for Directions {
    fn from_iter<I: IntoIterator<Item = Vec3>>(directions: I) -> Self {
        let (mut batches, mut count) = (Vec::new(), 0);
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
pub struct Heights {
    radius: f32,
    /// A bound on every radius, from the parameters alone.
    pub(crate) ceiling: f32,
    /// Every mask comes before the layers that it masks.
    steps: Vec<Step>,
    instructions: Level,
}

#[derive(Debug)]
struct Step {
    index: usize,
    mask: Option<usize>,
    layer: Layer,
    octaves: Vec<Octave>,
}

impl Heights {
    /// Uses the widest instructions that this CPU has.
    pub fn new(shape: &Shape) -> Self {
        Self::with_instructions(shape, Level::new())
    }

    pub(crate) fn with_instructions(shape: &Shape, instructions: Level) -> Self {
        let step = |(index, layer): (usize, &Layer)| Step {
            index,
            mask: shape.mask_of(index),
            layer: layer.clone(),
            octaves: octaves(shape.seed, layer),
        };
        let mut steps: Vec<_> = shape.layers.iter().enumerate().map(step).collect();
        steps.sort_by_cached_key(|step| shape.masks_of(step.index).count());
        let mut peaks = vec![0.0_f32; steps.len()];
        for Step { index, mask, layer, octaves } in &steps {
            let most: f32 = octaves.iter().map(|octave| octave.weight).sum();
            let peak = (layer.strength * (most - layer.floor)).max(layer.strength * -layer.floor).max(0.0);
            peaks[*index] = peak * mask.map_or(1.0, |mask| peaks[mask].min(HIGHEST));
        }
        let ceiling = shape.radius * (1.001 + peaks.iter().sum::<f32>()).min(HIGHEST);
        Self { radius: shape.radius, ceiling, steps, instructions }
    }

    /// The distance from the centre to the noise in each direction, on this thread.
    pub fn radii(&self, directions: &Directions) -> Vec<f32> {
        let mut radii = Vec::with_capacity(directions.batches.len() * BATCH);
        let mut outputs = vec![[0.0_f32; BATCH]; self.steps.len()];
        for points in &directions.batches {
            let mut total = [1.0_f32; BATCH];
            for Step { index, mask, layer, octaves } in &self.steps {
                let mut output = [0.0; BATCH];
                dispatch!(self.instructions, simd => sum_octaves(simd, octaves, layer.kind, layer.gain, points, &mut output));
                let lowest = if layer.clamp { 0.0 } else { f32::MIN };
                output = output.map(|sum| layer.strength * (sum - layer.floor).max(lowest));
                if let Some(mask) = mask {
                    output = std::array::from_fn(|i| output[i] * outputs[*mask][i].clamp(0.0, HIGHEST));
                }
                total = std::array::from_fn(|i| total[i] + output[i]);
                outputs[*index] = output;
            }
            radii.extend(total.map(|total| self.radius * total.clamp(LOWEST, HIGHEST)));
        }
        radii.truncate(directions.count);
        radii
    }
}
