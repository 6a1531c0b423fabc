//! Exports a planet for other programs, as a mesh or as maps.

mod glb;
mod grid_mesh;
mod maps;
mod obj;
mod surfaces;
mod water;

pub(crate) use glb::{SceneryGroup, add_scenery, add_surfaces, planet_glb, scenery_groups};
pub use maps::{MAX_MAP_WIDTH, check_maps, export_maps};

use crate::file_kind::FileKind;
use crate::output::{check_output, save};
use crate::paths::lowercase_extension;
use crate::preset::{Builtins, Preset};
use crate::problem::Problem;
use apsis_planet::Planet;
use apsis_scene::Instance;
use std::path::Path;
use surfaces::surfaces;

/// The path's extension chooses the format: a preset, a GLB, or an OBJ with its MTL beside it.
///
/// For a GLB, `prototypes` has a piece of each of the planet's kinds of scenery, in their order, one
/// metre tall and standing on the origin. A kind without one is left out.
pub fn export_planet(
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
        "glb" => {
            // Checked first, so that a refusal does not wait for the textures.
            check_output(path, FileKind::Glb)?;
            let terrain = weathered_terrain();
            let scenery = scenery_groups(planet, &terrain, prototypes);
            let bytes = planet_glb(planet, &terrain, &scenery)
                .map_err(|error| Problem::new(path.display(), error))?;
            save(path, FileKind::Glb, bytes)
        }
        "obj" => obj::write(&surfaces(planet, &weathered_terrain()), path),
        _ => Err(Problem::new(
            path.display(),
            "its name must end in .toml, .glb or .obj",
        )),
    }
}
