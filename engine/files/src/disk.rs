//! Reads whole files within a size limit, from the disk or from inside a pack.

use crate::pack::archive::{Archive, Entry};
use crate::pack::entry_path::enclosing_pack;
use crate::problem::Problem;
use std::io::{self, ErrorKind};
use std::path::Path;

const BYTES_PER_MB: u64 = 1 << 20;

/// A file over the limit is refused without being read.
pub(crate) fn read_bytes(path: &Path, limit_mb: u64) -> Result<Vec<u8>, Problem> {
    let size_mb = file_size(path)?.div_ceil(BYTES_PER_MB);
    if size_mb > limit_mb {
        let message =
            format!("is {size_mb} MB, and the limit for a file of this kind is {limit_mb} MB");
        return Err(Problem::new(path.display(), message));
    }
    let Some(pack) = enclosing_pack(path) else {
        return std::fs::read(path).map_err(|error| io_problem(path, &error));
    };
    let archive = Archive::open(pack)?;
    let bytes = archive.read(entry(&archive, path)?);
    bytes.map_err(|error| Problem::new(path.display(), format!("the pack is damaged: {error}")))
}

/// In bytes. It fails unless there is a file at the path.
pub(crate) fn file_size(path: &Path) -> Result<u64, Problem> {
    if let Some(pack) = enclosing_pack(path) {
        return Ok(entry(&*Archive::open(pack)?, path)?.size);
    }
    let metadata = std::fs::metadata(path).map_err(|error| io_problem(path, &error))?;
    if !metadata.is_file() {
        let message = "is a folder or a device, not a file";
        return Err(Problem::new(path.display(), message));
    }
    Ok(metadata.len())
}

fn entry<'a>(archive: &'a Archive, path: &Path) -> Result<&'a Entry, Problem> {
    let missing = || Problem::new(path.display(), "there is no such file in the pack");
    archive.entry(path).ok_or_else(missing)
}

fn io_problem(path: &Path, error: &io::Error) -> Problem {
    match error.kind() {
        ErrorKind::NotFound => Problem::new(path.display(), "there is no such file"),
        _ => Problem::new(path.display(), format!("cannot be read: {error}")),
    }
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
