//! A model as it is read from a file of any format, and the meshes that are made of it.

use crate::file_stamp::FileStamp;
use crate::problem::Problem;
use apsis_scene::{Material, Mesh, Submesh};
use apsis_sim::CollisionMesh;
use glam::DVec3;
use std::collections::HashMap;
use std::sync::Arc;

/// A whole model, ready to draw and to collide with.
pub struct ModelMeshes {
    /// With its LODs.
    pub render: Arc<Mesh>,
    pub collision: Arc<CollisionMesh>,
}

/// An imported model. Its area and bounds are in the file's units, and leave out unused vertices.
#[derive(Debug)]
pub struct LoadedModel {
    pub(super) parts: Vec<Part>,
    pub triangles: usize,
    pub area: f64,
    pub min: DVec3,
    pub max: DVec3,
    /// The materials and textures that failed to load. The geometry is complete without them.
    pub missing: Vec<Problem>,
    /// Every file that was read or looked for, stamped just before, for hot reloading.
    pub sources: Vec<FileStamp>,
}

/// Faces with one object name and one material.
#[derive(Debug)]
pub(super) struct Part {
    /// Empty in a glTF model, whose nodes are merged.
    pub object_name: String,
    /// It has no submeshes.
    pub mesh: Mesh,
    pub material: Option<Arc<Material>>,
}

impl LoadedModel {
    /// A model whose triangles have been counted, and are yet to be added.
    pub(super) fn empty(triangles: usize) -> Self {
        Self {
            parts: Vec::new(),
            triangles,
            area: 0.0,
            min: DVec3::MAX,
            max: DVec3::MIN,
            missing: Vec::new(),
            sources: Vec::new(),
        }
    }

    /// Grows the bounds.
    pub(super) fn enclose(&mut self, position: DVec3) {
        self.min = self.min.min(position);
        self.max = self.max.max(position);
    }

    /// Merges the objects whose names `is_wanted` accepts into a mesh with a submesh for each material.
    pub fn mesh(&self, is_wanted: impl Fn(&str) -> bool) -> Mesh {
        // The batches are in order of first use, and not of address, so that a model has its
        // triangles in the same order on every run.
        let mut batches: Vec<Vec<&Part>> = Vec::new();
        let mut batch_by_material = HashMap::new();
        for part in &self.parts {
            if !is_wanted(&part.object_name) {
                continue;
            }
            let material = part.material.as_ref().map(Arc::as_ptr);
            let batch = *batch_by_material.entry(material).or_insert(batches.len());
            if batch == batches.len() {
                batches.push(Vec::new());
            }
            batches[batch].push(part);
        }

        let mut merged = Mesh::default();
        for batch in batches {
            let first_index = merged.indices.len() as u32;
            for Part { mesh, .. } in &batch {
                let base_vertex = merged.vertices.len() as u32;
                let indices = mesh.indices.iter().map(|index| base_vertex + index);
                merged.indices.extend(indices);
                merged.vertices.extend_from_slice(&mesh.vertices);
            }
            merged.submeshes.push(Submesh {
                indices: first_index..merged.indices.len() as u32,
                material: batch[0].material.clone(),
            });
        }
        merged
    }

    /// `None` if no collision mesh can be made of its faces.
    pub fn into_meshes(self) -> Option<ModelMeshes> {
        let mut mesh = self.mesh(|_| true);
        // The parts are freed first, to lower the peak of memory.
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
