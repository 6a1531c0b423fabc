//! The ground that a shape's noise layers make, before any hand work. It sets the level of the sea.

use crate::grid::Grid;
use crate::heights::HeightField;
use crate::layer::Layer;
use crate::radius_range::RadiusRange;
use crate::samples::Samples;
use crate::sampling::fibonacci_sphere;
use crate::shape::Shape;
use glam::Vec3;
use std::sync::OnceLock;

/// The resolution of the grid that measures the height range, whatever the planet's is.
pub(crate) const HEIGHT_RANGE_RESOLUTION: u32 = 25;

/// The directions in the fixed sample that sets the sea level.
const SEA_SAMPLES: u32 = 6000;
/// Where this many more samples have exactly the same height, the ground is a plain.
const PLAIN_SAMPLES: usize = 20;
/// Metres of water over a plain that is flooded.
const PLAIN_FLOOD_DEPTH: f32 = 0.25;
/// A sea that covers everything is this many metres over the highest sample, and this share of the
/// range of heights more, to cover the peaks between samples.
const FULL_FLOOD_DEPTH: f32 = 1.0;
const FULL_FLOOD_MARGIN: f32 = 0.2;
/// Stretches the border noise to run from about -1 to 1.
const BORDER_NOISE_SCALE: f32 = 2.5;

#[derive(Debug)]
pub(crate) struct LayeredGround {
    pub heights: HeightField,
    height_range: OnceLock<RadiusRange>,
    /// The radii of the sea's sample, from the lowest.
    sorted_radii: OnceLock<Vec<f32>>,
    /// The noise that bends the borders of biomes.
    border_field: HeightField,
}

impl LayeredGround {
    pub fn new(shape: &Shape) -> Self {
        Self {
            heights: HeightField::new(shape),
            height_range: OnceLock::new(),
            sorted_radii: OnceLock::new(),
            border_field: border_field(shape.seed),
        }
    }

    pub fn sample(&self, directions: Vec<Vec3>) -> Samples {
        let radii = self.heights.radii(&directions.iter().copied().collect());
        Samples::new(directions, radii)
    }

    /// The radii of the lowest and highest ground in a fixed coarse sample.
    pub fn height_range(&self) -> RadiusRange {
        *self.height_range.get_or_init(|| {
            let grid = Grid::new(HEIGHT_RANGE_RESOLUTION);
            let directions = grid.points().map(|point| grid.direction(point));
            RadiusRange::enclosing(&self.heights.radii(&directions.collect()))
        })
    }

    /// 0 for no sea.
    pub fn sea_radius(&self, sea_level: f32) -> f32 {
        if sea_level > 0.0 {
            self.radius_covering(sea_level)
        } else {
            0.0
        }
    }

    /// The radius of a sea that covers this share of the surface, in a fixed sample.
    pub fn radius_covering(&self, share: f32) -> f32 {
        let sorted = self.sorted_radii.get_or_init(|| {
            let mut radii = self.heights.radii(&fibonacci_sphere(SEA_SAMPLES).collect());
            radii.sort_by(f32::total_cmp);
            radii
        });
        let radius_at = |rank: usize| sorted[rank.min(sorted.len() - 1)];
        let rank = (share * sorted.len() as f32) as usize;
        let radius = radius_at(rank);
        if share >= 1.0 {
            return radius + FULL_FLOOD_DEPTH + FULL_FLOOD_MARGIN * (radius - sorted[0]);
        }
        // A sea exactly level with a plain would z-fight with it.
        let is_plain = radius_at(rank + PLAIN_SAMPLES) == radius
            || radius_at(rank.saturating_sub(PLAIN_SAMPLES)) == radius;
        if is_plain {
            radius + PLAIN_FLOOD_DEPTH
        } else {
            radius
        }
    }

    /// For each point, a smooth noise from -1 to 1. It bends the borders of biomes and clumps scenery.
    pub fn border_noise(&self, points: impl Iterator<Item = Vec3>) -> impl Iterator<Item = f32> {
        let radii = self.border_field.radii(&points.collect());
        radii
            .into_iter()
            .map(|radius| ((radius - 1.0) * BORDER_NOISE_SCALE).clamp(-1.0, 1.0))
    }
}

/// The border noise, as the heights of a planet of radius 1.
fn border_field(seed: u32) -> HeightField {
    let layer = Layer {
        strength: 1.0,
        frequency: 2.6,
        octaves: 2,
        lacunarity: 3.1,
        persistence: 0.4,
        floor: 0.7,
        seed: u32::MAX,
        ..Layer::default()
    };
    HeightField::new(&Shape {
        radius: 1.0,
        seed,
        layers: vec![layer],
        ..Shape::default()
    })
}
