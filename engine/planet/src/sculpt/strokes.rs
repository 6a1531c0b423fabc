//! What brushes do to the ground.
//!
//! Saved planets depend on every figure here, so none can ever change.

use super::line::Line;
use crate::globe::{Bounds, chord, direction_of, lerp, ring, tangents};
use crate::samples::Samples;
use crate::stroke::{Brush, Stroke};
use fearless_simd::{Level, dispatch};
use glam::Vec3;

/// Smoothing fits a plane to the ground every so many radii along the stroke.
const PLANE_SPACING: f32 = 0.7;
/// Each is fitted to its middle and to a ring of so many points, so many radii out.
const PLANE_PROBES: usize = 8;
const PLANE_PROBE_DISTANCE: f32 = 0.7;
/// How many planes are fitted to one batch of samples.
const PLANES_PER_BATCH: usize = 7;
/// Probes are rounded to this share of the brush's radius, so that a change beneath one smoothing
/// stroke soon stops spreading to those that overlap it.
const PROBE_PRECISION: f32 = 1.0 / 256.0;
/// Flatten and paint have their full strength to about half the radius.
const HARDNESS: f32 = 1.8;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlacedStroke {
    pub stroke: Stroke,
    pub(super) line: Line,
    /// On the unit sphere.
    pub radius: f32,
    /// The radius that it flattens to.
    level: f32,
    /// For smoothing, one at each node.
    planes: Vec<Plane>,
}

/// The trend of the ground round a node.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Plane {
    radius: f32,
    gradient: Vec3,
}

impl PlacedStroke {
    /// `shorter` is the same stroke before it was drawn further, on the same ground.
    pub fn new(
        stroke: &Stroke,
        planet_radius: f32,
        beneath: &dyn Fn(Vec<Vec3>) -> Vec<f32>,
        shorter: Option<&Self>,
    ) -> Self {
        let points: Vec<Vec3> = stroke.points.iter().copied().map(direction_of).collect();
        let radius = chord(stroke.radius, planet_radius);
        let spacing = match stroke.brush {
            Brush::Smooth | Brush::Plant => PLANE_SPACING * radius,
            _ => f32::MAX,
        };
        let mut placed = Self {
            stroke: stroke.clone(),
            line: Line::through(&points, radius, spacing),
            radius,
            level: planet_radius + stroke.level,
            planes: shorter.map_or(Vec::new(), |shorter| shorter.planes.clone()),
        };
        if stroke.brush == Brush::Smooth {
            let planes = placed.fit_planes(&placed.line.nodes[placed.planes.len()..], beneath);
            placed.planes.extend(planes);
        }
        placed
    }

    pub fn nodes(&self) -> &[Vec3] {
        &self.line.nodes
    }

    /// The same stroke on ground that has changed within some bounds, or `None` if it is as it was.
    /// `changed` gains the bounds of the planes that have moved.
    pub(super) fn refitted(
        &self,
        beneath: &dyn Fn(Vec<Vec3>) -> Vec<f32>,
        changed: &mut Vec<Bounds>,
    ) -> Option<Self> {
        let around = |node: usize, radius: f32| Bounds {
            center: self.line.nodes[node],
            radius,
        };
        let is_stale = |&node: &usize| {
            let probes = around(node, PLANE_PROBE_DISTANCE * self.radius);
            changed.iter().any(|change| change.overlaps(&probes))
        };
        let stale: Vec<usize> = (0..self.planes.len()).filter(is_stale).collect();
        let nodes: Vec<Vec3> = stale.iter().map(|&node| self.line.nodes[node]).collect();
        let mut refitted = None;
        for (node, plane) in stale.into_iter().zip(self.fit_planes(&nodes, beneath)) {
            if plane != self.planes[node] {
                refitted.get_or_insert_with(|| self.clone()).planes[node] = plane;
                changed.push(around(node, self.radius));
            }
        }
        refitted
    }

