//! Adds a mesh of the ground or the water to a document.

use super::atlas::Atlas;
use crate::glb::Document;
use crate::planet_export::grid_mesh::GridMesh;
use serde_json::{Value, json};

/// The mesh's one primitive, with UVs into an atlas.
pub(super) fn primitive(
    document: &mut Document,
    mesh: &GridMesh,
    atlas: &Atlas,
    material: usize,
) -> Value {
    json!({
        "attributes": {
            "POSITION": document.add_positions(&mesh.positions),
            "NORMAL": document.add_vectors(&mesh.normals),
            "TEXCOORD_0": document.add_vectors(&atlas.uvs(mesh)),
        },
        "indices": document.add_triangles(&mesh.triangles),
        "material": material,
    })
}

/// Adds a mesh and its node, and returns the node.
pub(super) fn add_surface(document: &mut Document, name: &str, primitive: Value) -> usize {
    let mesh = document.add_mesh(name, &[primitive]);
    document.add_node(json!({ "name": name, "mesh": mesh }))
}
