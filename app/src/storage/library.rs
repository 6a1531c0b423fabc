//! Presets by name: the built-in ones and the user's own.

use super::file_names::{file_stem, name_of_file};
use super::folders::{self, files_with_extension};
use super::preset::{LoadedPreset, PresetEntry};
use crate::base::builtin::{PRESETS, folder_name};
use apsis_files::{
    BuiltinPreset, Pack, Preset, PresetKind, Problem, Problems, closest_match, move_file,
};
use std::path::{Path, PathBuf};

/// Leaves room for the extension and a temporary suffix in a file name of 255 bytes.
const MAX_STEM_BYTES: usize = 200;

/// A deleted preset, which can be put back.
#[derive(Clone, Debug, PartialEq)]
pub struct TrashedPreset {
    pub name: String,
    kind: PresetKind,
    path: PathBuf,
}

pub struct Library {
    home: PathBuf,
    entries: Vec<PresetEntry>,
    revision: u64,
}

impl Library {
    pub fn open(home: &Path) -> Self {
        let mut library = Self {
            home: home.to_owned(),
            entries: Vec::new(),
            revision: 0,
        };
        library.refresh();
        library
    }

    /// The user's data folder.
    pub fn home(&self) -> &Path {
        &self.home
    }

    pub fn folder(&self) -> PathBuf {
        self.home.join("presets")
    }

    pub fn folder_of(&self, kind: PresetKind) -> PathBuf {
        self.folder().join(folder_name(kind))
    }

    /// The packs that have been put among the user's scenarios.
    pub fn packs(&self) -> Vec<PathBuf> {
        files_with_extension(&self.folder_of(PresetKind::Scenario), Pack::EXTENSION)
    }

    /// It changes whenever the presets may have.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Lists the user's folders again.
    pub fn refresh(&mut self) {
        self.revision += 1;
        self.entries.clear();
        for (name, &BuiltinPreset { kind, .. }) in PRESETS.iter() {
            self.entries.push(PresetEntry {
                name: name.clone(),
                kind,
                path: None,
            });
        }
        for &kind in PresetKind::ALL {
            for path in files_with_extension(&self.folder_of(kind), "toml") {
                self.entries.push(PresetEntry {
                    name: name_of_file(&path),
                    kind,
                    path: Some(path),
                });
            }
        }
        self.entries.sort_by_cached_key(|entry| {
            (entry.kind, !entry.is_builtin(), entry.name.to_lowercase())
        });
    }

    /// By kind, with the built-in ones of each first.
    pub fn entries(&self) -> &[PresetEntry] {
        &self.entries
    }

    pub fn of_kind(&self, kind: PresetKind) -> impl Iterator<Item = &PresetEntry> {
        self.entries.iter().filter(move |entry| entry.kind == kind)
    }

    /// An exact name wins. Short of that, letter case is ignored, as it is in file names on Windows
    /// and macOS. The user's own preset wins over a built-in one that a later release gave its name.
    pub fn named(&self, name: &str) -> Option<&PresetEntry> {
        self.named_in_any_case(name)
            .max_by_key(|entry| (entry.name == name.trim(), !entry.is_builtin()))
    }

