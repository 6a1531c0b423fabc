//! The one place where files are written, replaced and moved. It checks first what it would
//! replace.

use crate::file_kind::FileKind;
use crate::paths::resolve_symlinks;
use crate::problem::Problem;
use atomic_write_file::AtomicWriteFile;
use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// The longest stem of a name in the trash. File systems allow 255 bytes for a whole name.
const MAX_TRASH_STEM_BYTES: usize = 200;

/// Checks that `path` is free, or is a writable file that is empty or of the same kind.
pub fn check_output(path: &Path, kind: FileKind) -> Result<(), Problem> {
    let refuse = |message: String| Err(Problem::new(path.display(), message));
    if path.is_dir() {
        return refuse("is a folder; name a file".to_owned());
    }
    if !path.is_file() {
        return Ok(());
    }
    match FileKind::detect(path) {
        Err(error) => refuse(format!("cannot be read, so it was not replaced: {error}")),
        Ok(Some(existing)) if existing != kind => refuse(format!(
            "holds {}, so it was not replaced with {}; choose another name",
            existing.description(),
            kind.description()
        )),
        Ok(_) => check_writable(path),
    }
}

/// An atomic write renames over the file, which its permissions do not prevent, so they are
/// checked.
pub(crate) fn check_writable(path: &Path) -> Result<(), Problem> {
    let is_read_only = path
        .metadata()
        .is_ok_and(|metadata| metadata.permissions().readonly());
    let is_denied =
        open_to_append(path).is_err_and(|error| error.kind() == ErrorKind::PermissionDenied);
    if !is_read_only && !is_denied {
        return Ok(());
    }
    let contents = match FileKind::detect(path) {
        Ok(Some(kind)) => kind.description(),
        _ => "nothing".to_owned(),
    };
    let message = format!("holds {contents} and is read-only, so it was not replaced");
    Err(Problem::new(path.display(), message))
}

/// Writes a file atomically, if [`check_output`] allows it. On failure the old file is left intact.
pub fn save(path: &Path, kind: FileKind, contents: impl AsRef<[u8]>) -> Result<(), Problem> {
    save_with(path, kind, |file| file.write_all(contents.as_ref()))
}

/// Like [`save`], with the contents streamed by `write`.
pub(crate) fn save_with(
    path: &Path,
    kind: FileKind,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Problem> {
    check_output(path, kind)?;
    write_atomically(path, write).map_err(|error| save_problem(path, &error))
}

/// Writes a file atomically, whatever it holds. The caller must know that nothing is lost.
pub(crate) fn overwrite(path: &Path, contents: &[u8]) -> Result<(), Problem> {
    write_atomically(path, |file| file.write_all(contents))
        .map_err(|error| save_problem(path, &error))
}

fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // A pipe or a device, such as standard output, must be written to and not replaced.
    if let Ok(metadata) = path.metadata()
        && !metadata.is_file()
        && !metadata.is_dir()
    {
        return write(&mut open_to_append(path)?);
    }
    // A symbolic link's target is replaced, so that the link itself survives.
    let target = resolve_symlinks(path);
    create_parent_folder(&target)?;
    let mut file = AtomicWriteFile::open(target)?;
    write(&mut file)?;
    file.commit()
}

fn save_problem(path: &Path, error: &io::Error) -> Problem {
    Problem::new(path.display(), format!("could not be saved: {error}"))
}

fn open_to_append(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).open(path)
}

fn create_parent_folder(path: &Path) -> io::Result<()> {
    match path.parent() {
        Some(folder) => std::fs::create_dir_all(folder),
        None => Ok(()),
    }
}

/// Moves a file, but never onto another.
pub fn move_file(from: &Path, to: &Path) -> Result<(), Problem> {
    // On a file system that ignores case, `to` may be another spelling of the file itself.
    if to.symlink_metadata().is_ok() && resolve_symlinks(to) != resolve_symlinks(from) {
        let message = format!("was not moved, as {} exists", to.display());
        return Err(Problem::new(from.display(), message));
    }
    let io_problem = |error| Problem::new(from.display(), format!("could not be moved: {error}"));
    create_parent_folder(to).map_err(io_problem)?;
    std::fs::rename(from, to).map_err(io_problem)
}

/// A folder that keeps deleted and replaced files.
pub struct Trash(pub PathBuf);

impl Trash {
    /// An unused path in the trash: the file's name, with a number added.
    pub fn free_path_for(&self, file: &Path) -> PathBuf {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let stem = &stem[..stem.floor_char_boundary(MAX_TRASH_STEM_BYTES)];
        let extension = file.extension().unwrap_or_default().to_string_lossy();
        let mut number = 1;
        loop {
            let path = self.0.join(format!("{stem} {number}.{extension}"));
            if path.symlink_metadata().is_err() {
                return path;
            }
            number += 1;
        }
    }

    /// Moves a file into the trash.
    pub fn discard(&self, file: &Path) -> Result<(), Problem> {
        move_file(file, &self.free_path_for(file))
    }

    /// Copies a file to the trash and then replaces it, whatever kind it is.
    pub fn replace(&self, file: &Path, contents: impl AsRef<[u8]>) -> Result<(), Problem> {
        check_writable(file)?;
        let backup = self.free_path_for(file);
        let copy_file = |output: &mut dyn Write| {
            io::copy(&mut File::open(file)?, output)?;
            Ok(())
        };
        write_atomically(&backup, copy_file).map_err(|error| save_problem(&backup, &error))?;
        overwrite(file, contents.as_ref())
    }
}
