//! Writes a planet as binary glTF: its terrain first, then its water, then its scenery.

mod atlas;
mod ground;
mod scenery;
mod surface;
mod textures;
mod water;

pub(crate) use scenery::{SceneryGroup, add_scenery, scenery_groups};

use crate::glb::{Document, ModelWriter};
use apsis_planet::{Planet, Terrain};
use image::ImageResult;
use std::io;

/// A whole file, in the planet's own frame.
pub(crate) fn planet_glb(
    planet: &Planet,
    terrain: &Terrain,
    scenery: &[SceneryGroup<'_>],
) -> io::Result<Vec<u8>> {
    let mut document = Document::default();
    let mut nodes = add_surfaces(&mut document, planet, terrain).map_err(io::Error::other)?;
    let scenery = add_scenery(&mut document, &mut ModelWriter::default(), "", scenery);
    nodes.extend(scenery.map_err(io::Error::other)?);
    document.into_bytes(&nodes)
}

/// Returns the ground's node, and then those of any water.
pub(crate) fn add_surfaces(
    document: &mut Document,
    planet: &Planet,
    terrain: &Terrain,
) -> ImageResult<Vec<usize>> {
    terrain.field().weather();
    let mut nodes = vec![ground::add_ground(document, planet, terrain)?];
    nodes.extend(water::add_water(document, &planet.sea, terrain)?);
    Ok(nodes)
}
