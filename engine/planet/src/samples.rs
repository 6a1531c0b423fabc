//! The ground at a batch of directions, as each stage of the terrain works on it.

use crate::globe::Bounds;
use glam::Vec3;

/// What lies on the ground at a point. Shares run from 0 to 255.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surface {
    /// The radius of the lake or river here, or 0. On a bank it is under the ground.
    pub water_radius: f32,
    /// The direction of the current, whose length is from 0 to 127 with its speed.
    pub flow: [i8; 3],
    /// Frozen sea.
    pub ice: u8,
    pub lava: u8,
    /// Bare volcanic rock.
    pub ash: u8,
    /// The level ground of a flat site.
    pub site: u8,
    /// How far erosion leaves it alone.
    pub held: u8,
}

impl Surface {
    /// Whether nothing lies on the ground.
    pub(crate) fn is_bare(&self) -> bool {
        Self { held: 0, ..*self } == Self::default()
    }
}

/// A share from 0 to 1 as a byte.
#[inline]
pub(crate) fn to_byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

/// Directions that lie close together are quickest, since whatever is far from all of them is skipped.
pub struct Samples {
    /// Unit vectors.
    pub directions: Vec<Vec3>,
    /// Metres from the planet's centre to the ground.
    pub radii: Vec<f32>,
    pub surfaces: Vec<Surface>,
    /// The directions again, an axis at a time, for loops that the compiler vectorises.
    pub(crate) axes: [Vec<f32>; 3],
    pub(crate) bounds: Bounds,
    /// Whether any of the surfaces may have lava.
    pub(crate) has_lava: bool,
}

impl Samples {
    pub(crate) fn new(directions: Vec<Vec3>, radii: Vec<f32>) -> Self {
        Self {
            axes: std::array::from_fn(|axis| {
                directions.iter().map(|direction| direction[axis]).collect()
            }),
            bounds: Bounds::around(&directions),
            has_lava: false,
            surfaces: vec![Surface::default(); directions.len()],
            directions,
            radii,
        }
    }
}
