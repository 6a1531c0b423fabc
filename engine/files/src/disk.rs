//! Reading whole files.

use crate::Problem;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub(crate) fn read_bytes(path: &Path, limit_mb: u64) -> Result<Vec<u8>, Problem> {
    let failed = |error: std::io::Error| match error.kind() {
        std::io::ErrorKind::NotFound => Problem::new(path.display(), "there is no such file"),
        _ => Problem::new(path.display(), format!("cannot be read: {error}")),
    };
    let about = std::fs::metadata(path).map_err(failed)?;
    if !about.is_file() {
        return Err(Problem::new(
            path.display(),
            "is a folder or a device, not a file",
        ));
    }
    if about.len() > limit_mb << 20 {
        let size = about.len().div_ceil(1 << 20);
        return Err(Problem::new(
            path.display(),
            format!("is {size} MB, and the limit for a file of this kind is {limit_mb} MB"),
        ));
    }
    std::fs::read(path).map_err(failed)
}

/// UTF-8, or what its byte order mark says. A file over the limit is refused unread.
pub fn read_text(path: &Path, limit_mb: u64) -> Result<String, Problem> {
    Ok(encoding_rs::UTF_8
        .decode(&read_bytes(path, limit_mb)?)
        .0
        .into_owned())
}

/// A file as it was at some moment, to tell later whether it has changed, come or gone.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    pub path: PathBuf,
    state: Option<(SystemTime, u64)>,
}

impl Stamp {
    pub fn of(path: &Path) -> Self {
        let state = path
            .metadata()
            .ok()
            .and_then(|about| Some((about.modified().ok()?, about.len())));
        Self {
            path: path.to_owned(),
            state,
        }
    }

    pub fn is_stale(&self) -> bool {
        Self::of(&self.path) != *self
    }
}
