//! Gathers the parts of a glTF document, and writes them as one binary file.

use apsis_scene::{Sampler, Wrap};
use bytemuck::Pod;
use glam::Vec3;
use gltf::json::accessor::{FLOAT, UNSIGNED_INT};
use gltf::json::buffer::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER};
use gltf::json::texture::{
    CLAMP_TO_EDGE, LINEAR, LINEAR_MIPMAP_LINEAR, MIRRORED_REPEAT, NEAREST, REPEAT,
};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::io;

const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";
const LIGHTS: &str = "KHR_lights_punctual";
/// A GLB gives its length in 32 bits. This leaves room for its headers.
const MAX_CONTENT_BYTES: usize = u32::MAX as usize - 64;

/// Each `add` method returns the index by which the rest of the document refers to what was added.
#[derive(Default)]
pub(crate) struct Document {
    bytes: Vec<u8>,
    /// The top-level arrays, by name. glTF forbids empty ones.
    arrays: BTreeMap<&'static str, Vec<Value>>,
    lights: Vec<Value>,
    extensions: BTreeSet<String>,
}

impl Document {
    pub fn add_node(&mut self, node: Value) -> usize {
        self.add("nodes", node)
    }

    pub fn prefix_node_name(&mut self, node: usize, prefix: &str) {
        if let Some(nodes) = self.arrays.get_mut("nodes")
            && let Value::String(name) = &mut nodes[node]["name"]
        {
            name.insert_str(0, prefix);
        }
    }

    /// Returns the extensions of a node that holds it.
    pub fn add_light(&mut self, light: Value) -> Value {
        self.extensions.insert(LIGHTS.to_owned());
        self.lights.push(light);
        json!({ LIGHTS: { "light": self.lights.len() - 1 } })
    }

    pub fn add_animation(&mut self, animation: Value) -> usize {
        self.add("animations", animation)
    }

    /// In seconds, rising.
    pub fn add_key_times(&mut self, times: &[f32]) -> usize {
        let mut accessor = self.float_accessor(times, None);
        accessor["min"] = json!([times.first()]);
        accessor["max"] = json!([times.last()]);
        self.add("accessors", accessor)
    }

    pub fn add_key_values<T: Pod>(&mut self, values: &[T]) -> usize {
        let accessor = self.float_accessor(values, None);
        self.add("accessors", accessor)
    }

    pub fn add_mesh(&mut self, name: &str, primitives: &[Value]) -> usize {
        self.add("meshes", json!({ "name": name, "primitives": primitives }))
    }

    /// `emission` is in linear RGB, and may be over 1.
    pub fn add_material(&mut self, mut material: Value, emission: Vec3) -> usize {
        let strength = emission.max_element().max(1.0);
        if emission != Vec3::ZERO {
            material["emissiveFactor"] = json!((emission / strength).to_array());
        }
        if strength > 1.0 {
            material["extensions"][EMISSIVE_STRENGTH] = json!({ "emissiveStrength": strength });
        }
        if let Some(extensions) = material.get("extensions").and_then(Value::as_object) {
            self.extensions.extend(extensions.keys().cloned());
        }
        self.add("materials", material)
    }

    /// Returns what a material holds to refer to it.
    pub fn add_texture(&mut self, name: &str, png: &[u8], sampler: Sampler) -> Value {
        let wrap = |wrap| match wrap {
            Wrap::Repeat => REPEAT,
            Wrap::Mirror => MIRRORED_REPEAT,
            Wrap::Clamp => CLAMP_TO_EDGE,
        };
        let sampler = json!({
            "magFilter": if sampler.nearest { NEAREST } else { LINEAR },
            "minFilter": LINEAR_MIPMAP_LINEAR,
            "wrapS": wrap(sampler.wrap_u),
            "wrapT": wrap(sampler.wrap_v),
        });
        let sampler = self.add("samplers", sampler);
        let view = self.add_view(png, None);
        let image = json!({ "name": name, "mimeType": "image/png", "bufferView": view });
        let image = self.add("images", image);
        json!({ "index": self.add("textures", json!({ "source": image, "sampler": sampler })) })
    }

    /// glTF requires the bounds of positions.
    pub fn add_positions(&mut self, positions: &[Vec3]) -> usize {
        let min = positions.iter().copied().fold(Vec3::MAX, Vec3::min);
        let max = positions.iter().copied().fold(Vec3::MIN, Vec3::max);
        let mut accessor = self.float_accessor(positions, Some(ARRAY_BUFFER));
        accessor["min"] = json!(min.to_array());
        accessor["max"] = json!(max.to_array());
        self.add("accessors", accessor)
    }

    /// A vertex attribute of two, three or four floats.
    pub fn add_vectors<T: Pod>(&mut self, vectors: &[T]) -> usize {
        let accessor = self.float_accessor(vectors, Some(ARRAY_BUFFER));
        self.add("accessors", accessor)
    }

    pub fn add_triangles(&mut self, triangles: &[[u32; 3]]) -> usize {
        let accessor = json!({
            "bufferView": self.add_view(bytemuck::cast_slice(triangles), Some(ELEMENT_ARRAY_BUFFER)),
            "componentType": UNSIGNED_INT,
            "type": "SCALAR",
            "count": 3 * triangles.len(),
        });
        self.add("accessors", accessor)
    }

    fn float_accessor<T: Pod>(&mut self, values: &[T], target: Option<u32>) -> Value {
        let element = match size_of::<T>() / size_of::<f32>() {
            1 => "SCALAR".to_owned(),
            floats => format!("VEC{floats}"),
        };
        json!({
            "bufferView": self.add_view(bytemuck::cast_slice(values), target),
            "componentType": FLOAT,
            "type": element,
            "count": values.len(),
        })
    }

    fn add_view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let mut view =
            json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.bytes.extend(bytes);
        let aligned = self.bytes.len().next_multiple_of(size_of::<f32>());
        self.bytes.resize(aligned, 0);
        self.add("bufferViews", view)
    }

    fn add(&mut self, array: &'static str, item: Value) -> usize {
        let items = self.arrays.entry(array).or_default();
        items.push(item);
        items.len() - 1
    }

    pub fn into_bytes(self, root_nodes: &[usize]) -> io::Result<Vec<u8>> {
        let mut document = json!({
            "asset": { "version": "2.0", "generator": "Apsis" },
            "scene": 0,
            "scenes": [{ "nodes": root_nodes }],
        });
        let has_buffer = !self.bytes.is_empty();
        if has_buffer {
            document["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
        }
        if !self.lights.is_empty() {
            document["extensions"] = json!({ LIGHTS: { "lights": self.lights } });
        }
        for (name, items) in self.arrays {
            document[name] = items.into();
        }
        if !self.extensions.is_empty() {
            document["extensionsUsed"] = json!(self.extensions);
        }
        let json = serde_json::to_vec(&document)?;
        if json.len() + self.bytes.len() > MAX_CONTENT_BYTES {
            return Err(io::Error::other(
                "it would be over 4 GB, which is the most that a GLB holds",
            ));
        }
        let glb = gltf::Glb {
            header: gltf::binary::Header {
                magic: *b"glTF",
                version: 2,
                // The writer computes this.
                length: 0,
            },
            json: json.into(),
            bin: has_buffer.then(|| self.bytes.into()),
        };
        glb.to_vec().map_err(io::Error::other)
    }
}
