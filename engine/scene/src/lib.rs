//! What is drawn, as plain data. This crate knows neither the simulation nor the GPU.
//!
//! A [`Scene`] is everything in one frame: a [`Camera`], a [`Look`] (the lighting and shader
//! parameters that users tune), planets, [`Instance`]s of shared [`Mesh`]es, particles and lines.
//! `apsis-present` builds scenes and `apsis-render` draws them.

mod camera;
mod effects;
mod lod;
mod look;
mod mesh;
mod quality;
mod scene;

pub use camera::*;
pub use effects::*;
pub use lod::*;
pub use look::*;
pub use mesh::*;
pub use quality::*;
pub use scene::*;
