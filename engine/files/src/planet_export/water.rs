//! The colour of a planet's water: a still likeness of what its shaders draw.

use apsis_planet::{EmissiveColor, Sea};

/// Inland water that is no more than this many metres over the sea gives way to it.
pub(super) const MIN_HEIGHT_OVER_SEA: f32 = 0.02;
/// Inland water starts this far along the sea's gradient, and goes on by so much for the square
/// root of each metre of its depth.
const INLAND_SHALLOWS: f32 = 0.22;
const INLAND_DEEPENING: f32 = 0.3;

/// The water over a point on the ground, with its depth in metres. That is negative on a shore.
#[derive(Clone, Copy)]
pub(super) enum Water {
    Sea(f32),
    /// A lake or a river.
    Inland(f32),
}

impl Water {
    /// The water over the ground, given the depths of both kinds. `None` where it is dry.
    pub fn covering(sea_depth: f32, inland_depth: f32) -> Option<Self> {
        if sea_depth > 0.0 && inland_depth <= sea_depth + MIN_HEIGHT_OVER_SEA {
            Some(Self::Sea(sea_depth))
        } else if inland_depth > 0.0 {
            Some(Self::Inland(inland_depth))
        } else {
            None
        }
    }

    pub fn color(self, sea: &Sea) -> EmissiveColor {
        sea.color_at(match self {
            Self::Sea(depth) => depth / sea.depth,
            Self::Inland(depth) => INLAND_SHALLOWS + INLAND_DEEPENING * depth.max(0.0).sqrt(),
        })
    }
}
