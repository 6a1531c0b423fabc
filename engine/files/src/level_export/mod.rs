//! Exports a level for other programs.

mod animation;
mod extras;
mod glb;
mod source;
mod surroundings;

pub use glb::export_level_glb;
pub use source::LevelExport;
