//! Triangle meshes, ready to upload.

use crate::bounds::Aabb;
use crate::material::Material;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use std::ops::Range;
use std::sync::Arc;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    /// sRGB, then how much it glows.
    pub color: [u8; 4],
}

impl Vertex {
    /// The value of glow that marks a vertex as taking its instance's accent colour.
    pub const ACCENT: u8 = 1;
}

#[derive(Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub submeshes: Vec<Submesh>,
    /// From the finest to the coarsest.
    pub lods: Vec<Lod>,
}

/// A range of a mesh's indices that share a material.
#[derive(Clone, Debug)]
pub struct Submesh {
    pub indices: Range<u32>,
    /// `None` if the colours of the vertices are all there is.
    pub material: Option<Arc<Material>>,
}

/// A level of detail: a simplified version of a mesh.
#[derive(Debug)]
pub struct Lod {
    /// The width of the cells whose vertices were merged, in the mesh's own units.
    pub(crate) cell_size: f32,
    pub(crate) mesh: Arc<Mesh>,
}

impl Mesh {
    /// A white, flat-shaded mesh.
    pub fn flat_shaded(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Self {
        let mut vertices = Vec::new();
        for [a, b, c] in triangles {
            let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
            for position in [a, b, c] {
                vertices.push(Vertex {
                    position,
                    normal,
                    uv: Vec2::ZERO,
                    color: [255, 255, 255, 0],
                });
            }
        }
        let count = vertices.len() as u32;
        Self {
            vertices,
            indices: (0..count).collect(),
            submeshes: vec![Submesh {
                indices: 0..count,
                material: None,
            }],
            lods: Vec::new(),
        }
    }

    pub fn aabb(&self) -> Aabb {
        Aabb::from_points(self.vertices.iter().map(|vertex| vertex.position))
    }

    pub fn materials(&self) -> impl Iterator<Item = &Material> {
        self.submeshes
            .iter()
            .filter_map(|part| part.material.as_deref())
    }

    pub fn triangle_count(&self) -> usize {
        self.indices.len() / 3
    }
}
