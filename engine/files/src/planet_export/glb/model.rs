//! Adds a built-in or imported model to a document, with its colours, glow and textures.
//!
//! Some engines ignore vertex colours, so triangles of one colour become a primitive whose material
//! has that colour. Only a model that is painted vertex by vertex keeps vertex colours.

use super::document::Document;
use crate::planet_export::png::encode_png;
use apsis_params::Color;
use apsis_scene::{Image, Instance, Material, Sampler, Vertex};
use glam::Vec3;
use image::{ColorType, ImageResult};
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// A submesh with more colours than this keeps them on its vertices.
const MAX_PLAIN_COLORS: usize = 64;
/// The glow of a vertex whose fourth channel is full.
const MAX_VERTEX_GLOW: f32 = 3.0;
const ROUGHNESS: f32 = 0.8;

/// A vertex's colour on an instance, in linear RGB.
fn color_on(instance: &Instance, [red, green, blue, mark]: [u8; 4]) -> Vec3 {
    let color = Color([red, green, blue]).linear();
    if mark == Vertex::ACCENT {
        color * instance.accent
    } else {
        color
    }
}

/// The light that a vertex gives off on an instance, in linear RGB.
fn glow_on(instance: &Instance, color: [u8; 4]) -> Vec3 {
    let own_glow = match color[3] {
        Vertex::ACCENT => 0.0,
        glow => MAX_VERTEX_GLOW * f32::from(glow) / 255.0,
    };
    color_on(instance, color) * (instance.glow + own_glow)
}

/// Returns a mesh that has the instance's accent, glow and transform, whose scale must be uniform.
pub(super) fn add_model(
    document: &mut Document,
    name: &str,
    instance: &Instance,
) -> ImageResult<usize> {
    let mesh = &instance.mesh;
    let mut writer = ModelWriter {
        document,
        name,
        instance,
        textures: HashMap::new(),
    };
    let plain = Material::default();
    let mut primitives = Vec::new();
    for submesh in &mesh.submeshes {
        let range = submesh.indices.start as usize..submesh.indices.end as usize;
        let (triangles, _) = mesh.indices[range].as_chunks::<3>();
        let material = submesh.material.as_deref().unwrap_or(&plain);
        for part in split_by_color(&mesh.vertices, triangles) {
            primitives.push(writer.primitive(&part, material)?);
        }
    }
    Ok(document.add_mesh(name, &primitives))
}

/// Triangles that share a material.
struct Part {
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
    /// `None` if its vertices differ in colour.
    color: Option<[u8; 4]>,
}

impl Part {
    /// It keeps only the vertices that its triangles use.
    fn new(all_vertices: &[Vertex], triangles: &[[u32; 3]], color: Option<[u8; 4]>) -> Self {
        let mut vertices = Vec::new();
        let mut new_indices = HashMap::new();
        let mut new_index = |index: u32| {
            *new_indices.entry(index).or_insert_with(|| {
                vertices.push(all_vertices[index as usize]);
                vertices.len() as u32 - 1
            })
        };
        let triangles = triangles
            .iter()
            .map(|corners| corners.map(&mut new_index))
            .collect();
        Self {
            vertices,
            triangles,
            color,
        }
    }

    fn attribute<T>(&self, of_vertex: impl Fn(&Vertex) -> T) -> Vec<T> {
        self.vertices.iter().map(of_vertex).collect()
    }
}

fn split_by_color(vertices: &[Vertex], triangles: &[[u32; 3]]) -> Vec<Part> {
    let mut groups: BTreeMap<[u8; 4], Vec<[u32; 3]>> = BTreeMap::new();
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| vertices[corner as usize].color);
        groups.entry(a).or_default().push(*corners);
        if a != b || a != c || groups.len() > MAX_PLAIN_COLORS {
            return vec![Part::new(vertices, triangles, None)];
        }
    }
    let groups = groups.into_iter();
    groups
        .map(|(color, triangles)| Part::new(vertices, &triangles, Some(color)))
        .collect()
}

struct ModelWriter<'a> {
    document: &'a mut Document,
    name: &'a str,
    instance: &'a Instance,
    /// Those that have been added.
    textures: HashMap<(*const Image, Sampler), Value>,
}

impl ModelWriter<'_> {
    fn primitive(&mut self, part: &Part, material: &Material) -> ImageResult<Value> {
        let document = &mut *self.document;
        let transform = self.instance.world_from_model;
        let positions = part.attribute(|vertex| transform.transform_point3(vertex.position));
        let normals = part.attribute(|vertex| {
            transform
                .transform_vector3(vertex.normal)
                .normalize_or(Vec3::Y)
        });
        let mut attributes = json!({
            "POSITION": document.add_positions(&positions),
            "NORMAL": document.add_vectors(&normals),
        });
        if material.textures().next().is_some() {
            let uvs = part.attribute(|vertex| vertex.uv);
            attributes["TEXCOORD_0"] = document.add_vectors(&uvs).into();
        }
        if part.color.is_none() {
            let colors = part.attribute(|vertex| color_on(self.instance, vertex.color));
            attributes["COLOR_0"] = document.add_vectors(&colors).into();
        }
        let indices = document.add_triangles(&part.triangles);
        let material = self.add_material(part, material)?;
        Ok(json!({ "attributes": attributes, "indices": indices, "material": material }))
    }

    fn add_material(&mut self, part: &Part, source: &Material) -> ImageResult<usize> {
        let color = part
            .color
            .map_or(Vec3::ONE, |color| color_on(self.instance, color));
        let mut material = json!({
            "name": self.name,
            "pbrMetallicRoughness": {
                "baseColorFactor": color.extend(1.0).to_array(),
                "metallicFactor": 0.0,
                "roughnessFactor": ROUGHNESS,
            },
            "doubleSided": true,
        });
        if let Some(image) = &source.base_color_texture {
            material["pbrMetallicRoughness"]["baseColorTexture"] =
                self.texture(image, source.sampler)?;
            if image.alpha_tested {
                material["alphaMode"] = "MASK".into();
                material["alphaCutoff"] = Image::ALPHA_CUTOFF.into();
            }
        }
        if source.unlit {
            material["extensions"]["KHR_materials_unlit"] = json!({});
            return Ok(self.document.add_material(material, Vec3::ZERO));
        }

        // A glTF material has one emission, so the model's own wins over the glow of its colours.
        let (emission, image) = if source.emissive == Vec3::ZERO {
            let glows = part.attribute(|vertex| glow_on(self.instance, vertex.color));
            let mean = glows.iter().sum::<Vec3>() / glows.len() as f32;
            (mean, &source.base_color_texture)
        } else {
            (source.emissive, &source.emissive_texture)
        };
        if let Some(image) = image
            && emission != Vec3::ZERO
        {
            material["emissiveTexture"] = self.texture(image, source.sampler)?;
        }
        Ok(self.document.add_material(material, emission))
    }

    fn texture(&mut self, image: &Arc<Image>, sampler: Sampler) -> ImageResult<Value> {
        let key = (Arc::as_ptr(image), sampler);
        if let Some(texture) = self.textures.get(&key) {
            return Ok(texture.clone());
        }
        let size = [image.width as usize, image.height as usize];
        let largest_mip = &image.pixels[..4 * size[0] * size[1]];
        let png = encode_png(largest_mip, size, ColorType::Rgba8)?;
        let name = format!("{}_{}", self.name, self.textures.len());
        let texture = self.document.add_texture(&name, &png, sampler);
        self.textures.insert(key, texture.clone());
        Ok(texture)
    }
}
