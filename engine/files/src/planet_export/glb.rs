//! Surfaces as binary glTF.

use super::Surface;
use crate::output::save_with;
use crate::{FileKind, Problem};
use glam::Vec3;
use serde_json::{Value, json};
use std::path::Path;

// glTF's numbers for types of component, and for what a buffer holds.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

pub(super) fn write(surfaces: &[Surface], path: &Path) -> Result<(), Problem> {
    let mut bin = Vec::<u8>::new();
    let mut views = Vec::new();
    let mut accessors = Vec::new();
    let mut add = |bytes: &[u8], target: u32, mut accessor: Value| {
        accessor["bufferView"] = views.len().into();
        views.push(json!({ "buffer": 0, "byteOffset": bin.len(), "byteLength": bytes.len(), "target": target }));
        bin.extend(bytes);
        accessors.push(accessor);
        accessors.len() - 1
    };
    let mut meshes = Vec::new();
    for (
        index,
        Surface {
            name, mesh, colors, ..
        },
    ) in surfaces.iter().enumerate()
    {
        let vectors =
            json!({ "componentType": FLOAT, "type": "VEC3", "count": mesh.positions.len() });
        let (low, high) = mesh
            .positions
            .iter()
            .fold((Vec3::MAX, Vec3::MIN), |(low, high), at| {
                (low.min(*at), high.max(*at))
            });
        let mut bounded = vectors.clone();
        bounded["min"] = json!(low.to_array());
        bounded["max"] = json!(high.to_array());
        let linear: Vec<_> = colors.iter().map(|color| color.linear()).collect();
        let attributes = json!({
            "POSITION": add(bytemuck::cast_slice(&mesh.positions), VERTICES, bounded),
            "NORMAL": add(bytemuck::cast_slice(&mesh.normals), VERTICES, vectors.clone()),
            "COLOR_0": add(bytemuck::cast_slice(&linear), VERTICES, vectors),
        });
        let counted = json!({ "componentType": UNSIGNED_INT, "type": "SCALAR", "count": 3 * mesh.triangles.len() });
        let indices = add(bytemuck::cast_slice(&mesh.triangles), INDICES, counted);
        meshes.push(json!({ "name": name, "primitives": [{ "attributes": attributes, "indices": indices, "material": index }] }));
    }
    let material = |surface: &Surface| {
        let shading = json!({ "baseColorFactor": [1.0, 1.0, 1.0, surface.opacity], "metallicFactor": 0.0, "roughnessFactor": surface.roughness });
        json!({ "name": surface.name, "pbrMetallicRoughness": shading, "alphaMode": if surface.opacity < 1.0 { "BLEND" } else { "OPAQUE" } })
    };
    let document = json!({
        "asset": { "version": "2.0", "generator": "Apsis" },
        "scene": 0,
        "scenes": [{ "nodes": (0..surfaces.len()).collect::<Vec<_>>() }],
        "nodes": surfaces.iter().enumerate().map(|(index, surface)| json!({ "name": surface.name, "mesh": index })).collect::<Value>(),
        "meshes": meshes,
        "materials": surfaces.iter().map(material).collect::<Value>(),
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{ "byteLength": bin.len() }],
    });
    // The writer works the length out.
    let header = gltf::binary::Header {
        magic: *b"glTF",
        version: 2,
        length: 0,
    };
    let glb = gltf::Glb {
        header,
        json: document.to_string().into_bytes().into(),
        bin: Some(bin.into()),
    };
    save_with(path, FileKind::Glb, |file| {
        glb.to_writer(file).map_err(std::io::Error::other)
    })
}
