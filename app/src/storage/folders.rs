//! Where the user's data folder and its trash are.

use apsis_files::Trash;
use directories::ProjectDirs;
use std::path::{Path, PathBuf};

/// `APSIS_HOME`, or the platform's data folder. Nothing is made until something is saved.
pub fn home() -> PathBuf {
    let home = match std::env::var_os("APSIS_HOME") {
        Some(chosen) if !chosen.is_empty() => PathBuf::from(chosen),
        _ => match ProjectDirs::from("", "", "apsis") {
            Some(folders) => folders.data_dir().to_owned(),
            None => PathBuf::from("apsis-data"),
        },
    };
    std::path::absolute(&home).unwrap_or(home)
}

/// Where deleted and replaced files go.
pub fn trash(home: &Path) -> Trash {
    Trash(home.join("trash"))
}

/// The paths in a folder that have an extension. There are none if the folder cannot be read.
pub(super) fn files_with_extension(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let Ok(entries) = std::fs::read_dir(folder) else {
        return Vec::new();
    };
    entries
        .filter_map(|entry| Some(entry.ok()?.path()))
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .collect()
}
