//! The user's own copies of shaders. The last text of each that worked stays in use.

use crate::base::builtin;
use apsis_files::{FileKind, Problem, Trash, read_text, save};
use apsis_render::{ShaderError, Shaders};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct LiveShaders {
    pub folder: PathBuf,
    trash: Trash,
    builtin: Shaders,
    /// What is in the user's files, over the built-in ones.
    wanted: Shaders,
    in_use: Shaders,
    /// By the file that was edited. The error itself may lie in one that uses it.
    pub errors: BTreeMap<String, ShaderError>,
    /// Whether `wanted` has yet to be tried.
    untried: bool,
}

impl LiveShaders {
    pub fn open(home: &Path) -> Self {
        let folder = home.join("shaders");
        let trash = super::folders::trash(home);
        let builtin = builtin::shaders();
        let mut shaders = Self {
            folder,
            trash,
            wanted: builtin.clone(),
            in_use: builtin.clone(),
            builtin,
            errors: BTreeMap::new(),
            untried: false,
        };
        shaders.read_files();
        shaders
    }

    pub fn in_use(&self) -> &Shaders {
        &self.in_use
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.wanted.0.keys()
    }

    /// Whether the user's copy differs from the built-in one.
    pub fn is_edited(&self, name: &str) -> bool {
        self.builtin.0.get(name) != self.wanted.0.get(name)
    }

    /// The comment that heads it.
    pub fn description(&self, name: &str) -> &str {
        self.wanted
            .0
            .get(name)
            .and_then(|text| text.lines().next()?.strip_prefix("// "))
            .unwrap_or_default()
    }

    /// A file that has gone keeps its text, as editors delete one for a moment when they save it.
    pub fn read_files(&mut self) {
        let paths = std::fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        for path in paths.filter(|path| path.extension().is_some_and(|ending| ending == "wgsl")) {
            let name = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            match read_text(&path, 1) {
                Ok(text) => self.untried |= self.wanted.0.insert(name, text.clone()) != Some(text),
                Err(_) if !path.exists() => {}
                Err(problem) => drop(self.errors.insert(
                    name.clone(),
                    ShaderError {
                        file: name,
                        line: None,
                        message: problem.message,
                    },
                )),
            }
        }
    }

    /// Hands new text to `take`: all of it together, or else each file that works by itself. Returns whether there was any.
    pub fn apply_edits(
        &mut self,
        mut take: impl FnMut(&Shaders) -> Result<(), ShaderError>,
    ) -> bool {
        if !std::mem::take(&mut self.untried) {
            return false;
        }
        self.errors.clear();
        let mut attempt = |shaders: &Shaders| {
            shaders
                .check_against(&self.builtin)
                .and_then(|()| take(shaders))
        };
        if attempt(&self.wanted).is_ok() {
            self.in_use = self.wanted.clone();
        }
        let mut changed: Vec<_> = self
            .wanted
            .0
            .iter()
            .filter(|(name, text)| self.in_use.0.get(*name) != Some(text))
            .collect();
        // The user's own pieces come first, as the others may use them.
        changed.sort_by_key(|(name, _)| self.builtin.0.contains_key(*name));
        for (name, text) in changed {
            let mut shaders = self.in_use.clone();
            shaders.0.insert(name.clone(), text.clone());
            match attempt(&shaders) {
                Ok(()) => self.in_use = shaders,
                Err(error) => drop(self.errors.insert(name.clone(), error)),
            }
        }
        true
    }

    /// The path of the user's copy, which is made if there is none.
    pub fn user_copy(&self, name: &str) -> Result<PathBuf, Problem> {
        let path = self.folder.join(name);
        self.wanted
            .0
            .get(name)
            .filter(|_| !path.exists())
            .map_or(Ok(()), |text| save(&path, FileKind::Text, text))?;
        Ok(path)
    }

    /// The user's copy goes to the trash.
    pub fn reset(&mut self, name: &str) -> Result<(), Problem> {
        let path = self.folder.join(name);
        if path.exists() {
            self.trash.take(&path)?;
        }
        self.wanted.0.remove(name);
        self.wanted.0.extend(
            self.builtin
                .0
                .get_key_value(name)
                .map(|(name, text)| (name.clone(), text.clone())),
        );
        self.untried = true;
        Ok(())
    }
}
