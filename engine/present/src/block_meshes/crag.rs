//! The tapering mass of rock under a floating block. It hangs from Y = 0, and is built in metres.
//!
//! An `extent` is half the block's width, the depth of the rock, and half the block's length.

use crate::piece_meshes::{FacetColor, Facets, ring};
use apsis_scene::Vertex;
use fastrand::Rng;
use glam::{Vec3, vec3};

/// From the top down: the share of the depth and of the width at each ledge, and the brightness above it.
const LEDGES: [(f32, f32, f32); 6] = [
    (0.12, 0.98, 1.0),
    (0.19, 0.86, 0.8),
    (0.38, 0.8, 1.0),
    (0.48, 0.62, 0.8),
    (0.74, 0.44, 0.92),
    (1.0, 0.0, 0.82),
];
/// A facet is about these metres wide, unless that makes more than this many along a side.
const FACET_WIDTH: f32 = 2.2;
const MAX_FACETS_PER_SIDE: f32 = 8.0;
/// Against the width and the depth.
const SIDEWAYS_JITTER: f32 = 0.13;
const VERTICAL_JITTER: f32 = 0.09;
/// Against a facet's brightness.
const SHADE_JITTER: f32 = 0.14;
const STRAND_SEGMENTS: u8 = 4;

const ROCK: FacetColor = [255, 255, 255, Vertex::ACCENT];
const EARTH: FacetColor = [170, 118, 84, 0];
const ROOT: FacetColor = [112, 72, 48, 0];
const VINE: FacetColor = [96, 190, 70, 8];
const ICICLE: FacetColor = [200, 236, 255, 14];

pub(super) fn bare(extent: Vec3, is_round: bool) -> Facets {
    Crag::new(extent, is_round, ROCK).facets
}

pub(super) fn earthy(extent: Vec3, is_round: bool) -> Facets {
    Crag::new(extent, is_round, EARTH).facets
}

pub(super) fn rooted(extent: Vec3, is_round: bool) -> Facets {
    let mut crag = Crag::new(extent, is_round, EARTH);
    let thickness = 0.05 + 0.012 * extent.y;
    for top in crag.rim.clone() {
        let length = extent.y * (0.25 + 0.4 * crag.random.f32());
        if crag.random.u8(..3) == 0 {
            crag.add_strand(top, 0.7 * length, thickness, VINE);
        } else {
            crag.add_strand(top, length, 1.3 * thickness, ROOT);
        }
    }
    crag.facets
}

pub(super) fn frozen(extent: Vec3, is_round: bool) -> Facets {
    let mut crag = Crag::new(extent, is_round, ROCK);
    let radius = 0.08 + 0.025 * extent.y;
    for corner in crag.rim.clone() {
        let length = extent.y * (0.2 + 0.4 * crag.random.f32());
        let top = crag.drawn_in(corner, radius);
        crag.add_spike(top, radius, length, ICICLE);
    }
    crag.facets
}

struct Crag {
    facets: Facets,
    random: Rng,
    extent: Vec3,
    /// The corners round its top.
    rim: Vec<Vec3>,
}

impl Crag {
    fn new(extent: Vec3, is_round: bool, top_color: FacetColor) -> Self {
        let mut crag = Self {
            facets: Facets::default(),
            random: Rng::with_seed(u64::from((extent.x + 3.0 * extent.z).to_bits())),
            extent,
            rim: rim(extent, is_round),
        };
        crag.add_mass(top_color);
        let half_width = extent.x.min(extent.z);
        for corner in crag.rim.clone().into_iter().step_by(3) {
            let top = crag.tapered(corner, 0.56).with_y(-0.2 * extent.y);
            let radius = half_width * (0.17 + 0.1 * crag.random.f32());
            let length = extent.y * (0.4 + 0.3 * crag.random.f32());
            crag.add_spike(top, radius, length, ROCK);
        }
        crag
    }

    /// Where a corner of the rim lies at a share of the width. A long crag narrows to a ridge.
    fn tapered(&self, corner: Vec3, width: f32) -> Vec3 {
        let half_width = self.extent.x.min(self.extent.z);
        let square = corner / self.extent;
        let rounded = square.lerp(square.normalize(), (1.8 * (1.0 - width)).min(1.0));
        let ridge = (self.extent - half_width) * (0.7 + 0.3 * width);
        rounded * (ridge + half_width * width)
    }

