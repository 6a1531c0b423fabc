//! Adds built-in and imported models to a document, with their colours, glow and textures.

use super::document::Document;
use super::geometry::{Geometry, add_geometry};
use crate::png::encode_png;
use apsis_scene::{Image, Instance, Mesh, Sampler};
use glam::Vec3;
use image::{ColorType, ImageResult};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::io;
use std::rc::Rc;
use std::sync::Arc;

const ROUGHNESS: f32 = 0.8;

/// A whole file with one node and one mesh, which has the instance's transform in its vertices.
pub(crate) fn model_glb(name: &str, instance: &Instance) -> io::Result<Vec<u8>> {
    let mut document = Document::default();
    let mut node = json!({ "name": name });
    let mesh = ModelWriter::default().add_transformed(&mut document, name, instance);
    if let Some(mesh) = mesh.map_err(io::Error::other)? {
        node["mesh"] = mesh.into();
    }
    let node = document.add_node(node);
    document.into_bytes(&[node])
}

/// A mesh's address, and the bits of an accent colour.
type GeometryKey = (*const Mesh, [u32; 3]);
/// The same, with the bits of a tint, an opacity and a glow.
type MeshKey = (GeometryKey, [u32; 3], [u32; 2]);

/// The primitives of a mesh that has been written.
struct Written {
    geometries: Rc<[Geometry]>,
    /// Holding it keeps its address, and those of its images, from being used again.
    _mesh: Arc<Mesh>,
}

/// Serves one document. Whatever its models share is written once.
#[derive(Default)]
pub(crate) struct ModelWriter {
    written: HashMap<GeometryKey, Written>,
    meshes: HashMap<MeshKey, usize>,
    textures: HashMap<(*const Image, Sampler), Value>,
}

impl ModelWriter {
    /// Returns a mesh with the instance's colours, opacity and glow, or `None` if it has no
    /// triangles. Its transform is left to a node.
    pub fn add(
        &mut self,
        document: &mut Document,
        name: &str,
        instance: &Instance,
    ) -> ImageResult<Option<usize>> {
        if instance.mesh.indices.is_empty() {
            return Ok(None);
        }
        let bits = |color: Vec3| color.to_array().map(f32::to_bits);
        let geometry_key = (Arc::as_ptr(&instance.mesh), bits(instance.accent));
        let finish = [instance.opacity, instance.glow].map(f32::to_bits);
        let key = (geometry_key, bits(instance.tint), finish);
        if let Some(&mesh) = self.meshes.get(&key) {
            return Ok(Some(mesh));
        }

        let written = self.written.entry(geometry_key).or_insert_with(|| Written {
            geometries: add_geometry(document, &instance.mesh, instance.accent).into(),
            _mesh: instance.mesh.clone(),
        });
        let geometries = written.geometries.clone();
        let mut primitives = Vec::new();
        for geometry in &*geometries {
            primitives.push(json!({
                "attributes": geometry.attributes,
                "indices": geometry.indices,
                "material": self.add_material(document, name, geometry, instance)?,
            }));
        }
        let mesh = document.add_mesh(name, &primitives);
        self.meshes.insert(key, mesh);
        Ok(Some(mesh))
    }

    /// Like [`Self::add`], with the transform applied to the vertices.
    pub fn add_transformed(
        &mut self,
        document: &mut Document,
        name: &str,
        instance: &Instance,
    ) -> ImageResult<Option<usize>> {
        let transform = instance.world_from_model;
        let normal_matrix = transform.matrix3.inverse().transpose();
        let mut vertices = instance.mesh.vertices.clone();
        for vertex in &mut vertices {
            vertex.position = transform.transform_point3(vertex.position);
            vertex.normal = normal_matrix * vertex.normal;
        }
        let mut transformed = instance.clone();
        transformed.mesh = Arc::new(Mesh {
            vertices,
            indices: instance.mesh.indices.clone(),
            submeshes: instance.mesh.submeshes.clone(),
            lods: Vec::new(),
        });
        self.add(document, name, &transformed)
    }

    fn add_material(
        &mut self,
        document: &mut Document,
        name: &str,
        geometry: &Geometry,
        instance: &Instance,
    ) -> ImageResult<usize> {
        let source = &geometry.material;
        let color = (geometry.color * instance.tint).min(Vec3::ONE);
        let mut material = json!({
            "name": name,
            "pbrMetallicRoughness": {
                "baseColorFactor": color.extend(instance.opacity).to_array(),
                "metallicFactor": 0.0,
                "roughnessFactor": ROUGHNESS,
            },
            "doubleSided": true,
        });
        if let Some(image) = &source.base_color_texture {
            material["pbrMetallicRoughness"]["baseColorTexture"] =
                self.texture(document, name, image, source.sampler)?;
        }
        let base_texture = source.base_color_texture.as_ref();
        if instance.opacity < 1.0 {
            material["alphaMode"] = "BLEND".into();
        } else if base_texture.is_some_and(|image| image.alpha_tested) {
            material["alphaMode"] = "MASK".into();
            material["alphaCutoff"] = Image::ALPHA_CUTOFF.into();
        }
        if source.unlit {
            material["extensions"]["KHR_materials_unlit"] = json!({});
            return Ok(document.add_material(material, Vec3::ZERO));
        }

        // A glTF material has one emission, so the model's own wins over the glow of its colours.
        let (emission, image) = if source.emissive == Vec3::ZERO {
            let glow = geometry.mean_color * instance.glow + geometry.mean_glow;
            (glow * instance.tint, base_texture)
        } else {
            (source.emissive, source.emissive_texture.as_ref())
        };
        if let Some(image) = image
            && emission != Vec3::ZERO
        {
            material["emissiveTexture"] = self.texture(document, name, image, source.sampler)?;
        }
        Ok(document.add_material(material, emission))
    }

    fn texture(
        &mut self,
        document: &mut Document,
        name: &str,
        image: &Arc<Image>,
        sampler: Sampler,
    ) -> ImageResult<Value> {
        let key = (Arc::as_ptr(image), sampler);
        if let Some(texture) = self.textures.get(&key) {
            return Ok(texture.clone());
        }
        let size = [image.width as usize, image.height as usize];
        let largest_mip = &image.pixels[..4 * size[0] * size[1]];
        let png = encode_png(largest_mip, size, ColorType::Rgba8)?;
        let name = format!("{name}_{}", self.textures.len());
        let texture = document.add_texture(&name, &png, sampler);
        self.textures.insert(key, texture.clone());
        Ok(texture)
    }
}
