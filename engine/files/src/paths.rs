//! Where the files that a file names are.

use std::path::{Path, PathBuf};

/// Past this many, links are taken to run in a circle.
const MOST_LINKS: usize = 32;

/// The absolute path that is left once every link has been followed. The file need not exist.
pub fn link_target(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { break };
        path = path.with_file_name(target);
    }
    let existing = |ancestor: &Path| {
        Some((
            dunce::canonicalize(ancestor).ok()?,
            path.strip_prefix(ancestor).ok()?,
        ))
    };
    let Some((folder, rest)) = path.ancestors().find_map(existing) else {
        return path;
    };
    path_clean::clean(folder.join(rest))
}

/// The folder that the paths in a file start from.
pub(crate) fn folder_of(file: &Path) -> PathBuf {
    link_target(file)
        .parent()
        .map(Path::to_owned)
        .unwrap_or_default()
}

/// The file that `named` means in `file`. One that is not at its path is looked for beside `file`: by ever less of its
/// path, and whatever its letter case. If it is nowhere, this is where it should be.
pub(crate) fn locate(named: &str, file: &Path) -> PathBuf {
    let named = named.replace('\\', "/");
    // Beside a link's target first, and then beside the link.
    let beside_link = std::path::absolute(file)
        .ok()
        .and_then(|file| Some(link_target(file.parent()?)));
    let folders: Vec<_> = [Some(folder_of(file)), beside_link]
        .into_iter()
        .flatten()
        .collect();
    let parts: Vec<_> = named.split('/').filter(|part| !part.is_empty()).collect();
    let as_written = folders
        .iter()
        .map(|folder| folder.join(&named))
        .find(|path| path.is_file());
    let nearby = || {
        let mut tails = (0..parts.len()).map(|skipped| &parts[skipped..]);
        tails.find_map(|tail| {
            folders
                .iter()
                .find_map(|folder| find_ignoring_case(folder, tail))
        })
    };
    let cleaned = path_clean::clean(folders[0].join(&named));
    match as_written
        .or_else(|| cleaned.is_file().then(|| cleaned.clone()))
        .or_else(nearby)
    {
        Some(found) => without_detours(&found),
        None => cleaned,
    }
}

/// With no `..`. Links stay as they are named, unless a `..` leads back out of one.
fn without_detours(path: &Path) -> PathBuf {
    let cleaned = path_clean::clean(path);
    if cleaned == path || link_target(&cleaned) == link_target(path) {
        cleaned
    } else {
        link_target(path)
    }
}

fn find_ignoring_case(folder: &Path, parts: &[&str]) -> Option<PathBuf> {
    let mut path = folder.to_owned();
    for part in parts {
        if path.join(part).exists() {
            path.push(part);
        } else {
            let names = std::fs::read_dir(&path)
                .ok()?
                .flatten()
                .map(|entry| entry.file_name());
            path.push(
                names
                    .filter(|name| name.to_string_lossy().to_lowercase() == part.to_lowercase())
                    .min()?,
            );
        }
    }
    path.is_file().then_some(path)
}

/// The shortest way from `file` to `path`, as files store it.
pub(crate) fn relative(path: &str, file: &Path) -> String {
    let folder = folder_of(file);
    let ways = [path_clean::clean(path), link_target(Path::new(path))]
        .map(|path| pathdiff::diff_paths(path, &folder));
    let shortest = ways
        .into_iter()
        .flatten()
        .min_by_key(|way| way.components().count());
    shortest.map_or_else(
        || path.to_owned(),
        |way| way.to_string_lossy().replace('\\', "/"),
    )
}

/// A path's extension in lower case, or the empty string if it has none.
pub(crate) fn lowercase_extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}
