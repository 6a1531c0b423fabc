//! Reads whole files within a size limit, and detects changes to files.

use crate::problem::Problem;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const BYTES_PER_MB: u64 = 1 << 20;

/// A file over the limit is refused without being read.
pub(crate) fn read_bytes(path: &Path, limit_mb: u64) -> Result<Vec<u8>, Problem> {
    let io_problem = |error: std::io::Error| match error.kind() {
        ErrorKind::NotFound => Problem::new(path.display(), "there is no such file"),
        _ => Problem::new(path.display(), format!("cannot be read: {error}")),
    };
    let metadata = std::fs::metadata(path).map_err(io_problem)?;
    if !metadata.is_file() {
        let message = "is a folder or a device, not a file";
        return Err(Problem::new(path.display(), message));
    }
    let size_mb = metadata.len().div_ceil(BYTES_PER_MB);
    if size_mb > limit_mb {
        let message =
            format!("is {size_mb} MB, and the limit for a file of this kind is {limit_mb} MB");
        return Err(Problem::new(path.display(), message));
    }
    std::fs::read(path).map_err(io_problem)
}

/// Reads a text file. One that is over the limit is refused without being read.
pub fn read_text(path: &Path, limit_mb: u64) -> Result<String, Problem> {
    Ok(decode_text(&read_bytes(path, limit_mb)?))
}

/// Decodes UTF-8, or UTF-16 if a byte order mark says so. Invalid bytes become U+FFFD.
pub(crate) fn decode_text(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.into_owned()
}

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
        let metadata = path.metadata()?;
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
