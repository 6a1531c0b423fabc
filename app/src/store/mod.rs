//! The user's data folder, and what is kept in it.

pub mod crash;
mod kept;
mod library;
mod recovery;
mod settings;
mod shaders;
mod statistics;
mod watch;

pub use kept::Kept;
pub use library::{Entry, Library, Loaded, Trashed, file_stem};
pub use recovery::{Orphan, Recovery};
pub use settings::{Detail, Options, Panels, Settings};
pub use shaders::LiveShaders;
pub use statistics::{Run, Statistics};
pub use watch::Watch;

use apsis_files::Trash;
use std::path::{Path, PathBuf};

/// `APSIS_HOME`, or the platform's data folder. Nothing is made until something is saved.
pub fn home() -> PathBuf {
    let chosen = std::env::var_os("APSIS_HOME")
        .filter(|home| !home.is_empty())
        .map(PathBuf::from);
    let home = chosen.or_else(|| {
        Some(
            directories::ProjectDirs::from("", "", "apsis")?
                .data_dir()
                .to_owned(),
        )
    });
    let home = home.unwrap_or_else(|| "apsis-data".into());
    std::path::absolute(&home).unwrap_or(home)
}

/// Where what is deleted or replaced goes.
pub fn trash(home: &Path) -> Trash {
    Trash(home.join("trash"))
}
