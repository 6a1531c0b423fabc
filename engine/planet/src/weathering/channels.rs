//! Cuts the beds and banks of rivers into the ground, and fills them.
//!
//! Saved planets depend on every figure here, so none can ever change.

use super::river::{River, RiverPoint};
use crate::globe::{Bounds, lerp, smoothstep};
use crate::samples::Samples;
use glam::Vec3;

/// A river's depth in its middle, as a share of its half width.
const DEPTH: f32 = 0.44;
/// Gentle enough to walk up.
const BANK_SLOPE: f32 = 0.7;
/// Ground that a stroke has heaped on a river is cut back to this slope.
const GORGE_SLOPE: f32 = 3.0;
/// Where the ground is lower than the water, a levee holds it in. These are in half widths: how far
/// it rises over the water, and how far its crest is from the middle.
const LEVEE_HEIGHT: f32 = 0.14;
const LEVEE_CREST: f32 = 1.7;
/// Banks reach this many half widths from the middle, and further where the cut is deep.
const REACH: f32 = 3.2;
const REACH_PER_METRE_CUT: f32 = 1.6;
/// The most that a cut adds, as a share of the planet's radius.
const MAX_CUT_REACH: f32 = 0.2;
/// The speed of level water, and the slope at which it is fastest.
const LEAST_SPEED: f32 = 0.3;
const FASTEST_SLOPE: f32 = 0.6;

#[derive(Debug)]
struct Segment {
    from: RiverPoint,
    to: RiverPoint,
    bounds: Bounds,
}

/// A segment, from the nearest point on it to a sample. Lengths are in metres.
#[derive(Clone, Copy)]
struct Nearest {
    distance: f32,
    half_width: f32,
    reach: f32,
    level: f32,
    flow: Vec3,
}

/// The index of each sample that a river reaches, with its nearest segment.
#[derive(Default)]
pub(crate) struct Riverside(Vec<(usize, Nearest)>);

#[derive(Debug)]
pub(super) struct Channels {
    segments: Vec<Segment>,
    planet_radius: f32,
    sea_radius: f32,
}

fn reach_of(point: &RiverPoint, planet_radius: f32) -> f32 {
    REACH * point.half_width + (REACH_PER_METRE_CUT * point.cut).min(MAX_CUT_REACH * planet_radius)
}

impl Channels {
    pub fn new(rivers: &[River], planet_radius: f32, sea_radius: f32) -> Self {
        let mut segments = Vec::new();
        for river in rivers {
            for &[from, to] in river.points.array_windows() {
                let reach = reach_of(&from, planet_radius).max(reach_of(&to, planet_radius))
                    / planet_radius;
                let bounds = Bounds::around(&[from.direction, to.direction]).grown(reach);
                segments.push(Segment { from, to, bounds });
            }
        }
        Self {
            segments,
            planet_radius,
            sea_radius,
        }
    }

    /// Cuts the rivers' valleys, and returns where the samples lie beside them.
    pub fn cut_valleys(&self, samples: &mut Samples) -> Riverside {
        let near: Vec<&Segment> = self
            .segments
            .iter()
            .filter(|segment| segment.bounds.overlaps(&samples.bounds))
            .collect();
        let mut riverside = Riverside::default();
        if near.is_empty() {
            return riverside;
        }
        for (index, &direction) in samples.directions.iter().enumerate() {
            if samples.surfaces[index].site == 0
                && let Some((nearest, ground)) =
                    self.cut_banks(&near, direction, samples.radii[index])
            {
                samples.radii[index] = ground;
                riverside.0.push((index, nearest));
            }
        }
        riverside
    }

    /// Shapes the beds and fills them, whatever has been done to the valleys since.
    pub fn fill(&self, samples: &mut Samples, riverside: &Riverside) {
        for &(index, nearest) in &riverside.0 {
            let surface = &mut samples.surfaces[index];
            let uncut = samples.radii[index];
            let standing = surface.water_radius.max(self.sea_radius);
            // The river is one with a lake or a sea that it is level with.
            let apart = smoothstep(
                0.0,
                LEVEE_HEIGHT * nearest.half_width,
                nearest.level - standing,
            );
            let ground = shape_channel(&nearest, uncut, apart);
            samples.radii[index] = ground;
            let is_in_channel = nearest.distance < nearest.half_width;
            if (is_in_channel || ground > nearest.level) && nearest.level >= surface.water_radius {
                let is_in_lake = surface.water_radius > 0.0;
                let flow = nearest.flow * if is_in_lake { apart } else { 1.0 };
                surface.water_radius = nearest.level;
                surface.flow = (flow * 127.0).to_array().map(|component| component as i8);
            }
        }
    }

    /// The nearest segment that reaches a direction, and the ground there under all their banks.
    fn cut_banks(
        &self,
        segments: &[&Segment],
        direction: Vec3,
        uncut: f32,
    ) -> Option<(Nearest, f32)> {
        let mut nearest: Option<Nearest> = None;
        let mut ground = uncut;
        for Segment { from, to, bounds } in segments {
            if direction.distance_squared(bounds.center) > bounds.radius * bounds.radius {
                continue;
            }
            let along = to.direction - from.direction;
            let offset = direction - from.direction;
            let unclamped = offset.dot(along) / along.length_squared().max(1e-20);
            let share = unclamped.clamp(0.0, 1.0);
            let distance = (offset - along * share).length() * self.planet_radius;
            let reach = lerp(
                reach_of(from, self.planet_radius),
                reach_of(to, self.planet_radius),
                share,
            );
            if distance >= reach {
                continue;
            }
            let half_width = lerp(from.half_width, to.half_width, share);
            // Upstream the bank rises with the river, or a steep one would undercut itself.
            let bank = lerp(from.level, to.level, unclamped.min(1.0))
                + BANK_SLOPE * (distance - half_width).max(0.0);
            ground = ground.min(lerp(uncut, bank, smoothstep(reach, 0.55 * reach, distance)));
            if nearest
                .is_none_or(|nearest| distance - half_width < nearest.distance - nearest.half_width)
            {
                let (heading, length) = along.normalize_and_length();
                let slope = (from.level - to.level) / (length * self.planet_radius).max(1e-6);
                nearest = Some(Nearest {
                    distance,
                    half_width,
                    reach,
                    level: lerp(from.level, to.level, share),
                    flow: heading * lerp(LEAST_SPEED, 1.0, (slope / FASTEST_SLOPE).min(1.0)),
                });
            }
        }
        Some((nearest?, ground))
    }
}

/// The ground with the river's bed and levee. `apart` is 0 where standing water needs no levee.
fn shape_channel(nearest: &Nearest, ground: f32, apart: f32) -> f32 {
    let Nearest {
        distance,
        half_width,
        reach,
        level,
        ..
    } = *nearest;
    let across = distance / half_width;
    if across < 1.0 {
        let bed = level - DEPTH * half_width * (1.0 - across * across);
        return lerp(ground.min(bed), bed, apart);
    }
    let rise = (BANK_SLOPE * (across - 1.0)).min(LEVEE_HEIGHT) * half_width;
    let weight = smoothstep(reach, LEVEE_CREST * half_width, distance) * apart;
    let wall = level + GORGE_SLOPE * (distance - half_width);
    let ground = lerp(
        ground,
        ground.min(wall),
        smoothstep(reach, 0.55 * reach, distance),
    );
    lerp(ground, ground.max(level + rise), weight)
}