    /// A corner of the rim, moved toward the middle until something of this radius fits under the block.
    fn drawn_in(&self, corner: Vec3, radius: f32) -> Vec3 {
        corner * (1.0 - radius / self.extent.x.min(self.extent.z))
    }

    fn add_mass(&mut self, top_color: FacetColor) {
        // A gully or a buttress runs from the top to the bottom.
        let gullies: Vec<f32> = self.rim.iter().map(|_| self.random.f32()).collect();
        let mut upper = self.rim.clone();
        for (index, (depth, width, brightness)) in LEDGES.into_iter().enumerate() {
            let mut lower = Vec::new();
            for (corner, gully) in gullies.iter().enumerate() {
                let stray = (0.6 * gully + 0.4 * self.random.f32()) * (4.0 * depth).min(1.0);
                let place = self.tapered(
                    self.rim[corner],
                    width * (1.0 - 2.0 * SIDEWAYS_JITTER * stray),
                );
                // By its place, so that both sides of a ridge meet.
                let swell = (place.x + place.z).sin().abs() * 0.25 * depth * depth;
                let rise = VERTICAL_JITTER * self.random.f32() * width + swell;
                lower.push(place.with_y((rise - depth) * self.extent.y));
            }
            let color = if index < 2 { top_color } else { ROCK };
            self.add_band(&upper, &lower, shaded(color, brightness));
            upper = lower;
        }
    }

    fn add_band(&mut self, upper: &[Vec3], lower: &[Vec3], color: FacetColor) {
        let random = &mut self.random;
        self.facets.add_band(upper, lower, || {
            shaded(color, 1.0 - SHADE_JITTER * random.f32())
        });
    }

    fn add_spike(&mut self, top: Vec3, radius: f32, length: f32, color: FacetColor) {
        const SIDES: usize = 4;
        let waist = ring(top - Vec3::Y * 0.6 * length, 0.62 * radius, SIDES);
        self.add_band(&ring(top, radius, SIDES), &waist, color);
        self.add_band(
            &waist,
            &[top - Vec3::Y * length; SIDES],
            shaded(color, 0.88),
        );
    }

    /// A root or a vine, which wanders as it hangs.
    fn add_strand(&mut self, corner: Vec3, length: f32, radius: f32, color: FacetColor) {
        const SIDES: usize = 3;
        let wander = 0.08 * length;
        let top = self.drawn_in(corner, radius + wander);
        let mut upper = ring(self.drawn_in(corner, radius), radius, SIDES);
        for segment in 1..=STRAND_SEGMENTS {
            let along = f32::from(segment) / f32::from(STRAND_SEGMENTS);
            let stray = vec3(self.random.f32() - 0.5, 0.0, self.random.f32() - 0.5) * 1.4 * wander;
            let center = top + stray - Vec3::Y * along * length;
            let lower = ring(center, radius * (1.0 - along * along), SIDES);
            self.add_band(&upper, &lower, color);
            upper = lower;
        }
    }
}

/// Anticlockwise as seen from above.
fn rim(extent: Vec3, is_round: bool) -> Vec<Vec3> {
    let corners = [
        vec3(1.0, 0.0, 1.0),
        vec3(1.0, 0.0, -1.0),
        vec3(-1.0, 0.0, -1.0),
        vec3(-1.0, 0.0, 1.0),
    ];
    let mut rim = Vec::new();
    for (index, from) in corners.into_iter().enumerate() {
        let to = corners[(index + 1) % corners.len()];
        let facets = (((to - from) * extent).length() / FACET_WIDTH).round();
        let count = facets.clamp(3.0, MAX_FACETS_PER_SIDE);
        for step in 0..count as u8 {
            let corner = from.lerp(to, f32::from(step) / count);
            rim.push(if is_round { corner.normalize() } else { corner } * extent);
        }
    }
    rim
}

fn shaded([red, green, blue, glow]: FacetColor, brightness: f32) -> FacetColor {
    let [red, green, blue] = [red, green, blue].map(|part| (f32::from(part) * brightness) as u8);
    [red, green, blue, glow]
}
