//! Writes a planet as binary glTF: its terrain first, then its water, then its scenery.

mod atlas;
mod document;
mod ground;
mod model;
mod scenery;
mod surface;
mod textures;
mod water;

use crate::file_kind::FileKind;
use crate::output::{check_output, save_with};
use crate::problem::Problem;
use apsis_planet::{Planet, Terrain};
use apsis_scene::Instance;
use document::Document;
use std::path::Path;
use std::sync::Arc;

pub(super) fn write(
    planet: &Planet,
    terrain: &Arc<Terrain>,
    prototypes: &[Option<Instance>],
    path: &Path,
) -> Result<(), Problem> {
    // Checked first, so that a refusal does not wait for the textures.
    check_output(path, FileKind::Glb)?;
    let problem = |error| Problem::new(path.display(), error);
    let mut document = Document::default();
    let ground = ground::add_ground(&mut document, planet, terrain).map_err(problem)?;
    let water = water::add_water(&mut document, &planet.sea, terrain).map_err(problem)?;
    let scenery =
        scenery::add_scenery(&mut document, planet, terrain, prototypes).map_err(problem)?;
    let root_nodes = [vec![ground], water, scenery].concat();
    save_with(path, FileKind::Glb, |file| {
        document.write(&root_nodes, file)
    })
}
