//! Gathers models and images from any folders into one, under names that are safe and distinct.

use super::named_files::FileUse;
use crate::height_map_file::read_height_map_file;
use crate::model::relink_model;
use crate::paths::lowercase_extension;
use crate::problem::Problem;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

/// A model's materials, buffers and textures lie beside it.
const MODEL_FOLDER: &str = "models";
const HEIGHT_MAP_FOLDER: &str = "height-maps";
const MAX_STEM_CHARS: usize = 80;
const MAX_EXTENSION_CHARS: usize = 8;

/// Takes a file's path under the top folder, and its contents.
type WriteFile<'a> = dyn FnMut(&str, &[u8]) -> Result<(), Problem> + 'a;

pub(super) struct Collector<'a> {
    write: &'a mut WriteFile<'a>,
    /// The name that each file was given, by a hash of its folder, its own name and its contents.
    names: HashMap<u64, String>,
    hasher: RandomState,
    /// Paths in lower case, since some file systems ignore case.
    taken: HashSet<String>,
}

impl<'a> Collector<'a> {
    pub fn new(write: &'a mut WriteFile<'a>) -> Self {
        Self {
            write,
            names: HashMap::new(),
            hasher: RandomState::new(),
            taken: HashSet::new(),
        }
    }

    /// Copies a file with all that it names, and returns its new path under the top folder.
    pub fn add(&mut self, path: &Path, file_use: FileUse) -> Result<String, Problem> {
        let (folder, bytes) = match file_use {
            FileUse::HeightMap => (HEIGHT_MAP_FOLDER, read_height_map_file(path)?),
            FileUse::Model => {
                let mut store_side_file =
                    |side: &Path, bytes: Option<&[u8]>| self.store(MODEL_FOLDER, side, bytes);
                (MODEL_FOLDER, relink_model(path, &mut store_side_file)?)
            }
        };
        let name = self.store(folder, path, Some(&bytes))?;
        Ok(format!("{folder}/{name}"))
    }

    /// Returns its name in the folder. A missing file gets one too, so that no other passes for it.
    fn store(
        &mut self,
        folder: &str,
        path: &Path,
        bytes: Option<&[u8]>,
    ) -> Result<String, Problem> {
        let key = self.hasher.hash_one((folder, path.file_name(), bytes));
        if let Some(name) = self.names.get(&key) {
            return Ok(name.clone());
        }
        let name = self.free_name(folder, path);
        if let Some(bytes) = bytes {
            (self.write)(&format!("{folder}/{name}"), bytes)?;
        }
        self.names.insert(key, name.clone());
        Ok(name)
    }

    fn free_name(&mut self, folder: &str, path: &Path) -> String {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut stem = plain_text(&stem, MAX_STEM_CHARS);
        if stem.is_empty() {
            stem = "file".to_owned();
        }
        let mut extension = plain_text(&lowercase_extension(path), MAX_EXTENSION_CHARS);
        if !extension.is_empty() {
            extension.insert(0, '.');
        }
        let mut name = format!("{stem}{extension}");
        let mut number = 2;
        while !self.taken.insert(format!("{folder}/{name}").to_lowercase()) {
            name = format!("{stem}-{number}{extension}");
            number += 1;
        }
        name
    }
}

/// Only what needs no escaping in an OBJ, an MTL or a URI, and what no zip tool encodes its own way.
fn plain_text(text: &str, max_chars: usize) -> String {
    let is_separator = |c: char| !c.is_ascii_alphanumeric() && c != '_';
    let words: Vec<&str> = text
        .split(is_separator)
        .filter(|word| !word.is_empty())
        .collect();
    words.join("-").chars().take(max_chars).collect()
}
