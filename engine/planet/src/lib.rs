//! Procedural planets: noise layers give heights, and heights give triangles and colours. This
//! crate knows nothing of the game.
//!
//! A [`Planet`] is the parameters. Its [`Shape`] makes a [`Terrain`], a cube sphere whose vertices
//! are a pure function of the shape and a [`GridPoint`]. They are computed a [`Patch`] at a time, on
//! first use, and the same patches are drawn and collided with. Colours (`terrain_colors.rs`) and
//! scenery (`scatter.rs`) are derived from the terrain, and never change it.

#![warn(clippy::disallowed_methods, clippy::disallowed_types)]

mod bases;
mod craters;
mod gradient;
mod grid;
mod heights;
mod kernel;
mod layer;
mod layer_editing;
mod patch;
mod perlin;
mod planet;
mod radius_range;
mod sampling;
mod scatter;
mod scenery;
mod sea_and_sky;
mod shape;
mod terrain;
mod terrain_colors;
mod variation;
mod weld;

pub use gradient::{EmissiveColor, GradientStop, sample_gradient};
pub use grid::GridPoint;
pub use heights::{Directions, HeightField};
pub use layer::{Basis, Layer, LayerKind};
pub use patch::Patch;
pub use planet::Planet;
pub use radius_range::RadiusRange;
pub use sampling::fibonacci_sphere;
pub use scatter::SceneryInstance;
pub use scenery::{SceneryKind, SceneryLayer};
pub use sea_and_sky::{Atmosphere, Clouds, Rings, Sea};
pub use shape::Shape;
pub use terrain::{GroundPoint, Terrain};
pub use terrain_colors::{Biome, CLIFF_BLEND_OFFSET, CLIFF_BLEND_WIDTH, TerrainColors};
pub use variation::KeptParts;
pub use weld::WeldedMesh;

#[cfg(test)]
mod tests;
