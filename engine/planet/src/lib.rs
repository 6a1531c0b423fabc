//! Procedural planets: noise layers give heights, and heights give triangles and colours. This
//! crate knows nothing of the game.
//!
//! A [`Planet`] is the parameters. Its [`Shape`] and its sea level make a [`GroundField`]: noise layers,
//! then hand work (`sculpt`), then erosion and rivers (`weathering`). A [`Terrain`] is that field on a
//! cube sphere, whose vertices are a pure function of the parameters and a [`GridPoint`]. They are
//! computed a [`Patch`] at a time, on first use, and the same patches are drawn and collided with. An
//! edit shares the patches that it leaves alone. Colours (`ground_cover.rs`) and scenery
//! (`scatter.rs`) are derived from the terrain, and never change it.

#![warn(clippy::disallowed_methods, clippy::disallowed_types)]

mod bases;
mod bedrock;
mod biome_editing;
mod climate;
mod craters;
mod erosion;
mod globe;
mod gradient;
mod grid;
mod ground_cover;
mod ground_field;
mod ground_material;
mod ground_path;
mod hand_editing;
mod height_map;
mod heights;
mod kernel;
mod layer;
mod layer_editing;
mod layered_ground;
mod patch;
mod perlin;
mod planet;
mod radius_range;
mod random_landforms;
mod samples;
mod sampling;
mod scatter;
mod scenery;
mod scenery_editing;
mod sculpt;
mod sea_and_sky;
mod shape;
mod stamp;
mod storm;
mod stroke;
mod terrain;
mod terrain_cache;
mod terrain_colors;
mod terrain_surface;
mod variation;
mod weathering;
mod weld;

pub use biome_editing::BiomeStarter;
pub use climate::{Climate, ClimateRange, LocalClimate};
pub use erosion::Erosion;
pub use globe::{chord, direction_of, place_of, tangents};
pub use gradient::{EmissiveColor, GradientStop, sample_gradient};
pub use grid::GridPoint;
pub use ground_cover::{BANK_HEIGHT, ICE_COLOR, LAVA_COLOR};
pub use ground_field::GroundField;
pub use ground_material::GroundMaterial;
pub use ground_path::{GroundPath, MAX_POINTS, PathKind};
pub use height_map::{HeightMap, LayerImage};
pub use heights::{Directions, HeightField};
pub use layer::{Basis, Layer, LayerKind};
pub use patch::{DRY_DEPTH, Patch};
pub use planet::Planet;
pub use radius_range::RadiusRange;
pub use samples::{Samples, Surface};
pub use sampling::{GOLDEN_ANGLE, fibonacci_sphere};
pub use scatter::{Scatter, SceneryInstance};
pub use scenery::{SceneryKind, SceneryLayer};
pub use sea_and_sky::{Atmosphere, Clouds, Ice, Rings, Sea};
pub use shape::Shape;
pub use stamp::{Stamp, StampKind};
pub use storm::{Storm, StormPhase};
pub use stroke::{Brush, Stroke};
pub use terrain::{GroundPoint, Terrain};
pub use terrain_colors::{
    Biome, BiomeShares, CLIFF_BLEND_OFFSET, CLIFF_BLEND_WIDTH, TerrainColors,
};
pub use variation::KeptParts;
pub use weathering::{Landscape, River, RiverMouth, RiverPoint};
pub use weld::WeldedMesh;

#[cfg(test)]
mod tests;
