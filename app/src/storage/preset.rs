//! A preset as the library lists it, and as it is once read.

use super::file_names::name_of_file;
use crate::base::builtin::{self, PRESETS};
use apsis_files::{FileKind, Pack, Preset, PresetKind, PresetType, Problem, Problems, save};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq)]
pub struct PresetEntry {
    pub name: String,
    pub kind: PresetKind,
    /// `None` for a built-in preset, which is read-only.
    pub path: Option<PathBuf>,
}

/// A preset, and where it came from.
#[derive(Clone, Debug)]
pub struct LoadedPreset {
    pub name: String,
    pub path: Option<PathBuf>,
    pub preset: Preset,
    /// The text that it was read from.
    pub text: String,
}

impl PresetEntry {
    pub fn is_builtin(&self) -> bool {
        self.path.is_none()
    }

    /// Only a built-in preset has one.
    pub fn description(&self) -> Option<&'static str> {
        if self.is_builtin() {
            builtin::description(&self.name)
        } else {
            None
        }
    }

    pub fn load(&self) -> Result<LoadedPreset, Problems> {
        if let Some(path) = &self.path {
            return LoadedPreset::from_file(path);
        }
        let text = PRESETS[&self.name].text;
        Ok(LoadedPreset {
            name: self.name.clone(),
            path: None,
            preset: Preset::parse(text, &self.name, &PRESETS)?,
            text: text.to_owned(),
        })
    }

    pub fn load_part<T: PresetType>(&self) -> Result<T, Problems> {
        Ok(self.load()?.into_part()?)
    }

    /// A copy of one of the user's own keeps its comments.
    pub(super) fn copy_to(&self, path: &Path) -> Result<(), Problems> {
        let loaded = self.load()?;
        let text = if self.is_builtin() {
            loaded.preset.to_toml_at(path)
        } else {
            loaded.preset.patch_toml(&loaded.text, path, &PRESETS)?
        };
        Ok(save(path, FileKind::Preset(self.kind), text)?)
    }
}

impl LoadedPreset {
    /// `path` may be that of a pack.
    pub fn from_file(path: &Path) -> Result<Self, Problems> {
        let file = Pack::preset_file(path)?;
        let text = Preset::read_text(&file)?;
        let preset = Preset::parse_at(&text, &file, &PRESETS)?;
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        Ok(Self {
            name: name_of_file(&path),
            path: Some(path),
            preset,
            text,
        })
    }

    /// It fails if the preset is of another kind.
    pub fn into_part<T: PresetType>(self) -> Result<T, Problem> {
        let source = match self.path {
            Some(path) => path.display().to_string(),
            None => self.name,
        };
        self.preset.into_inner(&source)
    }
}
