//! From a World to a Scene: cameras, animation and overlays.
//!
//! A [`Moment`] is the world between two ticks. A [`Rig`] finds its camera, [`Props`] holds the
//! meshes, and [`Picture::new`] puts them together. Overlays are then drawn onto the picture.

mod figure;
mod landmarks;
mod moment;
mod overlay;
mod picture;
mod props;
mod rig;
mod ruler;
mod terrain;

pub use figure::Figure;
pub use moment::{Moment, Pose};
pub use overlay::Ink;
pub use picture::{Label, Picture};
pub use props::Props;
pub use rig::{Glance, Rig, Shot};
pub use ruler::{Ruler, round_step};
pub use terrain::terrain_mesh;

#[cfg(test)]
mod tests;