    fn named_in_any_case(&self, name: &str) -> impl Iterator<Item = &PresetEntry> + use<'_> {
        let name = name.trim().to_lowercase();
        self.entries
            .iter()
            .filter(move |entry| entry.name.to_lowercase() == name)
    }

    /// A preset by path or by name. A file that exists comes first.
    pub fn load(&self, given: &Path) -> Result<LoadedPreset, Problems> {
        let name = given.to_string_lossy();
        if !given.is_file()
            && let Some(entry) = self.named(&name)
        {
            if entry.name != name.trim() {
                self.check_unambiguous(&name)?;
            }
            return entry.load();
        }
        let is_path =
            given.exists() || given.extension().is_some() || given.components().count() > 1;
        if is_path {
            return LoadedPreset::from_file(given);
        }
        let names = self.entries.iter().map(|entry| entry.name.as_str());
        let guess = closest_match(&name, names).unwrap_or_default();
        let message = format!(
            "there is no such file or preset; did you mean `{guess}`? `apsis list` names them all"
        );
        Err(Problem::new(name, message).into())
    }

    /// Fails if several of the user's presets have this name but for letter case.
    fn check_unambiguous(&self, name: &str) -> Result<(), Problem> {
        let candidates: Vec<_> = self
            .named_in_any_case(name)
            .filter(|entry| !entry.is_builtin())
            .map(|entry| entry.name.as_str())
            .collect();
        if candidates.len() > 1 {
            let message = format!("could be `{}`; type one exactly", candidates.join("` or `"));
            return Err(Problem::new(name, message));
        }
        Ok(())
    }

    /// The name of a preset with just these values.
    pub fn name_of(&self, preset: &Preset) -> Option<String> {
        let is_equal =
            |entry: &&PresetEntry| entry.load().is_ok_and(|loaded| loaded.preset == *preset);
        Some(self.of_kind(preset.kind()).find(is_equal)?.name.clone())
    }

    /// The file for a name, or why the name cannot be used. The file may already exist.
    pub fn path_for(&self, kind: PresetKind, name: &str) -> Result<PathBuf, String> {
        let stem = file_stem(name.trim());
        if stem.is_empty() {
            return Err("Type a name.".to_owned());
        }
        if stem.len() > MAX_STEM_BYTES {
            return Err("That name is too long for a file.".to_owned());
        }
        let Some(existing) = self.named(name) else {
            return Ok(self.folder_of(kind).join(stem + ".toml"));
        };
        let name = &existing.name;
        match &existing.path {
            None => Err(format!(
                "“{name}” is built in and read-only. Choose another name."
            )),
            Some(_) if existing.kind != kind => Err(format!(
                "A {} is already named “{name}”.",
                existing.kind.name()
            )),
            Some(path) => Ok(path.clone()),
        }
    }

    /// `wanted`, or that with the first number that makes it free.
    pub fn free_name(&self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        let mut number = 2;
        while self.named(&name).is_some() {
            name = format!("{wanted} {number}");
            number += 1;
        }
        name
    }

    fn move_and_refresh(&mut self, from: &Path, to: &Path) -> Result<(), Problem> {
        let moved = move_file(from, to);
        self.refresh();
        moved
    }

    /// Returns the new file. It never replaces another preset.
    pub fn rename(
        &mut self,
        kind: PresetKind,
        from: &Path,
        name: &str,
    ) -> Result<PathBuf, Problem> {
        let existing = self
            .path_for(kind, name)
            .map_err(|why| Problem::new(name, why))?;
        if existing.exists() && existing != from {
            return Err(Problem::new(name, "another preset has this name"));
        }
        let to = from.with_file_name(file_stem(name.trim()) + ".toml");
        self.move_and_refresh(from, &to)?;
        Ok(to)
    }

    /// Makes a copy among the user's presets, and returns its name.
    pub fn duplicate(&mut self, entry: &PresetEntry) -> Result<String, String> {
        let name = self.free_name(&format!("{} copy", entry.name));
        let copied = entry.copy_to(&self.path_for(entry.kind, &name)?);
        self.refresh();
        copied.map_err(|problems| problems.to_string())?;
        Ok(name)
    }

    /// Moves a preset's file to the data folder's trash.
    pub fn delete(&mut self, kind: PresetKind, file: &Path) -> Result<TrashedPreset, Problem> {
        let path = folders::trash(&self.home).free_path_for(file);
        self.move_and_refresh(file, &path)?;
        Ok(TrashedPreset {
            name: name_of_file(file),
            kind,
            path,
        })
    }

    /// Returns its name, which gets a number if it has been taken meanwhile.
    pub fn restore(&mut self, trashed: &TrashedPreset) -> Result<String, Problem> {
        let name = self.free_name(&trashed.name);
        let path = self
            .path_for(trashed.kind, &name)
            .map_err(|why| Problem::new(&name, why))?;
        self.move_and_refresh(&trashed.path, &path)?;
        Ok(name)
    }
}
