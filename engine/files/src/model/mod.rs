//! Model import. Each format has a reader that makes a [`LoadedModel`], and they share the rest:
//! side files, textures and limits.

mod gltf;
mod limits;
mod loaded;
mod mipmaps;
mod obj;
mod source;
mod textures;

pub use loaded::{LoadedModel, ModelMeshes};
pub use obj::read_obj;
pub use source::ModelSource;

use crate::disk::{read_bytes, read_text};
use crate::file_stamp::FileStamp;
use crate::paths::{folder_of, locate, lowercase_extension};
use crate::problem::Problem;
use limits::{MAX_GLTF_MB, MAX_OBJ_MB};
use source::StoreSideFile;
use std::cell::RefCell;
use std::path::Path;

pub const MODEL_EXTENSIONS: [&str; 3] = ["glb", "gltf", "obj"];

/// Whether a file is named as a model is.
pub fn is_model_file(path: &Path) -> bool {
    MODEL_EXTENSIONS.contains(&lowercase_extension(path).as_str())
}

/// Why a model cannot be imported.
#[derive(Debug, thiserror::Error)]
#[error("{problem}")]
pub struct ModelError {
    pub problem: Box<Problem>,
    /// The files that were read or looked for. A change to any of them may mend it.
    pub sources: Vec<FileStamp>,
}

/// `progress` is told how far the work is, from 0 to 1, and returns whether to go on.
pub fn load_model(path: &Path, progress: &dyn Fn(f32) -> bool) -> Result<LoadedModel, ModelError> {
    let sources = RefCell::new(vec![FileStamp::of(path)]);
    let folder = FileStamp::of(&folder_of(path));
    let read_side_file = |name: &Path, limit_mb: u64| {
        let found = locate(&name.to_string_lossy(), path)?;
        sources.borrow_mut().push(FileStamp::of(&found));
        read_bytes(&found, limit_mb)
    };
    let file = ModelSource {
        name: &path.display().to_string(),
        read_file: &read_side_file,
        progress,
    };
    let result = read_model(&file, path);
    let mut sources = sources.take();
    // A missing file may yet appear beside the model under a similar name, so the folder is
    // watched.
    let may_lack_a_file = match &result {
        Ok(model) => !model.missing.is_empty(),
        Err(problem) => problem.file != file.name,
    };
    if may_lack_a_file {
        sources.push(folder);
    }
    match result {
        Ok(model) => Ok(LoadedModel { sources, ..model }),
        Err(problem) => Err(ModelError {
            problem: Box::new(problem),
            sources,
        }),
    }
}

fn read_model(file: &ModelSource<'_>, path: &Path) -> Result<LoadedModel, Problem> {
    if is_gltf(path) {
        gltf::read_gltf(file, &read_bytes(path, MAX_GLTF_MB)?)
    } else {
        read_obj(file, &read_text(path, MAX_OBJ_MB)?)
    }
}

/// Hands each of a model's side files to `store`, and returns the model with their new names in it.
pub(crate) fn relink_model(path: &Path, store: &mut StoreSideFile<'_>) -> Result<Vec<u8>, Problem> {
    let file = ModelSource {
        name: &path.display().to_string(),
        read_file: &|name, limit_mb| read_bytes(&locate(&name.to_string_lossy(), path)?, limit_mb),
        progress: &|_| true,
    };
    if is_gltf(path) {
        gltf::relink_gltf(&file, read_bytes(path, MAX_GLTF_MB)?, store)
    } else {
        obj::relink_obj(&file, &read_text(path, MAX_OBJ_MB)?, store)
    }
}

fn is_gltf(path: &Path) -> bool {
    matches!(lowercase_extension(path).as_str(), "glb" | "gltf")
}
