//! OBJ import. Faulty statements are repaired, tobj parses the text, and its faces are triangulated
//! and given their materials.

mod lexer;
mod materials;
mod mipmaps;
mod mtl;
mod repair;
mod source;
mod textures;
mod triangulate;

pub use source::ObjSource;

use crate::disk::{FileStamp, read_bytes, read_text};
use crate::paths::{folder_of, locate};
use crate::problem::Problem;
use apsis_scene::{Image, Mesh, Submesh};
use apsis_sim::CollisionMesh;
use glam::DVec3;
use materials::MaterialTable;
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

const MAX_FILE_MB: u64 = 300;
/// The progress of an import once tobj has parsed the text.
const PROGRESS_AFTER_PARSING: f32 = 0.8;

/// A whole model, ready to draw and to collide with.
pub struct ModelMeshes {
    /// With its LODs.
    pub render: Arc<Mesh>,
    pub collision: Arc<CollisionMesh>,
}

/// An imported model. Its area and bounds are in the file's units, and leave out unused vertices.
#[derive(Debug)]
pub struct Obj {
    submeshes: Vec<ObjectMesh>,
    pub triangles: usize,
    pub area: f64,
    pub min: DVec3,
    pub max: DVec3,
    /// The materials and textures that failed to load. The geometry is complete without them.
    pub missing: Vec<Problem>,
    /// Every file that was read or looked for, stamped just before, for hot reloading.
    pub sources: Vec<FileStamp>,
}

/// A run of faces with one object name and one material.
#[derive(Debug)]
struct ObjectMesh {
    object_name: String,
    /// It has no parts.
    mesh: Mesh,
    texture: Option<Arc<Image>>,
}

pub fn load_obj(path: &Path, progress: &dyn Fn(f32) -> bool) -> Result<Obj, Problem> {
    let sources = RefCell::new(vec![FileStamp::of(path)]);
    let folder = FileStamp::of(&folder_of(path));
    let read_neighbour = |name: &Path, limit_mb: u64| {
        let found = locate(&name.to_string_lossy(), path);
        sources.borrow_mut().push(FileStamp::of(&found));
        read_bytes(&found, limit_mb)
    };
    let mut obj = read_obj(&ObjSource {
        name: &path.display().to_string(),
        text: &read_text(path, MAX_FILE_MB)?,
        read_file: &read_neighbour,
        progress,
    })?;
    obj.sources = sources.take();
    // A missing file may yet appear beside the model under a similar name, so the folder is
    // watched.
    if !obj.missing.is_empty() {
        obj.sources.push(folder);
    }
    Ok(obj)
}

pub fn read_obj(file: &ObjSource<'_>) -> Result<Obj, Problem> {
    let repaired = repair::repair(file)?;
    let mut materials = MaterialTable::load(file, &repaired.libraries, &repaired.material_ids);
    let options = tobj::LoadOptions {
        single_index: true,
        ..Default::default()
    };
    let (models, _) =
        tobj::load_obj_buf(&mut repaired.reader(), &options, |_| materials.for_tobj())
            .map_err(|error| file.problem(format!("cannot be read as an OBJ: {error}")))?;

    let mut obj = Obj {
        submeshes: Vec::new(),
        triangles: repaired.triangles,
        area: 0.0,
        min: DVec3::MAX,
        max: DVec3::MIN,
        missing: Vec::new(),
        sources: Vec::new(),
    };
    for model in models {
        if model.mesh.indices.is_empty() {
            continue;
        }
        file.report_progress(PROGRESS_AFTER_PARSING)?;
        for position in model.mesh.positions.chunks_exact(3).map(DVec3::from_slice) {
            obj.min = obj.min.min(position);
            obj.max = obj.max.max(position);
        }
        let material = materials.resolve(file, model.mesh.material_id);
        let (mesh, area) = triangulate::triangulate(&model.mesh, &material);
        obj.area += area;
        obj.submeshes.push(ObjectMesh {
            object_name: model.name,
            mesh,
            texture: material.texture,
        });
    }
    obj.missing = materials.missing;
    Ok(obj)
}

impl Obj {
    /// Merges the objects whose names `is_wanted` accepts into a mesh with a part for each texture.
    pub fn mesh(&self, is_wanted: impl Fn(&str) -> bool) -> Mesh {
        // The batches are in order of first use, and not of address, so that a model has its
        // triangles in the same order on every run.
        let mut batches: Vec<Vec<&ObjectMesh>> = Vec::new();
        let mut batch_by_texture = HashMap::new();
        for submesh in &self.submeshes {
            if !is_wanted(&submesh.object_name) {
                continue;
            }
            let texture = submesh.texture.as_ref().map(Arc::as_ptr);
            let batch = *batch_by_texture.entry(texture).or_insert(batches.len());
            if batch == batches.len() {
                batches.push(Vec::new());
            }
            batches[batch].push(submesh);
        }

        let mut merged = Mesh::default();
        for batch in batches {
            let first_index = merged.indices.len() as u32;
            for ObjectMesh { mesh, .. } in &batch {
                let base_vertex = merged.vertices.len() as u32;
                let indices = mesh.indices.iter().map(|index| base_vertex + index);
                merged.indices.extend(indices);
                merged.vertices.extend_from_slice(&mesh.vertices);
            }
            merged.submeshes.push(Submesh {
                indices: first_index..merged.indices.len() as u32,
                texture: batch[0].texture.clone(),
            });
        }
        merged
    }

    /// `None` if no collision mesh can be made of its faces.
    pub fn into_meshes(self) -> Option<ModelMeshes> {
        let mut mesh = self.mesh(|_| true);
        // The submeshes are freed first, to lower the peak of memory.
        drop(self);
        let positions = mesh.vertices.iter().map(|vertex| vertex.position).collect();
        let (triangles, _) = mesh.indices.as_chunks::<3>();
        let triangles = triangles.to_vec();
        let (collision_mesh, ()) = rayon::join(
            || CollisionMesh::new(positions, triangles),
            || mesh.make_lods(),
        );
        Some(ModelMeshes {
            render: Arc::new(mesh),
            collision: Arc::new(collision_mesh?),
        })
    }
}
