//! Exports a planet for other programs, as a mesh or as maps.

mod glb;
mod maps;
mod obj;
mod png;
mod surfaces;
mod water;

pub use maps::{MAX_MAP_WIDTH, check_maps, export_maps};

use crate::paths::lowercase_extension;
use crate::preset::{Builtins, Preset};
use crate::problem::Problem;
use apsis_planet::Planet;
use std::path::Path;
use surfaces::surfaces;

/// The path's extension chooses the format: a preset, a GLB, or an OBJ with its MTL beside it.
pub fn export_planet(planet: &Planet, path: &Path, builtins: &Builtins) -> Result<(), Problem> {
    match lowercase_extension(path).as_str() {
        "toml" => Preset::from(planet.clone()).save(path, builtins),
        "glb" => glb::write(&surfaces(planet), path),
        "obj" => obj::write(&surfaces(planet), path),
        _ => Err(Problem::new(
            path.display(),
            "its name must end in .toml, .glb or .obj",
        )),
    }
}
