//! Reading and saving whole files.

use crate::Problem;
use atomic_write_file::AtomicWriteFile;
use std::io::Write;
use std::path::Path;

pub(crate) fn read_bytes(path: &Path, limit_mb: u64) -> Result<Vec<u8>, Problem> {
    let failed = |error: std::io::Error| match error.kind() {
        std::io::ErrorKind::NotFound => Problem::new(path.display(), "there is no such file"),
        _ => Problem::new(path.display(), format!("cannot be read: {error}")),
    };
    let about = std::fs::metadata(path).map_err(failed)?;
    if !about.is_file() {
        return Err(Problem::new(path.display(), "is a folder or a device, not a file"));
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
    Ok(encoding_rs::UTF_8.decode(&read_bytes(path, limit_mb)?).0.into_owned())
}

/// Replaces a file all at once. If anything fails, the old file is left whole.
pub fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Problem> {
    save_with(path, |file| file.write_all(contents.as_ref()))
}

pub(crate) fn save_with(path: &Path, write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> Result<(), Problem> {
    let attempt = || {
        // Through a link, so that the link stays one.
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        if std::fs::metadata(&target).is_ok_and(|about| !about.is_file() && !about.is_dir()) {
            // A pipe or a device, such as standard output, must be written to and not replaced.
            return write(&mut std::fs::OpenOptions::new().append(true).open(path)?);
        }
        target.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let mut file = AtomicWriteFile::open(target)?;
        write(&mut file)?;
        file.commit()
    };
    attempt().map_err(|error| Problem::new(path.display(), format!("could not be saved: {error}")))
}
