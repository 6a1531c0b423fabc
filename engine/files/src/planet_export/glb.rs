//! Writes surfaces as binary glTF.

use super::surfaces::Surface;
use crate::file_kind::FileKind;
use crate::output::save_with;
use crate::planet_materials::SurfaceMaterial;
use crate::problem::Problem;
use glam::Vec3;
use gltf::json::accessor::{FLOAT, UNSIGNED_INT};
use gltf::json::buffer::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER};
use serde_json::{Value, json};
use std::path::Path;

pub(super) fn write(surfaces: &[Surface], path: &Path) -> Result<(), Problem> {
    let mut buffer = Buffer::default();
    let mut nodes = Vec::new();
    let mut meshes = Vec::new();
    let mut materials = Vec::new();
    for (index, surface) in surfaces.iter().enumerate() {
        let name = surface.material.name;
        nodes.push(json!({ "name": name, "mesh": index }));
        meshes
            .push(json!({ "name": name, "primitives": [primitive(surface, index, &mut buffer)] }));
        materials.push(material(&surface.material));
    }
    let root_nodes: Vec<usize> = (0..nodes.len()).collect();
    let document = json!({
        "asset": { "version": "2.0", "generator": "Apsis" },
        "scene": 0,
        "scenes": [{ "nodes": root_nodes }],
        "nodes": nodes,
        "meshes": meshes,
        "materials": materials,
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{ "byteLength": buffer.bytes.len() }],
    });
    let glb = gltf::Glb {
        header: gltf::binary::Header {
            magic: *b"glTF",
            version: 2,
            // The writer computes this.
            length: 0,
        },
        json: document.to_string().into_bytes().into(),
        bin: Some(buffer.bytes.into()),
    };
    save_with(path, FileKind::Glb, |file| {
        glb.to_writer(file).map_err(std::io::Error::other)
    })
}

fn primitive(surface: &Surface, material_index: usize, buffer: &mut Buffer) -> Value {
    let mesh = &surface.mesh;
    let colors: Vec<Vec3> = surface.colors.iter().map(|color| color.linear()).collect();
    let attributes = json!({
        "POSITION": buffer.add_positions(&mesh.positions),
        "NORMAL": buffer.add_vectors(&mesh.normals),
        "COLOR_0": buffer.add_vectors(&colors),
    });
    let indices = buffer.add_triangles(&mesh.triangles);
    json!({ "attributes": attributes, "indices": indices, "material": material_index })
}

fn material(material: &SurfaceMaterial) -> Value {
    let alpha_mode = if material.opacity < 1.0 {
        "BLEND"
    } else {
        "OPAQUE"
    };
    json!({
        "name": material.name,
        "pbrMetallicRoughness": {
            "baseColorFactor": [1.0, 1.0, 1.0, material.opacity],
            "metallicFactor": 0.0,
            "roughnessFactor": material.roughness,
        },
        "alphaMode": alpha_mode,
    })
}

/// The binary chunk, with a buffer view and an accessor for each array in it.
/// Each method adds an array, and returns the index of its accessor.
#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    /// glTF requires the bounds of positions.
    fn add_positions(&mut self, positions: &[Vec3]) -> usize {
        let min = positions.iter().copied().fold(Vec3::MAX, Vec3::min);
        let max = positions.iter().copied().fold(Vec3::MIN, Vec3::max);
        let mut accessor = vector_accessor(positions);
        accessor["min"] = json!(min.to_array());
        accessor["max"] = json!(max.to_array());
        self.add(bytemuck::cast_slice(positions), ARRAY_BUFFER, accessor)
    }

    fn add_vectors(&mut self, vectors: &[Vec3]) -> usize {
        let accessor = vector_accessor(vectors);
        self.add(bytemuck::cast_slice(vectors), ARRAY_BUFFER, accessor)
    }

    fn add_triangles(&mut self, triangles: &[[u32; 3]]) -> usize {
        let count = 3 * triangles.len();
        let accessor = json!({ "componentType": UNSIGNED_INT, "type": "SCALAR", "count": count });
        self.add(
            bytemuck::cast_slice(triangles),
            ELEMENT_ARRAY_BUFFER,
            accessor,
        )
    }

    fn add(&mut self, bytes: &[u8], target: u32, mut accessor: Value) -> usize {
        accessor["bufferView"] = self.views.len().into();
        self.views.push(json!({
            "buffer": 0,
            "byteOffset": self.bytes.len(),
            "byteLength": bytes.len(),
            "target": target,
        }));
        self.bytes.extend(bytes);
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }
}

fn vector_accessor(vectors: &[Vec3]) -> Value {
    json!({ "componentType": FLOAT, "type": "VEC3", "count": vectors.len() })
}