    fn fit_planes(&self, nodes: &[Vec3], beneath: &dyn Fn(Vec<Vec3>) -> Vec<f32>) -> Vec<Plane> {
        let mut planes = Vec::with_capacity(nodes.len());
        let distance = PLANE_PROBE_DISTANCE * self.radius;
        let precision = PROBE_PRECISION * self.stroke.radius;
        for nodes in nodes.chunks(PLANES_PER_BATCH) {
            let probes: Vec<Vec3> = nodes
                .iter()
                .flat_map(|&node| ring(node, distance, PLANE_PROBES).chain([node]))
                .collect();
            let radii = beneath(probes.clone());
            for (probes, radii) in probes
                .chunks(PLANE_PROBES + 1)
                .zip(radii.chunks(PLANE_PROBES + 1))
            {
                let radii = radii
                    .iter()
                    .map(|radius| (radius / precision).round() * precision);
                let mean = radii.clone().sum::<f32>() / probes.len() as f32;
                let node = probes[PLANE_PROBES];
                let (east, north) = tangents(node);
                let mut moment = Vec3::ZERO;
                let mut spread = 0.0;
                for (probe, radius) in probes.iter().zip(radii) {
                    let offset =
                        east * (*probe - node).dot(east) + north * (*probe - node).dot(north);
                    moment += offset * (radius - mean);
                    spread += offset.length_squared() / 2.0;
                }
                planes.push(Plane {
                    radius: mean,
                    gradient: moment / spread.max(1e-20),
                });
            }
        }
        planes
    }

    /// For each sample, from 0 outside the stroke to 1 along its middle. `None` if all are outside.
    #[inline(always)]
    pub fn weights(&self, samples: &Samples) -> Option<Vec<f32>> {
        let mut weights = self.line.distances_squared(samples)?;
        let hardness = match self.stroke.brush {
            Brush::Flatten | Brush::Paint => HARDNESS,
            _ => 1.0,
        };
        for weight in &mut weights {
            *weight = (falloff(*weight) * hardness).min(1.0);
        }
        Some(weights)
    }

    pub fn apply(&self, samples: &mut Samples) {
        let brush = self.stroke.brush;
        if brush.moves_ground() {
            dispatch!(Level::new(), _ => self.move_ground(samples));
        }
    }

    #[inline(always)]
    fn move_ground(&self, samples: &mut Samples) {
        let Stroke {
            brush,
            height,
            strength,
            ..
        } = self.stroke;
        let Some(weights) = self.weights(samples) else {
            return;
        };
        if samples.has_lava && brush != Brush::Smooth {
            for (surface, weight) in samples.surfaces.iter_mut().zip(&weights) {
                surface.lava = (f32::from(surface.lava) * (1.0 - HARDNESS * weight).max(0.0)) as u8;
            }
        }
        if brush == Brush::Smooth {
            self.smooth(samples, &weights);
        } else if brush == Brush::Flatten {
            for (radius, weight) in samples.radii.iter_mut().zip(weights) {
                *radius = lerp(*radius, self.level, weight * strength);
            }
        } else {
            let rise = if brush == Brush::Raise {
                height
            } else {
                -height
            };
            for (radius, weight) in samples.radii.iter_mut().zip(weights) {
                *radius += rise * weight;
            }
        }
    }

    /// Moves the ground toward a blend of the planes near it.
    #[inline(always)]
    fn smooth(&self, samples: &mut Samples, weights: &[f32]) {
        let [xs, ys, zs] = &samples.axes;
        let count = weights.len();
        let mut pulls = vec![0.0_f32; count];
        let mut totals = vec![0.0_f32; count];
        let scale = 1.0 / (self.radius * self.radius);
        for (&center, plane) in self.line.nodes.iter().zip(&self.planes) {
            if !samples.bounds.overlaps(&Bounds {
                center,
                radius: self.radius,
            }) {
                continue;
            }
            let (xs, ys, zs, radii) = (
                &xs[..count],
                &ys[..count],
                &zs[..count],
                &samples.radii[..count],
            );
            for index in 0..count {
                let offset = Vec3::new(xs[index], ys[index], zs[index]) - center;
                let weight = falloff((offset.length_squared() * scale).min(1.0));
                pulls[index] += weight * (plane.radius + plane.gradient.dot(offset) - radii[index]);
                totals[index] += weight;
            }
        }
        let blends = pulls.iter().zip(&totals).zip(weights);
        for (radius, ((pull, total), weight)) in samples.radii.iter_mut().zip(blends) {
            *radius += pull / total.max(1e-3) * (weight * self.stroke.strength);
        }
    }
}

/// From 1 in the middle of a brush to 0 at its edge, with no slope at either.
#[inline(always)]
fn falloff(distance_squared: f32) -> f32 {
    (1.0 - distance_squared) * (1.0 - distance_squared)
}
