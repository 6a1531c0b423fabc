//! Reads a primitive's triangles, and the vertices that they use, in the space of its mesh.

use super::accessor::Accessor;
use super::document::Document;
use super::materials::Surface;
use crate::problem::Problem;
use apsis_scene::{Mesh, Vertex};
use glam::{DVec2, DVec3, Vec2, Vec3};
use gltf::json::accessor::Type;
use gltf::json::mesh::{Mode, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};
use std::fmt::Display;

/// Those with a weight other than zero. Each is a pass over the vertices.
const MAX_ACTIVE_MORPH_TARGETS: usize = 64;

/// What some primitives add to a model.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub triangles: u64,
    /// At most this many: some may turn out to be unused.
    pub vertices: u64,
}

impl Size {
    pub fn add(&mut self, other: Self, copies: usize) {
        let sum = |total: u64, each: u64| total.saturating_add(each.saturating_mul(copies as u64));
        self.triangles = sum(self.triangles, other.triangles);
        self.vertices = sum(self.vertices, other.vertices);
    }
}

/// Numbers the vertices that a primitive uses. It is kept from one primitive to the next, so that
/// each costs what it uses and not the size of its accessors.
#[derive(Default)]
pub(super) struct VertexRemap {
    /// For each vertex of the mesh that was read last, its index in the accessors.
    pub sources: Vec<u32>,
    /// The other way round, counted from 1. Zero for a vertex that is not used.
    numbers: Vec<u32>,
}

impl VertexRemap {
    fn reset(&mut self, vertex_count: usize) {
        for source in self.sources.drain(..) {
            self.numbers[source as usize] = 0;
        }
        self.numbers.resize(vertex_count.max(self.numbers.len()), 0);
    }

    fn index_of(&mut self, source: usize) -> u32 {
        if self.numbers[source] == 0 {
            self.sources.push(source as u32);
            self.numbers[source] = self.sources.len() as u32;
        }
        self.numbers[source] - 1
    }
}

/// A primitive that is made of triangles.
pub(super) struct Primitive<'a> {
    document: &'a Document<'a>,
    mesh: Index<json::Mesh>,
    pub json: &'a json::mesh::Primitive,
    mode: Mode,
    positions: Accessor<'a>,
    indices: Option<Accessor<'a>>,
}

impl<'a> Primitive<'a> {
    /// Those of a mesh, and their size together. Points and lines are left out.
    pub fn all_of(
        document: &'a Document<'a>,
        mesh: Index<json::Mesh>,
    ) -> Result<(Vec<Self>, Size), Problem> {
        let mut primitives = Vec::new();
        let mut size = Size::default();
        for json in &document.get(mesh)?.primitives {
            let Checked::Valid(mode) = json.mode else {
                return Err(document.problem(mesh, "a primitive's `mode` is not one of glTF's"));
            };
            let Some(positions) = json.attributes.get(&Checked::Valid(Semantic::Positions)) else {
                continue;
            };
            let open_indices = |index| Accessor::open(document, index, &[Type::Scalar]);
            let primitive = Self {
                document,
                mesh,
                json,
                mode,
                positions: Accessor::open(document, *positions, &[Type::Vec3])?,
                indices: json.indices.map(open_indices).transpose()?,
            };
            if primitive.triangle_count() > 0 {
                size.add(primitive.size(), 1);
                primitives.push(primitive);
            }
        }
        Ok((primitives, size))
    }

    pub fn problem(&self, message: impl Display) -> Problem {
        self.document.problem(self.mesh, message)
    }

    fn triangle_count(&self) -> usize {
        let corners = self.indices.unwrap_or(self.positions).count;
        match self.mode {
            Mode::Triangles => corners / 3,
            Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
            Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => 0,
        }
    }

    fn size(&self) -> Size {
        let triangles = self.triangle_count() as u64;
        let mut vertices = 3 * triangles;
        if self.has_normals() {
            vertices = vertices.min(self.positions.count as u64);
        }
        Size {
            triangles,
            vertices,
        }
    }

    pub fn has_normals(&self) -> bool {
        let key = Checked::Valid(Semantic::Normals);
        self.json.attributes.contains_key(&key)
    }

