//! Exports a planet for other programs, as a mesh or as maps.

mod glb;
mod grid_mesh;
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
use apsis_scene::Instance;
use std::path::Path;
use surfaces::surfaces;

/// The path's extension chooses the format: a preset, a GLB, or an OBJ with its MTL beside it. A
/// GLB gets no scenery.
pub fn export_planet(planet: &Planet, path: &Path, builtins: &Builtins) -> Result<(), Problem> {
    export_planet_with_scenery(planet, &[], path, builtins)
}

/// Like [`export_planet`]. `prototypes` has a piece of each of the planet's kinds of scenery, in
/// their order, one metre tall and standing on the origin. A kind without one is left out.
pub fn export_planet_with_scenery(
    planet: &Planet,
    prototypes: &[Option<Instance>],
    path: &Path,
    builtins: &Builtins,
) -> Result<(), Problem> {
    let weathered_terrain = || {
        let terrain = planet.terrain();
        terrain.field().weather();
        terrain
    };
    match lowercase_extension(path).as_str() {
        "toml" => Preset::from(planet.clone()).save(path, builtins),
        "glb" => glb::write(planet, &weathered_terrain(), prototypes, path),
        "obj" => obj::write(&surfaces(planet, &weathered_terrain()), path),
        _ => Err(Problem::new(
            path.display(),
            "its name must end in .toml, .glb or .obj",
        )),
    }
}
