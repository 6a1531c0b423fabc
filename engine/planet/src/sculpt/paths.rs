//! The shapes of land, ridges and canyons that follow a path.
//!
//! Saved planets depend on every figure here, so none can ever change.

use super::detail::detail_noise;
use super::line::{Line, rounded};
use super::stamps::{flank, out_of_the_sea};
use crate::globe::{chord, direction_of, lerp, smoothstep};
use crate::ground_path::{GroundPath, PathKind};
use crate::samples::Samples;
use glam::Vec3;

/// The share of its width that a path has at its ends.
const END_WIDTH: f32 = 0.2;
/// Ridges and canyons reach their full height this many half widths from their ends.
const END_RUN: f32 = 2.5;
/// The width of a ridge's crest, in half widths.
const CREST: f32 = 0.14;

#[derive(Debug, PartialEq)]
pub(crate) struct PlacedPath {
    pub path: GroundPath,
    pub(super) line: Line,
    /// Half its greatest width, on the unit sphere.
    radius: f32,
    sea_radius: f32,
}

impl PlacedPath {
    pub fn new(path: &GroundPath, planet_radius: f32, sea_radius: f32) -> Self {
        let points: Vec<Vec3> = path.points.iter().copied().map(direction_of).collect();
        let radius = chord(path.width / 2.0, planet_radius);
        let mut line = Line::through(&rounded(&points), radius, radius / 2.0);
        taper(&mut line, path.kind);
        Self {
            path: path.clone(),
            line,
            radius,
            sea_radius,
        }
    }

    /// It falls toward the ends, so that a ridge can be climbed and a canyon walked into.
    fn share_of_height(&self, direction: Vec3) -> f32 {
        let nodes = &self.line.nodes;
        let [first, middle, last] = [0, nodes.len() / 2, nodes.len() - 1].map(|node| nodes[node]);
        let from_end = |point: Vec3| point.distance(first).min(point.distance(last));
        let run = (END_RUN * self.radius).min(from_end(middle));
        // A path that is hardly longer than it is wide keeps its height.
        let at_end = lerp(1.0, 0.1, (run / self.radius).min(1.0));
        lerp(
            at_end,
            1.0,
            smoothstep(0.0, run.max(1e-9), from_end(direction)),
        )
    }

    pub fn apply(&self, samples: &mut Samples) {
        let Some(distances) = self.line.distances_squared(samples) else {
            return;
        };
        let points = samples
            .directions
            .iter()
            .map(|direction| *direction / self.radius);
        // Land is broad, so it takes finer noise.
        let frequency = if self.path.kind == PathKind::Land {
            2.1
        } else {
            0.8
        };
        let outline = detail_noise(points.clone().map(|point| point * frequency));
        let relief = detail_noise(points.map(|point| point * (1.25 * frequency) + 31.0));
        let height = self.path.height_or_usual();
        for (index, ground) in samples.radii.iter_mut().enumerate() {
            let distance = distances[index].sqrt();
            if distance >= 1.0 {
                continue;
            }
            let ragged = (distance * (1.17 + 0.17 * outline[index])).min(1.0);
            let hollow = relief[index].abs();
            let full_height = height * self.share_of_height(samples.directions[index]);
            *ground = match self.path.kind {
                PathKind::Land => {
                    let hills = height * (0.62 + 0.38 * relief[index]);
                    out_of_the_sea(*ground, self.sea_radius, ragged, hills)
                }
                PathKind::Ridge => {
                    // The crest is rounded, so that it is no knife's edge.
                    let climb =
                        (1.0 - (ragged * ragged + CREST * CREST).sqrt()).max(0.0) / (1.0 - CREST);
                    *ground + full_height * flank(climb) * (1.0 - 0.45 * hollow)
                }
                PathKind::Canyon => {
                    // Two walls, with a ledge between them.
                    let cut =
                        0.4 * smoothstep(1.0, 0.76, ragged) + 0.6 * smoothstep(0.68, 0.3, ragged);
                    *ground - full_height * cut
                }
                PathKind::River => *ground,
            };
        }
    }
}

/// Narrows a line toward its ends. Land narrows all the way from its middle, so an arc is a crescent.
fn taper(line: &mut Line, kind: PathKind) {
    let mut lengths = vec![0.0];
    for [from, to] in line.nodes.array_windows() {
        lengths.push(lengths[lengths.len() - 1] + from.distance(*to));
    }
    let total = lengths[lengths.len() - 1];
    for (radius, length) in line.radii.iter_mut().zip(lengths) {
        let run = if kind == PathKind::Land {
            total / 2.0
        } else {
            END_RUN * *radius
        };
        // A path that is hardly longer than it is wide stays round.
        let end_width = lerp(1.0, END_WIDTH, (total / (4.0 * *radius)).min(1.0));
        let from_end = (length.min(total - length) / run.min(total / 2.0).max(1e-9)).min(1.0);
        *radius *= lerp(end_width, 1.0, from_end * (2.0 - from_end));
    }
}
