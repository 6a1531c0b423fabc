//! Paths that lead into a pack, such as `level.zip/models/rock.obj`.

use std::path::Path;

/// The pack that a path leads into: the file that stands where one of its folders should be.
pub fn enclosing_pack(path: &Path) -> Option<&Path> {
    let nearest = path.ancestors().skip(1).find(|folder| folder.exists())?;
    nearest.is_file().then_some(nearest)
}
