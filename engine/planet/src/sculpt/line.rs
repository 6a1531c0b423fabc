//! A line with a width on the unit sphere, and how far samples are from it.

use crate::globe::Bounds;
use crate::samples::Samples;
use fearless_simd::{Level, dispatch};
use glam::Vec3;

/// The most pieces that the arc between two points is cut into.
const MAX_PIECES: f32 = 32.0;

/// Straight segments between nodes. They are short enough to stay near the sphere.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Line {
    pub nodes: Vec<Vec3>,
    /// Half its width at each node.
    pub radii: Vec<f32>,
}

impl Line {
    /// A line of one radius, with nodes no more than about `spacing` apart. More points only add
    /// nodes at its end.
    pub fn through(points: &[Vec3], radius: f32, spacing: f32) -> Self {
        // A segment this long sags by a twentieth of the radius.
        let spacing = spacing.min((0.4 * radius).sqrt());
        let mut nodes: Vec<Vec3> = points.iter().take(1).copied().collect();
        for &[from, to] in points.array_windows() {
            let pieces = (from.distance(to) / spacing).ceil().clamp(1.0, MAX_PIECES);
            for piece in 1..pieces as u32 {
                nodes.push(from.slerp(to, piece as f32 / pieces).normalize());
            }
            nodes.push(to);
        }
        Self {
            radii: vec![radius; nodes.len()],
            nodes,
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(&self.nodes).grown(self.radii.iter().copied().fold(0.0, f32::max))
    }

    /// The bounds of the segment that ends at a node. The first node's is a dot.
    #[inline]
    pub fn segment_bounds(&self, node: usize) -> Bounds {
        let start = node.saturating_sub(1);
        let [from, to] = [self.nodes[start], self.nodes[node]];
        Bounds {
            center: from.midpoint(to),
            radius: from.distance(to) / 2.0 + self.radii[start].max(self.radii[node]),
        }
    }

    /// For each sample, the square of its distance from the line in half widths, and at most 1.
    /// `None` if they are all outside it.
    pub fn distances_squared(&self, samples: &Samples) -> Option<Vec<f32>> {
        dispatch!(Level::new(), _ => self.near_segments(samples))
    }

    #[inline(always)]
    fn near_segments(&self, samples: &Samples) -> Option<Vec<f32>> {
        let mut distances = None;
        for node in 0..self.nodes.len() {
            if self.segment_bounds(node).overlaps(&samples.bounds) {
                let distances = distances.get_or_insert_with(|| vec![1.0; samples.radii.len()]);
                self.near_segment(node, &samples.axes, distances);
            }
        }
        distances
    }

    #[inline(always)]
    fn near_segment(&self, node: usize, [xs, ys, zs]: &[Vec<f32>; 3], distances: &mut [f32]) {
        let start = node.saturating_sub(1);
        let from = self.nodes[start];
        let along = self.nodes[node] - from;
        let projection = along / along.length_squared().max(1e-20);
        let scale = 1.0 / self.radii[start];
        let scale_change = 1.0 / self.radii[node] - scale;
        for (((distance, x), y), z) in distances.iter_mut().zip(xs).zip(ys).zip(zs) {
            let offset = Vec3::new(*x, *y, *z) - from;
            let share = offset.dot(projection).clamp(0.0, 1.0);
            let scale = scale + scale_change * share;
            let squared = (offset - along * share).length_squared() * (scale * scale);
            // An `if` here becomes a masked store, which is slower.
            *distance = distance.min(squared);
        }
    }
}

/// A Catmull-Rom curve through some directions, so that a path of few points has no corners.
pub(crate) fn rounded(points: &[Vec3]) -> Vec<Vec3> {
    const PIECES: u32 = 4;
    let mut curve: Vec<Vec3> = points.iter().take(1).copied().collect();
    for (index, &[from, to]) in points.array_windows().enumerate() {
        let before = points[index.saturating_sub(1)];
        let after = points[(index + 2).min(points.len() - 1)];
        // Tangents no longer than the segment keep the curve from looping.
        let length = from.distance(to);
        let leaving = ((to - before) / 2.0).clamp_length_max(length);
        let arriving = ((after - from) / 2.0).clamp_length_max(length);
        for piece in 1..=PIECES {
            let share = piece as f32 / PIECES as f32;
            let rest = 1.0 - share;
            let point = from.lerp(to, share * share * (3.0 - 2.0 * share))
                + (leaving * rest - arriving * share) * (share * rest);
            curve.push(point.normalize_or(from.any_orthonormal_vector()));
        }
    }
    curve
}
