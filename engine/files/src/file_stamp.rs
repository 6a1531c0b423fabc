//! Detects changes to files.

use crate::pack::entry_path::enclosing_pack;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A file's state at one moment, to tell later whether it has been changed, created or deleted.
#[derive(Clone, Debug, PartialEq)]
pub struct FileStamp {
    pub path: PathBuf,
    /// `None` if the file did not exist.
    version: Option<Version>,
}

#[derive(Clone, Debug, PartialEq)]
struct Version {
    modified: SystemTime,
    size: u64,
}

impl Version {
    fn of(path: &Path) -> std::io::Result<Self> {
        // A file in a pack changes when the pack does.
        let metadata = path
            .metadata()
            .or_else(|error| enclosing_pack(path).ok_or(error)?.metadata())?;
        Ok(Self {
            modified: metadata.modified()?,
            size: metadata.len(),
        })
    }
}

impl FileStamp {
    pub fn of(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            version: Version::of(path).ok(),
        }
    }

    pub fn is_stale(&self) -> bool {
        Version::of(&self.path).ok() != self.version
    }
}
