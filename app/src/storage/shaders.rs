//! The user's own copies of shaders. The last text of each that worked stays in use.

use super::folders::{self, files_with_extension};
use crate::base::builtin;
use apsis_files::{FileKind, Problem, Trash, read_text, save};
use apsis_render::{ShaderError, Shaders};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct LiveShaders {
    pub folder: PathBuf,
    /// By the file that was edited. The error itself may lie in one that uses it.
    pub errors: BTreeMap<String, ShaderError>,
    trash: Trash,
    builtin: Shaders,
    /// The built-in shaders, overlaid with the user's files.
    edited: Shaders,
    in_use: Shaders,
    /// `edited` has changed since it was last compiled.
    is_dirty: bool,
}

pub fn read_shader(path: &Path) -> Result<String, Problem> {
    const MAX_MEGABYTES: u64 = 1;
    read_text(path, MAX_MEGABYTES)
}

impl LiveShaders {
    pub fn open(home: &Path) -> Self {
        let builtin = builtin::shaders();
        let mut shaders = Self {
            folder: home.join("shaders"),
            errors: BTreeMap::new(),
            trash: folders::trash(home),
            edited: builtin.clone(),
            in_use: builtin.clone(),
            builtin,
            is_dirty: false,
        };
        shaders.read_files();
        shaders
    }

    pub fn in_use(&self) -> &Shaders {
        &self.in_use
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.edited.0.keys()
    }

    /// Whether the user's copy differs from the built-in one.
    pub fn is_edited(&self, name: &str) -> bool {
        self.builtin.0.get(name) != self.edited.0.get(name)
    }

    /// What to tell the user, if their copy works but lacks effects that the built-in one has.
    pub fn outdated_notice(&self, name: &str) -> Option<String> {
        if !self.is_edited(name) || self.errors.contains_key(name) {
            return None;
        }
        let pieces = self.edited.pieces_left_out(name, &self.builtin);
        (!pieces.is_empty()).then(|| {
            format!(
                "Your {name} is in use, and lacks effects that the built-in one takes from {}. To get them, reset it and make your change again.",
                pieces.join(", ")
            )
        })
    }

    pub fn outdated_notices(&self) -> impl Iterator<Item = String> {
        self.names().filter_map(|name| self.outdated_notice(name))
    }

    /// The comment that heads it.
    pub fn description(&self, name: &str) -> &str {
        let first_line = self.edited.0.get(name).and_then(|text| text.lines().next());
        first_line
            .and_then(|line| line.strip_prefix("// "))
            .unwrap_or_default()
    }

    /// A file that has gone keeps its text, as editors delete one for a moment when they save it.
    pub fn read_files(&mut self) {
        for path in files_with_extension(&self.folder, "wgsl") {
            let name = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            match read_shader(&path) {
                Ok(text) if self.edited.0.get(&name) == Some(&text) => {}
                Ok(text) => {
                    self.edited.0.insert(name, text);
                    self.is_dirty = true;
                }
                Err(_) if !path.exists() => {}
                Err(problem) => {
                    let error = ShaderError {
                        file: name.clone(),
                        line: None,
                        message: problem.message,
                    };
                    self.errors.insert(name, error);
                }
            }
        }
    }

    /// Hands new text to `compile`: all of it together, or else each file that works by itself.
    /// Returns whether there was any.
    pub fn apply_edits(
        &mut self,
        mut compile: impl FnMut(&Shaders) -> Result<(), ShaderError>,
    ) -> bool {
        if !self.is_dirty {
            return false;
        }
        self.is_dirty = false;
        self.errors.clear();
        let mut attempt = |shaders: &Shaders| {
            shaders.check_against(&self.builtin)?;
            compile(shaders)
        };
        if attempt(&self.edited).is_ok() {
            self.in_use = self.edited.clone();
            return true;
        }
        let mut changed: Vec<_> = self.edited.0.iter().collect();
        changed.retain(|(name, text)| self.in_use.0.get(*name) != Some(text));
        // Files that the user has added come first, as the others may use them.
        changed.sort_by_key(|(name, _)| self.builtin.0.contains_key(*name));
        for (name, text) in changed {
            let mut candidate = self.in_use.clone();
            candidate.0.insert(name.clone(), text.clone());
            match attempt(&candidate) {
                Ok(()) => self.in_use = candidate,
                Err(error) => {
                    self.errors.insert(name.clone(), error);
                }
            }
        }
        true
    }

    /// The path of the user's copy, which is made if there is none.
    pub fn user_copy(&self, name: &str) -> Result<PathBuf, Problem> {
        let path = self.folder.join(name);
        if !path.exists()
            && let Some(text) = self.edited.0.get(name)
        {
            save(&path, FileKind::Text, text)?;
        }
        Ok(path)
    }

    /// Goes back to the built-in text. The user's copy goes to the trash.
    pub fn reset(&mut self, name: &str) -> Result<(), Problem> {
        let path = self.folder.join(name);
        if path.exists() {
            self.trash.discard(&path)?;
        }
        match self.builtin.0.get(name) {
            Some(text) => self.edited.0.insert(name.to_owned(), text.clone()),
            None => self.edited.0.remove(name),
        };
        self.is_dirty = true;
        Ok(())
    }
}
