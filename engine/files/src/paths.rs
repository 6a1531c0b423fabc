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
    let existing = |ancestor: &Path| Some((dunce::canonicalize(ancestor).ok()?, path.strip_prefix(ancestor).ok()?));
    let Some((folder, rest)) = path.ancestors().find_map(existing) else { return path };
    path_clean::clean(folder.join(rest))
}

/// The folder that the paths in a file start from.
pub(crate) fn folder_of(file: &Path) -> PathBuf {
    link_target(file).parent().map(Path::to_owned).unwrap_or_default()
}
