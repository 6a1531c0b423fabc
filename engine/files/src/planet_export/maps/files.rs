//! The names of a planet's maps, and the check that they replace only an earlier export.

use crate::disk::read_bytes;
use crate::file_kind::FileKind;
use crate::output::check_output;
use crate::problem::Problem;
use apsis_planet::Planet;
use image::codecs::png::PngDecoder;
use image::{ColorType, ImageDecoder};
use std::ops::Range;
use std::path::Path;

pub(super) const INDEX_NAME: &str = "maps.json";

/// A larger file is not an exported map.
const MAX_MAP_FILE_MB: u64 = 128;
/// Where a PNG names the type of the chunk that follows its header.
const SECOND_CHUNK_TYPE: Range<usize> = 37..41;
/// A mask's file name takes no more characters than this from its biome's name.
const MAX_NAME_CHARACTERS: usize = 40;

#[derive(Clone, Copy)]
pub(super) enum Map {
    Height,
    Color,
    Normal,
    LandColor,
    Water,
    /// The mask of the biome with this index among the planet's biome names.
    Biome(usize),
}

impl Map {
    pub fn color_type(self) -> ColorType {
        match self {
            Self::Height => ColorType::L16,
            Self::Color | Self::Normal | Self::LandColor => ColorType::Rgb8,
            Self::Water | Self::Biome(_) => ColorType::L8,
        }
    }
}

/// Every map of a planet, with its file's name.
pub(super) fn map_files(planet: &Planet) -> Vec<(Map, String)> {
    let mut files = vec![
        (Map::Height, "height.png".to_owned()),
        (Map::Color, "color.png".to_owned()),
        (Map::Normal, "normal.png".to_owned()),
        (Map::LandColor, "land_color.png".to_owned()),
        (Map::Water, "water.png".to_owned()),
    ];
    for (index, name) in planet.colors.biome_names().enumerate() {
        files.push((Map::Biome(index), mask_name(index, name)));
    }
    files
}

/// The index keeps the masks apart, whatever their biomes are called.
fn mask_name(index: usize, biome_name: &str) -> String {
    let lowercase = biome_name.to_lowercase();
    let words: Vec<&str> = lowercase
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let slug: String = words.join("_").chars().take(MAX_NAME_CHARACTERS).collect();
    let stem = format!("biome_{index}_{slug}");
    format!("{}.png", stem.trim_end_matches('_'))
}

/// Checks that a planet's maps may be written into a folder. The user does not choose their names,
/// so they replace only an earlier export: two or more maps of one size, each as the exporter
/// writes it.
pub fn check_maps(planet: &Planet, folder: &Path) -> Result<(), Problem> {
    check_output(&folder.join(INDEX_NAME), FileKind::MapIndex)?;
    let refuse = |path: &Path| {
        Err(Problem::new(
            path.display(),
            "holds a picture that is not an exported map, so it was not replaced; choose another folder",
        ))
    };
    let mut existing = Vec::new();
    for (map, name) in map_files(planet) {
        let path = folder.join(name);
        check_output(&path, FileKind::Png)?;
        if !path.metadata().is_ok_and(|metadata| metadata.len() > 0) {
            continue;
        }
        let Some(width) = exported_width(&path, map.color_type()) else {
            return refuse(&path);
        };
        // A mask may be left from an export of any size, before one of a planet without its biome.
        if !matches!(map, Map::Biome(_)) {
            existing.push((path, width));
        }
    }
    for (path, width) in &existing {
        let same_width = existing.iter().filter(|(_, other)| other == width);
        if same_width.count() < 2 {
            return refuse(path);
        }
    }
    Ok(())
}

/// The width of the image at `path`. `None` unless it is just as the exporter writes it.
fn exported_width(path: &Path, color_type: ColorType) -> Option<u32> {
    let bytes = read_bytes(path, MAX_MAP_FILE_MB).ok()?;
    // The exporter puts the pixels straight after the header. Paint programs add chunks between
    // them.
    if bytes.get(SECOND_CHUNK_TYPE) != Some(b"IDAT") {
        return None;
    }
    let decoder = PngDecoder::new(std::io::Cursor::new(&bytes)).ok()?;
    let (width, height) = decoder.dimensions();
    if height == width / 2 && decoder.color_type() == color_type {
        Some(width)
    } else {
        None
    }
}
