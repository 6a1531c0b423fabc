//! The expedition generator: from a recipe's seed and difficulty to a solar system, one stage at a time.
//!
//! The recipe is the layout as the scenario gives it. Each stage is a layout made from it, with all
//! the planets, and with an arrival, an exit, pickups, enemies, landmarks and vents on one of them.

mod arrival;
mod builder;
mod enemies;
mod hive;
mod landmarks;
mod objective;
mod pickups;
mod platform_spiral;
mod roster;
mod seed;
mod sites;
mod solar_system;
mod stage;
mod vents;

pub(crate) use roster::roster;
pub(crate) use seed::GeneratorStream;
pub use solar_system::{SUN_CENTER, SUN_RADIUS, generate_planets, planet_order};
pub use stage::SAFE_RADIUS;
pub(crate) use stage::generate;
