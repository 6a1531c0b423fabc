//! What a skyline is composed from: its styles, their meshes, and the bounds of the level that it surrounds.

mod level_bounds;
pub(crate) mod meshes;
pub(crate) mod styles;
