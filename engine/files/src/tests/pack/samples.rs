//! Folders, scenarios and zip files for the tests of packs.

use crate::tests::models::{base_color_texture, encode_image};
use crate::*;
use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::Path;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub const TRIANGLE: &str = "v 0 0 0\nv 2 0 0\nv 0 3 0\nvt 0 0\nusemtl own\nf 1/1 2/1 3/1\n";

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, bytes).unwrap();
}

pub fn png(color: [u8; 3]) -> Vec<u8> {
    let pixels = image::RgbImage::from_pixel(4, 2, image::Rgb(color));
    encode_image(pixels, image::ImageFormat::Png)
}

pub fn scenario_text(body: &str) -> String {
    format!("format = 1\nkind = 'scenario'\n{body}")
}

pub fn load_scenario(path: &Path) -> Result<Scenario, Problems> {
    Ok(Preset::load(path, &Builtins::new())?.into_inner("")?)
}

/// Writes `level.toml` in a folder, and reads it back.
pub fn level(folder: &Path, body: &str) -> Scenario {
    write(&folder.join("level.toml"), scenario_text(body));
    load_scenario(&folder.join("level.toml")).unwrap()
}

/// The colour of a model's texture. Nothing of the model may be missing.
pub fn texture_color(path: &str) -> [u8; 3] {
    let model = load_model(path.as_ref(), &|_| true).unwrap();
    assert_eq!(model.missing, []);
    let texture = base_color_texture(&model.mesh(|_| true));
    *texture.pixels.first_chunk().unwrap()
}

pub fn zip_with(options: SimpleFileOptions, entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    zip_with(SimpleFileOptions::default(), entries)
}

pub fn unzip(path: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut zip = ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
    let mut entries = BTreeMap::new();
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index).unwrap();
        let mut bytes = Vec::new();
        entry.read_to_end(&mut bytes).unwrap();
        entries.insert(entry.name().unwrap().into_owned(), bytes);
    }
    entries
}
