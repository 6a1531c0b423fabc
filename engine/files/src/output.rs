//! The one place where files are written, replaced and moved. It looks first at what is there.

use crate::paths::link_target;
use crate::{FileKind, Problem};
use atomic_write_file::AtomicWriteFile;
use std::fs::OpenOptions;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Whether a file of this kind may be written here: only over nothing, or over a writable file of its own kind.
pub fn check_output(path: &Path, kind: FileKind) -> Result<(), Problem> {
    if path.is_dir() {
        return Err(Problem::new(path.display(), "is a folder; name a file"));
    }
    if !path.is_file() {
        return Ok(());
    }
    let unreadable = |error| {
        Problem::new(
            path.display(),
            format!("cannot be read, so it was not replaced: {error}"),
        )
    };
    match FileKind::detect(path).map_err(unreadable)? {
        Some(held) if held != kind => {
            let held = held.description();
            let kind = kind.description();
            Err(Problem::new(
                path.display(),
                format!("holds {held}, so it was not replaced with {kind}; choose another name"),
            ))
        }
        _ => check_writable(path),
    }
}

fn check_writable(path: &Path) -> Result<(), Problem> {
    let is_marked = std::fs::metadata(path).is_ok_and(|about| about.permissions().readonly());
    let is_denied = OpenOptions::new()
        .append(true)
        .open(path)
        .is_err_and(|error| error.kind() == ErrorKind::PermissionDenied);
    if is_marked || is_denied {
        let held = FileKind::detect(path)
            .ok()
            .flatten()
            .map_or("nothing".to_owned(), FileKind::description);
        return Err(Problem::new(
            path.display(),
            format!("holds {held} and is read-only, so it was not replaced"),
        ));
    }
    Ok(())
}

/// Writes a file all at once, if [`check_output`] allows it. If anything fails, the old file is left whole.
pub fn save(path: &Path, kind: FileKind, contents: impl AsRef<[u8]>) -> Result<(), Problem> {
    save_with(path, kind, |file| file.write_all(contents.as_ref()))
}

pub(crate) fn save_with(
    path: &Path,
    kind: FileKind,
    write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
) -> Result<(), Problem> {
    check_output(path, kind)?;
    write_atomically(path, write)
}

fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
) -> Result<(), Problem> {
    let attempt = || {
        if std::fs::metadata(path).is_ok_and(|about| !about.is_file() && !about.is_dir()) {
            // A pipe or a device, such as standard output, must be written to and not replaced.
            return write(&mut OpenOptions::new().append(true).open(path)?);
        }
        // Through a link, so that the link stays one.
        let target = link_target(path);
        target.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let mut file = AtomicWriteFile::open(target)?;
        write(&mut file)?;
        file.commit()
    };
    attempt().map_err(|error| Problem::new(path.display(), format!("could not be saved: {error}")))
}

/// Never moves it onto another file.
pub fn move_file(from: &Path, to: &Path) -> Result<(), Problem> {
    // Where names ignore case, a file may be given another spelling of its own.
    if to.symlink_metadata().is_ok() && link_target(to) != link_target(from) {
        return Err(Problem::new(
            from.display(),
            format!("was not moved, as {} exists", to.display()),
        ));
    }
    let moved = to
        .parent()
        .map_or(Ok(()), std::fs::create_dir_all)
        .and_then(|()| std::fs::rename(from, to));
    moved.map_err(|error| Problem::new(from.display(), format!("could not be moved: {error}")))
}

/// A folder for what is deleted or replaced.
pub struct Trash(pub PathBuf);

impl Trash {
    /// A free place in it, named after a file.
    pub fn place_for(&self, file: &Path) -> PathBuf {
        let [stem, ending] = [file.file_stem(), file.extension()]
            .map(|part| part.unwrap_or_default().to_string_lossy());
        let stem = &stem[..stem.floor_char_boundary(200)];
        let mut places = (1..).map(|number| self.0.join(format!("{stem} {number}.{ending}")));
        places
            .find(|place| place.symlink_metadata().is_err())
            .unwrap_or_default()
    }

    /// Moves a file into it.
    pub fn take(&self, file: &Path) -> Result<(), Problem> {
        move_file(file, &self.place_for(file))
    }

    /// Replaces a file, whatever it holds, once a copy of it is in the trash.
    pub fn replace(&self, file: &Path, contents: impl AsRef<[u8]>) -> Result<(), Problem> {
        check_writable(file)?;
        let place = self.place_for(file);
        write_atomically(&place, |copy| {
            std::io::copy(&mut std::fs::File::open(file)?, copy).map(drop)
        })?;
        write_atomically(file, |file| file.write_all(contents.as_ref()))
    }
}
