//! From a World to a Scene: cameras, animation and overlays.
//!
//! A [`Moment`] is the world between two ticks. A [`Rig`] finds its camera, [`Props`] holds the
//! meshes, and [`Picture::new`] puts them together. Overlays are then drawn onto the picture.

mod aim;
mod canvas;
mod cues;
mod fighters;
mod figure;
mod landmarks;
mod map;
mod moment;
mod overlay;
mod particles;
mod picture;
mod planets;
mod props;
mod rig;
mod robots;
mod ruler;
mod shots;
mod terrain;
mod terrain_budget;

pub use aim::Aim;
pub use cues::{cue, listener, music};
pub use figure::Figure;
pub use map::PaintMap;
pub use moment::{Moment, Pose};
pub use overlay::Ink;
pub use particles::Burst;
pub use picture::{Label, Picture};
pub use planets::{Dressing, color_table};
pub use props::Props;
pub use rig::{Glance, Rig, Shot};
pub use ruler::{Ruler, round_step};
pub use terrain::terrain_mesh;
pub use terrain_budget::TerrainDetail;

#[cfg(test)]
mod tests;
