//! Writes a project into a folder, which may hold an earlier export or a project of the user's own.
//!
//! A manifest keeps a fingerprint of each file as it was last exported. It tells a file that the
//! user has changed from one that is only out of date. Nothing is ever deleted.

use super::project::GodotProject;
use super::scene::FOLDER;
use super::settings::{MAIN_SCENE, PROJECT_FILE};
use crate::output::{check_writable, overwrite};
use crate::problem::Problem;
use apsis_sim::fingerprint_bytes;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const MANIFEST: &str = ".exported.json";
const GODOT_3_VERSION: &str = "config_version=4";

/// By path, the fingerprint of each file.
type Manifest = BTreeMap<String, String>;

/// What becomes of the files that both the user and the export have changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChangedFiles {
    Keep,
    Replace,
}

/// What writing a project into a folder will do.
pub struct GodotUpdate {
    project: GodotProject,
    pub folder: PathBuf,
    manifest: Manifest,
    has_manifest: bool,
    /// Missing, or out of date and as they were exported.
    outdated: Vec<String>,
    /// Changed by the user, and different in this export too. Ask before replacing them.
    pub conflicts: Vec<String>,
    /// Changed by the user, with nothing new for them in this export. They are left as they are.
    edited: Vec<String>,
}

impl GodotUpdate {
    /// Compares a project with what is in a folder. It writes nothing.
    pub fn plan(project: GodotProject, folder: &Path) -> Result<Self, Problem> {
        Self::check_folder(folder)?;
        // With no manifest that can be read, every file that differs counts as the user's.
        let manifest: Option<Manifest> = read(&folder.join(FOLDER).join(MANIFEST))?
            .and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let mut update = Self {
            project,
            folder: folder.to_owned(),
            has_manifest: manifest.is_some(),
            manifest: manifest.unwrap_or_default(),
            outdated: Vec::new(),
            conflicts: Vec::new(),
            edited: Vec::new(),
        };
        for (path, contents) in &update.project.files {
            let on_disk = read(&folder.join(path))?.map(|bytes| fingerprint(path, &bytes));
            let exported = update.manifest.get(path);
            let new = fingerprint(path, contents);
            if on_disk.as_ref() == Some(&new) {
                update.manifest.insert(path.clone(), new);
            } else if on_disk.is_none() || on_disk.as_ref() == exported {
                update.outdated.push(path.clone());
            } else if exported == Some(&new) {
                update.edited.push(path.clone());
            } else {
                update.conflicts.push(path.clone());
            }
        }
        Ok(update)
    }

    /// Checks that a project can go at a path, before one is built.
    pub fn check_folder(folder: &Path) -> Result<(), Problem> {
        if folder.exists() && !folder.is_dir() {
            return Err(Problem::new(folder.display(), "is a file; name a folder"));
        }
        let settings = std::fs::read_to_string(folder.join(PROJECT_FILE)).unwrap_or_default();
        if settings.lines().any(|line| line == GODOT_3_VERSION) {
            let message =
                "is a Godot 3 project; convert it in Godot 4 first, or name another folder";
            return Err(Problem::new(folder.display(), message));
        }
        let absolute = std::path::absolute(folder).unwrap_or_default();
        let absolute = path_clean::clean(absolute);
        let is_project = |candidate: &&Path| candidate.join(PROJECT_FILE).is_file();
        match absolute.ancestors().find(is_project) {
            Some(project) if project != absolute => {
                let project = project.display();
                let message = format!("is inside the Godot project {project}; name that folder");
                Err(Problem::new(folder.display(), message))
            }
            _ => Ok(()),
        }
    }

    /// The sentence that leads a list of the conflicts.
    pub fn conflicts_heading(&self) -> &'static str {
        if self.has_manifest {
            "This export has new versions of files that you have changed:"
        } else {
            "The record of the last export is missing or damaged, so these may hold changes of yours:"
        }
    }

    /// The changed files that an answer leaves as they are.
    pub fn kept(&self, changed: ChangedFiles) -> Vec<String> {
        match changed {
            ChangedFiles::Keep => [self.edited.as_slice(), &self.conflicts].concat(),
            ChangedFiles::Replace => self.edited.clone(),
        }
    }

    /// The level's scene, as Godot names it.
    pub fn scene_path() -> String {
        format!("res://{FOLDER}/{MAIN_SCENE}")
    }

    /// Returns how many files it wrote. It writes none if any of them is read-only.
    pub fn write(mut self, changed: ChangedFiles) -> Result<usize, Problem> {
        if changed == ChangedFiles::Replace {
            self.outdated.append(&mut self.conflicts);
        }
        let mut writes = Vec::new();
        for path in &self.outdated {
            let contents = &self.project.files[path];
            self.manifest
                .insert(path.clone(), fingerprint(path, contents));
            writes.push((self.folder.join(path), contents));
        }
        for (path, contents) in &self.project.starter_files {
            let path = self.folder.join(path);
            if path.symlink_metadata().is_err() {
                writes.push((path, contents));
            }
        }
        for (path, _) in &writes {
            let message = "is read-only, so nothing was exported";
            check_writable(path).map_err(|_| Problem::new(path.display(), message))?;
        }
        writes
            .par_iter()
            .try_for_each(|(path, contents)| overwrite(path, contents))?;
        let manifest = serde_json::json!(self.manifest);
        let manifest_path = self.folder.join(FOLDER).join(MANIFEST);
        overwrite(&manifest_path, format!("{manifest:#}\n").as_bytes())?;
        Ok(writes.len())
    }
}

/// `None` if there is no such file.
fn read(path: &Path) -> Result<Option<Vec<u8>>, Problem> {
    match std::fs::read(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Problem::new(
            path.display(),
            format!("cannot be read, so nothing was exported: {error}"),
        )),
    }
}

/// Version control may change a text's line endings, which is no edit.
fn fingerprint(path: &str, contents: &[u8]) -> String {
    let is_text = !path.ends_with(".glb");
    let bytes = contents.iter().copied();
    let hash = fingerprint_bytes(bytes.filter(|byte| !is_text || *byte != b'\r'));
    format!("{hash:016x}")
}
