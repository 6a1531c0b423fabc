//! Tests of the file formats, through the public API where it reaches.

mod course_id;
mod gltf;
mod height_maps;
mod in_place;
mod models;
mod pack;
mod paths;
mod planet_glb;
mod planet_maps;
mod presets;
mod sample_planet;
