//! What water does to a whole planet: erosion, rivers, lakes and moisture.
//!
//! It is worked out on a grid of its own, coarse first, on one thread and in a fixed order, so the
//! result is the same everywhere.

mod basins;
mod channels;
mod cube_grid;
mod drainage;
mod lakes;
mod landscape;
mod moisture;
mod river;
mod river_network;
mod weathered;

pub(crate) use channels::Riverside;
pub use landscape::Landscape;
pub use river::{River, RiverMouth, RiverPoint};
pub(crate) use weathered::{Weathered, WeatheringRecipe};
