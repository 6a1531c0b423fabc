//! Presets by name: the built-in ones and the user's own.

use crate::base::builtin::{self, PRESETS, folder_name};
use apsis_files::{Kind, Part, Preset, Problem, Problems, move_file, nearest};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode_byte};
use std::path::{Path, PathBuf};

/// Leaves room for the ending and a temporary suffix in a file name of 255 bytes.
const LONGEST_FILE_STEM: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct PresetEntry {
    pub name: String,
    pub kind: Kind,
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

/// A deleted preset, which can be put back.
#[derive(Clone, Debug, PartialEq)]
pub struct TrashedPreset {
    pub name: String,
    kind: Kind,
    path: PathBuf,
}

pub struct Library {
    home: PathBuf,
    entries: Vec<PresetEntry>,
    revision: u64,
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

    pub fn load_part<T: Part>(&self) -> Result<T, Problems> {
        Ok(self.load()?.into_part()?)
    }

    /// A copy of one of the user's own keeps its comments.
    fn copy_to(&self, path: &Path) -> Result<(), Problems> {
        let loaded = self.load()?;
        let text = if self.is_builtin() {
            loaded.preset.text_for(path)
        } else {
            loaded.preset.text_over(&loaded.text, path, &PRESETS)?
        };
        Ok(apsis_files::save(
            path,
            apsis_files::FileKind::Preset(self.kind),
            text,
        )?)
    }

    pub fn load(&self) -> Result<LoadedPreset, Problems> {
        if let Some(path) = &self.path {
            return LoadedPreset::from_file(path);
        }
        let text = PRESETS[&self.name].1.to_owned();
        Ok(LoadedPreset {
            name: self.name.clone(),
            path: None,
            preset: Preset::parse(&text, &self.name, &PRESETS)?,
            text,
        })
    }
}

impl LoadedPreset {
    pub fn from_file(path: &Path) -> Result<Self, Problems> {
        let text = Preset::read_text(path)?;
        let preset = Preset::parse_at(&text, path, &PRESETS)?;
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        Ok(Self {
            name: Library::name_of_file(&path),
            path: Some(path),
            preset,
            text,
        })
    }

    /// What problems call it.
    pub fn source(&self) -> String {
        self.path
            .as_ref()
            .map_or_else(|| self.name.clone(), |path| path.display().to_string())
    }

    pub fn into_part<T: Part>(self) -> Result<T, Problem> {
        let source = self.source();
        self.preset.into_part(&source)
    }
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

    pub fn folder(&self) -> PathBuf {
        self.home.join("presets")
    }

    pub fn folder_of(&self, kind: Kind) -> PathBuf {
        self.folder().join(folder_name(kind))
    }

    /// Changes whenever the presets may have.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn refresh(&mut self) {
        self.revision += 1;
        self.entries = PRESETS
            .iter()
            .map(|(name, (kind, _))| PresetEntry {
                name: name.clone(),
                kind: *kind,
                path: None,
            })
            .collect();
        for kind in Kind::ALL {
            let files = std::fs::read_dir(self.folder().join(folder_name(*kind)))
                .into_iter()
                .flatten()
                .flatten();
            let presets = files
                .map(|file| file.path())
                .filter(|path| path.extension().is_some_and(|ending| ending == "toml"));
            self.entries.extend(presets.map(|path| PresetEntry {
                name: Self::name_of_file(&path),
                kind: *kind,
                path: Some(path),
            }));
        }
        self.entries.sort_by_cached_key(|entry| {
            (entry.kind, entry.path.is_some(), entry.name.to_lowercase())
        });
    }

    pub fn entries(&self) -> &[PresetEntry] {
        &self.entries
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &PresetEntry> {
        self.entries.iter().filter(move |entry| entry.kind == kind)
    }

    /// An exact name wins. Short of that, letter case is ignored, as it is in file names on Windows and macOS. A preset
    /// of the user's own comes before a built-in one that a later release gave its name.
    pub fn named(&self, name: &str) -> Option<&PresetEntry> {
        self.spelt_like(name)
            .max_by_key(|entry| (entry.name == name.trim(), entry.path.is_some()))
    }

    fn spelt_like(&self, name: &str) -> impl Iterator<Item = &PresetEntry> + use<'_> {
        let name = name.trim().to_lowercase();
        self.entries
            .iter()
            .filter(move |entry| entry.name.to_lowercase() == name)
    }

    /// A preset by path or by name.
    pub fn load(&self, given: &Path) -> Result<LoadedPreset, Problems> {
        let text = given.to_string_lossy();
        let own: Vec<_> = self
            .spelt_like(&text)
            .filter(|entry| entry.path.is_some())
            .map(|entry| &*entry.name)
            .collect();
        match self.named(&text).filter(|_| !given.is_file()) {
            Some(entry) if entry.name != text.trim() && own.len() > 1 => Err(Problem::new(
                text,
                format!("could be `{}`; type one exactly", own.join("` or `")),
            )
            .into()),
            Some(entry) => entry.load(),
            None if given.exists()
                || given.extension().is_some()
                || given.components().count() > 1 =>
            {
                LoadedPreset::from_file(given)
            }
            None => {
                let guess = nearest(&text, self.entries.iter().map(|entry| entry.name.as_str()))
                    .unwrap_or_default();
                Err(Problem::new(
                    text,
                    format!("there is no such file or preset; did you mean `{guess}`? `apsis list` names them all"),
                )
                .into())
            }
        }
    }

    /// The name of a preset with just these values.
    pub fn name_of(&self, preset: &Preset) -> Option<String> {
        let equal = self
            .of_kind(preset.kind())
            .find(|entry| entry.load().is_ok_and(|loaded| loaded.preset == *preset));
        equal.map(|entry| entry.name.clone())
    }

    pub fn name_of_file(path: &Path) -> String {
        percent_decode_str(&path.file_stem().unwrap_or_default().to_string_lossy())
            .decode_utf8_lossy()
            .into_owned()
    }

    /// The file for a name, or why the name cannot be used. The file may already exist.
    pub fn path_for(&self, kind: Kind, name: &str) -> Result<PathBuf, String> {
        let stem = file_stem(name.trim());
        match self.named(name) {
            _ if stem.is_empty() => Err("Type a name.".to_owned()),
            _ if stem.len() > LONGEST_FILE_STEM => {
                Err("That name is too long for a file.".to_owned())
            }
            Some(PresetEntry {
                path: None, name, ..
            }) => Err(format!(
                "“{name}” is built in and read-only. Choose another name."
            )),
            Some(other) if other.kind != kind => Err(format!(
                "A {} is already named “{}”.",
                other.kind.word(),
                other.name
            )),
            Some(PresetEntry {
                path: Some(path), ..
            }) => Ok(path.clone()),
            None => Ok(self.folder().join(folder_name(kind)).join(stem + ".toml")),
        }
    }

    /// `wanted`, or that with the first number that makes it free.
    pub fn free_name(&self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted} {number}"));
        std::iter::once(wanted.to_owned())
            .chain(numbered)
            .find(|name| self.named(name).is_none())
            .unwrap_or_default()
    }

    fn relocate(&mut self, from: &Path, to: &Path) -> Result<(), Problem> {
        let moved = move_file(from, to);
        self.refresh();
        moved
    }

    /// Returns the new file. Never replaces another preset.
    pub fn rename(&mut self, kind: Kind, from: &Path, name: &str) -> Result<PathBuf, Problem> {
        let taken = self
            .path_for(kind, name)
            .map_err(|why| Problem::new(name, why))?;
        if taken.exists() && taken != from {
            return Err(Problem::new(name, "another preset has this name"));
        }
        let to = from.with_file_name(file_stem(name.trim()) + ".toml");
        self.relocate(from, &to).map(|()| to)
    }

    /// Makes a copy among the user's presets, and returns its name.
    pub fn duplicate(&mut self, entry: &PresetEntry) -> Result<String, String> {
        let name = self.free_name(&format!("{} copy", entry.name));
        let path = self.path_for(entry.kind, &name)?;
        let copied = entry.copy_to(&path);
        self.refresh();
        copied.map_err(|problems| problems.to_string())?;
        Ok(name)
    }

    /// Moves a preset's file to the data folder's trash.
    pub fn delete(&mut self, kind: Kind, file: &Path) -> Result<TrashedPreset, Problem> {
        let name = Self::name_of_file(file);
        let path = super::folders::trash(&self.home).place_for(file);
        self.relocate(file, &path)
            .map(|()| TrashedPreset { name, kind, path })
    }

    /// Returns its name, which gets a number if it has been taken meanwhile.
    pub fn restore(&mut self, trashed: &TrashedPreset) -> Result<String, Problem> {
        let name = self.free_name(&trashed.name);
        let path = self
            .path_for(trashed.kind, &name)
            .map_err(|why| Problem::new(&name, why))?;
        self.relocate(&trashed.path, &path).map(|()| name)
    }
}

/// A name as one plain file on every platform, from which the name can be read back.
pub fn file_stem(name: &str) -> String {
    const RESERVED: &AsciiSet = &CONTROLS
        .add(b'/')
        .add(b'\\')
        .add(b':')
        .add(b'*')
        .add(b'?')
        .add(b'"')
        .add(b'<')
        .add(b'>')
        .add(b'|')
        .add(b'%')
        .add(b'.');
    let upper = name.to_uppercase();
    let numbered_device = upper.len() == 4
        && (upper.starts_with("COM") || upper.starts_with("LPT"))
        && upper.ends_with(|c: char| c.is_ascii_digit());
    let is_device = numbered_device || ["CON", "PRN", "AUX", "NUL"].contains(&upper.as_str());
    let encode = |(index, c): (usize, char)| match c {
        _ if !c.is_ascii() => c.to_string(),
        _ if index == 0 && is_device => percent_encode_byte(c as u8).to_owned(),
        _ => percent_encoding::percent_encode(&[c as u8], RESERVED).to_string(),
    };
    name.chars().enumerate().map(encode).collect()
}
