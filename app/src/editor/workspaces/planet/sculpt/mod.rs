//! Sculpting a planet by hand: stamps, paths and brushes, from orbit or on the ground.

mod gestures;
mod globe;
mod handles;
mod motion;
mod palette;
mod rows;
mod state;
mod tools;

pub use globe::Globe;
pub use state::Sculptor;