    pub fn attribute(
        &self,
        semantic: Semantic,
        types: &[Type],
    ) -> Result<Option<Accessor<'a>>, Problem> {
        let index = self.json.attributes.get(&Checked::Valid(semantic));
        self.open_per_vertex(index.copied(), types)
    }

    fn open_per_vertex(
        &self,
        index: Option<Index<json::Accessor>>,
        types: &[Type],
    ) -> Result<Option<Accessor<'a>>, Problem> {
        let Some(index) = index else { return Ok(None) };
        let accessor = Accessor::open(self.document, index, types)?;
        if accessor.count < self.positions.count {
            let message = format!(
                "it has {} elements, for {} vertices",
                accessor.count, self.positions.count
            );
            return Err(self.document.problem(index, message));
        }
        Ok(Some(accessor))
    }

    /// The mesh has no submeshes, and its normals need not be of unit length.
    pub fn read(&self, surface: &Surface, remap: &mut VertexRemap) -> Result<Mesh, Problem> {
        let mut mesh = Mesh {
            indices: self.read_indices(remap)?,
            ..Mesh::default()
        };
        let normals = self.attribute(Semantic::Normals, &[Type::Vec3])?;
        let colors = self.attribute(Semantic::Colors(0), &[Type::Vec3, Type::Vec4])?;
        let colors = colors.map(Accessor::normalized);
        let uvs = match surface.mapping {
            Some(mapping) => self.attribute(Semantic::TexCoords(mapping.set), &[Type::Vec2])?,
            None => None,
        };
        mesh.vertices.reserve(remap.sources.len());
        for &source in &remap.sources {
            let vector = |accessor| vector_at(accessor, source);
            let mut uv = uvs.map_or(Vec2::ZERO, |uvs| {
                DVec2::from(uvs.get(source as usize)).as_vec2()
            });
            if let Some(mapping) = surface.mapping {
                uv = mapping.transform.transform_point2(uv);
            }
            let color = surface.base_color * colors.as_ref().map_or(Vec3::ONE, vector);
            let [red, green, blue] = color.to_array().map(fast_srgb8::f32_to_srgb8);
            mesh.vertices.push(Vertex {
                position: vector(&self.positions),
                normal: normals.as_ref().map_or(Vec3::ZERO, vector),
                uv: if uv.is_finite() { uv } else { Vec2::ZERO },
                color: [red, green, blue, 0],
            });
        }
        Ok(mesh)
    }

    fn read_indices(&self, remap: &mut VertexRemap) -> Result<Vec<u32>, Problem> {
        let vertex_count = self.positions.count;
        remap.reset(vertex_count);
        let mut indices = Vec::with_capacity(3 * self.triangle_count());
        for triangle in 0..self.triangle_count() {
            let corners = match self.mode {
                Mode::TriangleFan => [triangle + 1, triangle + 2, 0],
                // Every other triangle of a strip is wound the other way.
                Mode::TriangleStrip if triangle % 2 == 1 => [triangle, triangle + 2, triangle + 1],
                Mode::TriangleStrip => [triangle, triangle + 1, triangle + 2],
                _ => [3 * triangle, 3 * triangle + 1, 3 * triangle + 2],
            };
            for corner in corners {
                let [source] = match &self.indices {
                    Some(indices) => indices.get(corner),
                    None => [corner as f64],
                };
                if !(0.0..vertex_count as f64).contains(&source) {
                    let message = format!("index {source} is not one of {vertex_count} vertices");
                    return Err(self.problem(message));
                }
                indices.push(remap.index_of(source as usize));
            }
        }
        Ok(indices)
    }

    /// Applies the morph targets to the mesh that was read last, by its node's weights if it has any.
    pub fn morph(
        &self,
        mesh: &mut Mesh,
        remap: &VertexRemap,
        node_weights: Option<&[f32]>,
    ) -> Result<(), Problem> {
        let mesh_weights = self.document.get(self.mesh)?.weights.as_deref();
        let weights = node_weights.or(mesh_weights).unwrap_or_default();
        let targets = self.json.targets.iter().flatten().zip(weights);
        let active: Vec<_> = targets.filter(|(_, weight)| **weight != 0.0).collect();
        if active.len() > MAX_ACTIVE_MORPH_TARGETS {
            return Err(self.problem(format!(
                "it has more than the limit of {MAX_ACTIVE_MORPH_TARGETS} morph targets in use"
            )));
        }
        for (target, weight) in active {
            let positions = self.open_per_vertex(target.positions, &[Type::Vec3])?;
            let normals = self.open_per_vertex(target.normals, &[Type::Vec3])?;
            for (vertex, &source) in mesh.vertices.iter_mut().zip(&remap.sources) {
                if let Some(positions) = &positions {
                    vertex.position += weight * vector_at(positions, source);
                }
                if let Some(normals) = &normals {
                    vertex.normal += weight * vector_at(normals, source);
                }
            }
        }
        Ok(())
    }
}

fn vector_at(accessor: &Accessor<'_>, index: u32) -> Vec3 {
    DVec3::from(accessor.get(index as usize)).as_vec3()
}
