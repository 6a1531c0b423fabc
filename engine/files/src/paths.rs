//! Resolves the paths that one file gives for others, such as those of a scenario's models.

use crate::disk::file_size;
use crate::pack::archive::Archive;
use crate::pack::entry_path::enclosing_pack;
use crate::problem::{Problem, excerpt};
use path_clean::clean;
use std::cell::OnceCell;
use std::path::{Path, PathBuf};

/// A longer chain of symbolic links is taken to be a cycle.
const MAX_SYMLINK_DEPTH: usize = 32;
/// The most parts of a path that are kept when a file is searched for in a pack.
const MAX_SEARCH_DEPTH: usize = 32;

/// The absolute path with every symbolic link resolved. The file need not exist.
pub fn resolve_symlinks(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..MAX_SYMLINK_DEPTH {
        let Ok(target) = path.read_link() else { break };
        path = path.with_file_name(target);
    }
    // Only a path that exists can be canonicalized, so the rest is appended to the longest that
    // does.
    for ancestor in path.ancestors() {
        if let Ok(canonical) = dunce::canonicalize(ancestor)
            && let Ok(rest) = path.strip_prefix(ancestor)
        {
            return clean(canonical.join(rest));
        }
    }
    path
}

/// The folder that the relative paths in a file start from.
pub(crate) fn folder_of(file: &Path) -> PathBuf {
    let target = resolve_symlinks(file);
    target.parent().map(Path::to_owned).unwrap_or_default()
}

/// Finds the file that `reference` means in `file`. If it is not at that path, it is searched for
/// beside `file`, ignoring case and dropping leading folders one by one. If that fails too, the
/// result is where it should have been. A file in a pack can refer only to others in that pack.
pub(crate) fn locate(reference: &str, file: &Path) -> Result<PathBuf, Problem> {
    let reference = reference.replace('\\', "/");
    let target = resolve_symlinks(file);
    match enclosing_pack(&target) {
        Some(pack) => locate_in_pack(&reference, &target, pack),
        None => Ok(locate_on_disk(&reference, file)),
    }
}

/// It looks at the pack's listing alone, and never at the disk.
fn locate_in_pack(reference: &str, file: &Path, pack: &Path) -> Result<PathBuf, Problem> {
    let archive = Archive::open(pack)?;
    let expected = clean(file.with_file_name(reference));
    if archive.entry(&expected).is_some() {
        return Ok(expected);
    }
    let components = split(reference);
    for first in components.len().saturating_sub(MAX_SEARCH_DEPTH)..components.len() {
        let path = clean(file.with_file_name(components[first..].join("/")));
        if archive.entry(&path).is_some() {
            return Ok(path);
        }
    }
    if expected.starts_with(pack) && expected != pack {
        return Ok(expected);
    }
    let message = format!("`{}` leads out of the pack", excerpt(reference));
    Err(Problem::new(file.display(), message))
}

fn split(reference: &str) -> Vec<&str> {
    let parts = reference.split('/');
    parts.filter(|part| !part.is_empty()).collect()
}

fn locate_on_disk(reference: &str, file: &Path) -> PathBuf {
    // If `file` is a link, the folder of its target comes before its own.
    let mut folders = vec![folder_of(file)];
    if let Ok(absolute) = std::path::absolute(file)
        && let Some(parent) = absolute.parent()
    {
        folders.push(resolve_symlinks(parent));
    }

    for folder in &folders {
        let path = folder.join(reference);
        if path.is_file() {
            return normalize(&path);
        }
    }
    // This finds a file whose path passes through a missing folder and back out with `..`, and
    // one in a pack.
    let expected = clean(folders[0].join(reference));
    if file_size(&expected).is_ok() {
        return expected;
    }
    let components = split(reference);
    for first in 0..components.len() {
        for folder in &folders {
            if let Some(path) = find_ignoring_case(folder, &components[first..]) {
                return normalize(&path);
            }
        }
    }
    expected
}

/// Gives `update` a function from each reference in `file` to its absolute path. It fails if any
/// reference is refused.
pub(crate) fn locate_all(
    file: &Path,
    update: impl FnOnce(&dyn Fn(&str) -> String),
) -> Result<(), Problem> {
    let refusal = OnceCell::new();
    update(&|reference| match locate(reference, file) {
        Ok(path) => path.to_string_lossy().into_owned(),
        Err(problem) => {
            refusal.get_or_init(|| problem);
            String::new()
        }
    });
    refusal.into_inner().map_or(Ok(()), Err)
}

/// Removes every `..`. Symbolic links are kept, unless a `..` leads back out of one.
fn normalize(path: &Path) -> PathBuf {
    let cleaned = clean(path);
    if cleaned == path || resolve_symlinks(&cleaned) == resolve_symlinks(path) {
        cleaned
    } else {
        resolve_symlinks(path)
    }
}

fn find_ignoring_case(folder: &Path, components: &[&str]) -> Option<PathBuf> {
    let mut path = folder.to_owned();
    for component in components {
        if path.join(component).exists() {
            path.push(component);
            continue;
        }
        let wanted = component.to_lowercase();
        // The least of several matches, as a folder is listed in no fixed order.
        let name = std::fs::read_dir(&path)
            .ok()?
            .filter_map(Result::ok)
            .map(|entry| entry.file_name())
            .filter(|name| name.to_string_lossy().to_lowercase() == wanted)
            .min()?;
        path.push(name);
    }
    path.is_file().then_some(path)
}

/// The shortest relative path by which `file` can refer to `path`, with forward slashes.
pub(crate) fn relative(path: &str, file: &Path) -> String {
    let folder = folder_of(file);
    let spellings = [clean(path), resolve_symlinks(Path::new(path))];
    let shortest = spellings
        .iter()
        .filter_map(|spelling| pathdiff::diff_paths(spelling, &folder))
        .min_by_key(|relative| relative.components().count());
    match shortest {
        Some(relative) => relative.to_string_lossy().replace('\\', "/"),
        None => path.to_owned(),
    }
}

/// A path's extension in lower case, or the empty string if it has none.
pub(crate) fn lowercase_extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}
