//! Layers and masks, folded into a distance from the centre for each direction.

use crate::craters::Craters;
use crate::kernel::{BATCH, Batch, sum_octaves};
use crate::perlin::{Octave, octaves};
use crate::{Basis, Layer, LayerKind, Shape};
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
pub struct Heights {
    radius: f32,
    mountains: f32,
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
    heard: bool,
    craters: Option<Craters>,
    /// For each axis, the noise that bends the layer along it.
    warp: Option<[Vec<Octave>; 3]>,
}

impl Step {
    fn new(shape: &Shape, index: usize) -> Self {
        let own = &shape.layers[index];
        let layer = Layer {
            persistence: (own.persistence * shape.roughness).min(1.0),
            ..own.clone()
        };
        // Rougher octaves would raise the mean, and so the whole layer; the floor goes with them.
        let [plain, rough] = [own, &layer].map(|layer| {
            octaves(shape.seed, layer)
                .iter()
                .map(|octave| octave.weight)
                .sum::<f32>()
        });
        let is_craters = layer.kind == LayerKind::Craters;
        let bend = |axis: u32| {
            octaves(
                shape.seed,
                &Layer {
                    octaves: 2,
                    frequency: layer.frequency,
                    seed: !layer.seed ^ axis,
                    ..Layer::default()
                },
            )
        };
        Self {
            index,
            mask: shape.mask_of(index),
            heard: shape.is_heard(index),
            octaves: octaves(shape.seed, &layer),
            craters: is_craters.then(|| Craters::new(shape.seed, &layer)),
            warp: (layer.warp > 0.0).then(|| [0, 1, 2].map(bend)),
            layer: Layer {
                floor: layer.floor * if is_craters { 1.0 } else { rough / plain },
                ..layer
            },
        }
    }

    /// The most that it gives, before its mask.
    fn peak(&self) -> f32 {
        let summed = (
            0.0,
            self.octaves.iter().map(|octave| octave.weight).sum::<f32>(),
        );
        let (least, most) = self.craters.as_ref().map_or(summed, Craters::bounds);
        let [least, most] =
            [least, most].map(|sum| self.layer.strength * (self.stepped(sum) - self.layer.floor));
        least.max(most).max(0.0)
    }

    fn stepped(&self, sum: f32) -> f32 {
        if self.layer.kind != LayerKind::Terraces {
            return sum;
        }
        let level = (sum * self.layer.steps).floor();
        let within = sum * self.layer.steps;
        let riser = ((within - level - 0.35) / 0.3).clamp(0.0, 1.0);
        (level + riser * riser * (3.0 - 2.0 * riser)) / self.layer.steps
    }

    fn output(&self, instructions: Level, points: &[Batch; 3]) -> Batch {
        let layer = &self.layer;
        let kernel = |octaves: &[Octave], kind: LayerKind, points: &[Batch; 3]| {
            let mut sums = [0.0; BATCH];
            dispatch!(instructions, simd => sum_octaves(simd, octaves, kind, layer.gain, points, &mut sums));
            sums
        };
        let bent: Option<[Batch; 3]> = self.warp.as_ref().map(|warp| {
            let reach = 2.0 * layer.warp / layer.frequency.max(0.5);
            std::array::from_fn(|axis| {
                let bends = kernel(&warp[axis], LayerKind::Smooth, points);
                std::array::from_fn(|i| points[axis][i] + (bends[i] - 0.75) * reach)
            })
        });
        let points = bent.as_ref().unwrap_or(points);
        let mut sums = match (&self.craters, layer.basis) {
            (Some(craters), _) => craters.sum(points),
            (None, Basis::Perlin) => kernel(&self.octaves, layer.kind, points),
            (None, _) => std::array::from_fn(|i| {
                layer.sum_at(
                    &self.octaves,
                    Vec3::from_array(points.each_ref().map(|axis| axis[i])),
                ) as f32
            }),
        };
        if layer.kind == LayerKind::Terraces {
            sums = sums.map(|sum| self.stepped(sum));
        }
        let lowest = if layer.clamp { 0.0 } else { f32::MIN };
        sums.map(|sum| layer.strength * (sum - layer.floor).max(lowest))
    }
}

impl Heights {
    /// Uses the widest instructions that this CPU has.
    pub fn new(shape: &Shape) -> Self {
        Self::with_instructions(shape, Level::new())
    }

    pub(crate) fn with_instructions(shape: &Shape, instructions: Level) -> Self {
        let mut steps: Vec<_> = (0..shape.layers.len())
            .map(|index| Step::new(shape, index))
            .collect();
        steps.sort_by_cached_key(|step| shape.masks_of(step.index).count());
        let mut peaks = vec![0.0_f32; steps.len()];
        for step in &steps {
            peaks[step.index] =
                step.peak() * step.mask.map_or(1.0, |mask| peaks[mask].min(HIGHEST));
        }
        let ceiling =
            shape.radius * (1.001 + shape.mountains * peaks.iter().sum::<f32>()).min(HIGHEST);
        Self {
            radius: shape.radius,
            mountains: shape.mountains,
            ceiling,
            steps,
            instructions,
        }
    }

    /// The distance from the centre to the noise in each direction, on this thread.
    pub fn radii(&self, directions: &Directions) -> Vec<f32> {
        let mut radii = Vec::with_capacity(directions.batches.len() * BATCH);
        let mut outputs = vec![[0.0_f32; BATCH]; self.steps.len()];
        for points in &directions.batches {
            let mut total = [1.0_f32; BATCH];
            for step in &self.steps {
                let mut output = step.output(self.instructions, points);
                if let Some(mask) = step.mask {
                    output =
                        std::array::from_fn(|i| output[i] * outputs[mask][i].clamp(0.0, HIGHEST));
                }
                if step.heard {
                    total = std::array::from_fn(|i| total[i] + output[i] * self.mountains);
                }
                outputs[step.index] = output;
            }
            radii.extend(total.map(|total| self.radius * total.clamp(LOWEST, HIGHEST)));
        }
        radii.truncate(directions.count);
        radii
    }
}
