//! Copies the files that a preset uses out of their packs, so that it outlasts them.

use super::collector::Collector;
use super::entry_path::enclosing_pack;
use super::named_files::NamedFiles;
use crate::file_kind::FileKind;
use crate::output::save;
use crate::paths::resolve_symlinks;
use crate::preset::Preset;
use crate::problem::Problem;
use crate::scenario::Scenario;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct Unpacked {
    /// Why any file was not copied. It is still named by its path in its pack.
    pub problems: Vec<Problem>,
    /// The path of each copy, by that of its original.
    copies: BTreeMap<String, String>,
}

/// Copies them to a new folder beside `file`, where the preset is about to be saved. `None` if it
/// uses no file in a pack.
pub fn unpack(preset: &Preset, file: &Path) -> Option<Unpacked> {
    let mut files = NamedFiles::default();
    files.add_preset(preset);
    files
        .0
        .retain(|path, _| enclosing_pack(path.as_ref()).is_some());
    if files.0.is_empty() {
        return None;
    }
    let folder = free_folder_beside(&resolve_symlinks(file));
    let mut write = |name: &str, bytes: &[u8]| save(&folder.join(name), FileKind::Binary, bytes);
    let mut collector = Collector::new(&mut write);
    let mut copies = BTreeMap::new();
    let mut problems = Vec::new();
    for (path, file_use) in files.0 {
        match collector.add(path.as_ref(), file_use) {
            Ok(name) => {
                let copy = folder.join(name).to_string_lossy().into_owned();
                copies.insert(path.to_owned(), copy);
            }
            Err(problem) => problems.push(problem),
        }
    }
    Some(Unpacked { problems, copies })
}

impl Unpacked {
    /// Makes a scenario name the copies.
    pub fn redirect(&self, scenario: &mut Scenario) {
        scenario.map_paths(|path| {
            self.copies
                .get(path)
                .map_or(path, String::as_str)
                .to_owned()
        });
    }
}

/// For `cave.toml` it is `cave files`, or else `cave files 2` and so on.
fn free_folder_beside(file: &Path) -> PathBuf {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let mut folder = file.with_file_name(format!("{stem} files"));
    let mut number = 2;
    while folder.symlink_metadata().is_ok() {
        folder.set_file_name(format!("{stem} files {number}"));
        number += 1;
    }
    folder
}
