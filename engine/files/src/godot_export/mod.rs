//! Exports a level as a playable Godot 4 project. Its scripts are in this crate's `godot` folder.

mod actions;
mod feel;
mod folder;
mod level_scene;
mod pieces;
mod planet_sky;
mod planets;
mod project;
mod scene;
mod scenery;
mod scripts;
mod settings;
mod solids;
mod surroundings;
#[cfg(test)]
mod tests;
mod text;

pub use folder::{ChangedFiles, GodotUpdate};
pub use project::GodotProject;
