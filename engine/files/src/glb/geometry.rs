//! Adds a mesh's vertices and triangles to a document.
//!
//! Some engines ignore vertex colours, so triangles of one colour become a primitive whose material
//! has that colour. Only a model that is painted vertex by vertex keeps vertex colours.

use super::document::Document;
use apsis_params::Color;
use apsis_scene::{Material, Mesh, Vertex};
use glam::Vec3;
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// A submesh with more colours than this keeps them on its vertices.
const MAX_PLAIN_COLORS: usize = 64;
/// The glow of a vertex whose fourth channel is full.
const MAX_VERTEX_GLOW: f32 = 3.0;

/// The accessors of one primitive, and what its material is made from. Colours are in linear RGB.
pub(super) struct Geometry {
    pub attributes: Value,
    pub indices: usize,
    pub material: Arc<Material>,
    /// White if its vertices hold their own colours.
    pub color: Vec3,
    pub mean_color: Vec3,
    /// The light that its vertices give off by themselves.
    pub mean_glow: Vec3,
}

/// `accent` is the colour of the vertices that are marked to take one.
pub(super) fn add_geometry(document: &mut Document, mesh: &Mesh, accent: Vec3) -> Vec<Geometry> {
    let mut geometries = Vec::new();
    for submesh in &mesh.submeshes {
        let range = submesh.indices.start as usize..submesh.indices.end as usize;
        let (triangles, _) = mesh.indices[range].as_chunks::<3>();
        let material = submesh.material.clone().unwrap_or_default();
        for part in split_by_color(&mesh.vertices, triangles) {
            geometries.push(part.add(document, &material, accent));
        }
    }
    geometries
}

fn linear_color([red, green, blue, mark]: [u8; 4], accent: Vec3) -> Vec3 {
    let color = Color([red, green, blue]).linear();
    if mark == Vertex::ACCENT {
        color * accent
    } else {
        color
    }
}

fn glow(vertex: &Vertex) -> f32 {
    match vertex.color[3] {
        Vertex::ACCENT => 0.0,
        glow => MAX_VERTEX_GLOW * f32::from(glow) / 255.0,
    }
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

    fn mean(&self, of_vertex: impl Fn(&Vertex) -> Vec3) -> Vec3 {
        self.vertices.iter().map(of_vertex).sum::<Vec3>() / self.vertices.len() as f32
    }

    fn add(&self, document: &mut Document, material: &Arc<Material>, accent: Vec3) -> Geometry {
        let color_of = |vertex: &Vertex| linear_color(vertex.color, accent);
        let positions = self.attribute(|vertex| vertex.position);
        let normals = self.attribute(|vertex| vertex.normal.normalize_or(Vec3::Y));
        let mut attributes = json!({
            "POSITION": document.add_positions(&positions),
            "NORMAL": document.add_vectors(&normals),
        });
        if material.textures().next().is_some() {
            let uvs = self.attribute(|vertex| vertex.uv);
            attributes["TEXCOORD_0"] = document.add_vectors(&uvs).into();
        }
        if self.color.is_none() {
            let colors = self.attribute(|vertex| color_of(vertex).min(Vec3::ONE));
            attributes["COLOR_0"] = document.add_vectors(&colors).into();
        }
        Geometry {
            attributes,
            indices: document.add_triangles(&self.triangles),
            material: material.clone(),
            color: self
                .color
                .map_or(Vec3::ONE, |color| linear_color(color, accent)),
            mean_color: self.mean(color_of),
            mean_glow: self.mean(|vertex| color_of(vertex) * glow(vertex)),
        }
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
