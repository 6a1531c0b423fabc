//! Exports a planet as equirectangular maps. North is up, east is right, and the middle faces +Z.

mod files;
mod pixels;
mod sampled;

pub use files::check_maps;

use crate::file_kind::FileKind;
use crate::output::save;
use crate::png::encode_png;
use crate::problem::Problem;
use apsis_planet::{Planet, RadiusRange};
use files::{INDEX_NAME, Map, map_files};
use pixels::MapPixels;
use rayon::prelude::*;
use sampled::SampledMap;
use serde::Serialize;
use std::path::Path;

/// The greatest width of a map, in pixels.
pub const MAX_MAP_WIDTH: u32 = 4096;

/// What `maps.json` holds. Radii are in metres.
#[derive(Serialize)]
struct MapIndex<'a> {
    generator: &'static str,
    projection: &'static str,
    width: usize,
    height: usize,
    /// What black and white stand for in the height map.
    min_radius: f32,
    max_radius: f32,
    /// 0 if there is no sea.
    sea_radius: f32,
    files: Vec<&'a str>,
    biomes: Vec<BiomeMask<'a>>,
}

#[derive(Serialize)]
struct BiomeMask<'a> {
    name: &'a str,
    file: &'a str,
}

/// Writes the height, colour and normal maps, the masks of the water and of each biome, and
/// `maps.json`. Returns the radii that black and white stand for in the height map.
pub fn export_maps(planet: &Planet, folder: &Path, width: u32) -> Result<RadiusRange, Problem> {
    check_maps(planet, folder)?;
    let terrain = planet.terrain();
    terrain.field().weather();
    let ground = SampledMap::new(&terrain, width as usize);
    let pixels = MapPixels::new(planet, &terrain, &ground);
    let files = map_files(planet);
    let size = [ground.width, ground.height];
    files.par_iter().try_for_each(|(map, name)| {
        let path = folder.join(name);
        let png = encode_png(&pixels.bytes(*map), size, map.color_type())
            .map_err(|error| Problem::new(path.display(), error))?;
        save(&path, FileKind::Png, png)
    })?;

    let radii = ground.radius_range();
    let masks = files.iter().filter(|(map, _)| matches!(map, Map::Biome(_)));
    let biomes = planet.colors.biome_names().zip(masks);
    let index = MapIndex {
        generator: "Apsis",
        projection: "equirectangular",
        width: ground.width,
        height: ground.height,
        min_radius: radii.lowest,
        max_radius: radii.highest,
        sea_radius: terrain.sea_radius(),
        files: files.iter().map(|(_, name)| name.as_str()).collect(),
        biomes: biomes
            .map(|(name, (_, file))| BiomeMask { name, file })
            .collect(),
    };
    let path = folder.join(INDEX_NAME);
    let text = serde_json::to_string_pretty(&index)
        .map_err(|error| Problem::new(path.display(), error))?;
    save(&path, FileKind::MapIndex, text + "\n")?;
    Ok(radii)
}
