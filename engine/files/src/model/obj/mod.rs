//! OBJ import. Faulty statements are repaired, tobj parses the text, and its faces are triangulated
//! and given their materials.

mod lexer;
mod materials;
mod mtl;
mod relink;
mod repair;
mod triangulate;

pub(super) use relink::relink_obj;

use super::loaded::{LoadedModel, Part};
use super::source::ModelSource;
use crate::problem::Problem;
use glam::DVec3;
use materials::MaterialTable;

/// The progress of an import once tobj has parsed the text.
const PROGRESS_AFTER_PARSING: f32 = 0.8;

pub fn read_obj(file: &ModelSource<'_>, text: &str) -> Result<LoadedModel, Problem> {
    let repaired = repair::repair(file, text)?;
    let mut materials = MaterialTable::load(file, &repaired.libraries, &repaired.material_ids);
    let options = tobj::LoadOptions {
        single_index: true,
        ..Default::default()
    };
    let (models, _) =
        tobj::load_obj_buf(&mut repaired.reader(), &options, |_| materials.for_tobj())
            .map_err(|error| file.problem(format!("cannot be read as an OBJ: {error}")))?;

    let mut obj = LoadedModel::empty(repaired.triangles);
    for model in models {
        if model.mesh.indices.is_empty() {
            continue;
        }
        file.report_progress(PROGRESS_AFTER_PARSING)?;
        for position in model.mesh.positions.chunks_exact(3).map(DVec3::from_slice) {
            obj.enclose(position);
        }
        let material = materials.resolve(file, model.mesh.material_id);
        let (mesh, area) = triangulate::triangulate(&model.mesh, &material);
        obj.area += area;
        obj.parts.push(Part {
            object_name: model.name,
            mesh,
            material: material.textured,
        });
    }
    obj.missing = materials.missing;
    Ok(obj)
}
