//! Writes small glTF files for the tests.

use crate::{LoadedModel, ModelError, load_model};
use apsis_scene::Mesh;
use serde_json::{Value, json};

pub const FLOAT: u32 = 5126;
pub const UNSIGNED_BYTE: u32 = 5121;
pub const SHORT: u32 = 5122;
/// A file's name and its bytes.
pub type SideFile<'a> = (&'a str, &'a [u8]);

pub struct Gltf {
    pub json: Value,
    pub binary: Vec<u8>,
}

impl Gltf {
    /// One node with one triangle, of area 3, that faces +Z. Accessor 0 has its positions.
    pub fn triangle() -> Self {
        let mut file = Self {
            json: json!({
                "asset": { "version": "2.0" },
                "scenes": [{ "nodes": [0] }],
                "nodes": [{ "mesh": 0 }],
                "meshes": [{ "primitives": [{ "attributes": {} }] }],
                "accessors": [],
                "bufferViews": [],
            }),
            binary: Vec::new(),
        };
        let corners = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 3.0, 0.0]];
        file.set_attribute("POSITION", &corners);
        file
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn add_view(&mut self, bytes: &[u8]) -> usize {
        let offset = self.binary.len();
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{ "byteLength": self.binary.len() }]);
        let view = json!({ "buffer": 0, "byteOffset": offset, "byteLength": bytes.len() });
        self.push("bufferViews", view)
    }

    pub fn add_accessor<T: bytemuck::Pod, const N: usize>(
        &mut self,
        component_type: u32,
        elements: &[[T; N]],
    ) -> usize {
        let view = self.add_view(bytemuck::cast_slice(elements.as_flattened()));
        let element_type = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
        let accessor = json!({
            "bufferView": view,
            "componentType": component_type,
            "type": element_type,
            "count": elements.len(),
        });
        self.push("accessors", accessor)
    }

    pub fn add_floats<const N: usize>(&mut self, elements: &[[f32; N]]) -> usize {
        self.add_accessor(FLOAT, elements)
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn set_attribute<const N: usize>(&mut self, name: &str, elements: &[[f32; N]]) {
        self.primitive()["attributes"][name] = self.add_floats(elements).into();
    }

    pub fn set_material(&mut self, material: Value) {
        self.json["materials"] = json!([material]);
        self.primitive()["material"] = 0.into();
    }

    pub fn to_glb(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let length = 28 + text.len() + self.binary.len();
        let header = [*b"glTF", word(2), word(length), word(text.len()), *b"JSON"];
        let binary_header = [word(self.binary.len()), *b"BIN\0"];
        [
            header.as_flattened(),
            &text,
            binary_header.as_flattened(),
            &self.binary,
        ]
        .concat()
    }

    pub fn load_beside(&self, side_files: &[SideFile<'_>]) -> Result<LoadedModel, ModelError> {
        load_files(&[&[("model.glb", &*self.to_glb())], side_files].concat())
    }

    /// It must load with nothing missing.
    pub fn load(&self) -> LoadedModel {
        let model = self.load_beside(&[]).unwrap();
        assert_eq!(model.missing, []);
        model
    }

    pub fn mesh(&self) -> Mesh {
        self.load().mesh(|_| true)
    }

    pub fn refusal(&self) -> String {
        self.load_beside(&[]).map(drop).unwrap_err().to_string()
    }
}

/// Loads the first of these files from a folder that holds them all.
pub fn load_files(files: &[SideFile<'_>]) -> Result<LoadedModel, ModelError> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    load_model(&folder.path().join(files[0].0), &|_| true)
}
