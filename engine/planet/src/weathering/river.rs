//! One river: its course, its widths, and a surface that only ever descends.

use crate::globe::{Bounds, lerp};
use crate::samples::Samples;
use crate::sculpt::FLAT_EDGE;
use glam::Vec3;

/// A river's surface lies this share of its half width under the ground that it crosses.
const INSET: f32 = 0.22;
/// How many points are sampled together.
const BATCH: usize = 32;
/// The most points that a river has. A longer one has them further apart.
const MAX_POINTS: f32 = 2000.0;
/// A river passes a flat site this many of its half widths away.
const SITE_CLEARANCE: f32 = 1.8;
const DETOUR_PASSES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RiverPoint {
    pub direction: Vec3,
    /// Metres from the planet's centre to the water.
    pub level: f32,
    /// In metres.
    pub half_width: f32,
    /// The metres of ground that were cut away above the water.
    pub(super) cut: f32,
}

impl RiverPoint {
    pub(super) fn new(direction: Vec3, half_width: f32) -> Self {
        Self {
            direction,
            level: 0.0,
            half_width,
            cut: 0.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RiverMouth {
    Sea,
    /// On a planet with no sea, a lake on the lowest ground.
    Lake,
    /// It joins the river with this index, which is an earlier one.
    River(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct River {
    /// From its source to its mouth.
    pub points: Vec<RiverPoint>,
    pub mouth: RiverMouth,
}

impl River {
    /// Takes the corners off a course that follows a grid.
    pub(super) fn smooth(&mut self, passes: usize) {
        for _ in 0..passes {
            let before = self.points.clone();
            for (point, [previous, own, next]) in
                self.points.iter_mut().skip(1).zip(before.array_windows())
            {
                point.direction = (previous.direction + 2.0 * own.direction + next.direction)
                    .normalize_or(own.direction);
                point.half_width =
                    (previous.half_width + 2.0 * own.half_width + next.half_width) / 4.0;
            }
        }
    }

    /// On the unit sphere.
    pub(super) fn length(&self) -> f32 {
        self.points
            .array_windows()
            .map(|[from, to]| from.direction.distance(to.direction))
            .sum()
    }

    /// Spaces its points evenly, about `spacing` apart on the unit sphere. Its ends stay.
    pub(super) fn resample(&mut self, spacing: f32) {
        let length = self.length();
        let pieces = (length / spacing).ceil().clamp(1.0, MAX_POINTS);
        let mut points = vec![self.points[0]];
        let mut start = 0.0;
        for [from, to] in self.points.array_windows() {
            let span = from.direction.distance(to.direction);
            while points.len() < pieces as usize {
                let share = (points.len() as f32 * length / pieces - start) / span.max(1e-9);
                if share > 1.0 {
                    break;
                }
                let direction = from
                    .direction
                    .lerp(to.direction, share)
                    .normalize_or(from.direction);
                points.push(RiverPoint::new(
                    direction,
                    lerp(from.half_width, to.half_width, share),
                ));
            }
            start += span;
        }
        points.extend(self.points.last());
        self.points = points;
    }

    /// Bends it round flat sites.
    pub(super) fn avoid(&mut self, sites: &[Bounds], planet_radius: f32, spacing: f32) {
        for pass in 0..DETOUR_PASSES {
            let mut has_moved = false;
            for point in &mut self.points {
                for site in sites {
                    let clearance =
                        FLAT_EDGE * site.radius + SITE_CLEARANCE * point.half_width / planet_radius;
                    let offset = point.direction - site.center;
                    if offset.length() < clearance {
                        let outward = offset
                            .reject_from_normalized(site.center)
                            .normalize_or(site.center.any_orthonormal_vector());
                        point.direction = (site.center + outward * clearance).normalize();
                        has_moved = true;
                    }
                }
            }
            if !has_moved {
                return;
            }
            if pass + 1 < DETOUR_PASSES {
                self.resample(spacing);
                self.smooth(1);
            }
        }
    }

    /// Gives it a surface that follows the ground down, cuts through whatever rises, and is never
    /// under its mouth or a lake further on. It is at the mouth's level within `mouth_reach` of its end.
    pub(super) fn set_levels(
        &mut self,
        mouth_level: f32,
        mouth_reach: f32,
        sample: &dyn Fn(Vec<Vec3>) -> Samples,
    ) {
        let mut grounds = Vec::new();
        let mut lakes = Vec::new();
        for points in self.points.chunks(BATCH) {
            let samples = sample(points.iter().map(|point| point.direction).collect());
            for (ground, surface) in samples.radii.iter().zip(&samples.surfaces) {
                grounds.push(*ground);
                lakes.push(if surface.water_radius > *ground {
                    surface.water_radius
                } else {
                    0.0
                });
            }
        }
        let mut level = f32::MAX;
        for (index, point) in self.points.iter_mut().enumerate() {
            level = level.min(lakes[index].max(grounds[index] - INSET * point.half_width));
            point.level = level;
        }
        let end = self.points[self.points.len() - 1].direction;
        for point in self
            .points
            .iter_mut()
            .rev()
            .take_while(|point| point.direction.distance(end) <= mouth_reach)
        {
            point.level = mouth_level;
        }
        let mut floor = mouth_level;
        for (index, point) in self.points.iter_mut().enumerate().rev() {
            floor = floor.max(lakes[index]);
            point.level = point.level.max(floor);
            point.cut = (grounds[index] - point.level).max(0.0);
        }
    }
}
