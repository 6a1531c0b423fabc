//! Geometry, ready to upload.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    /// sRGB, and how much it glows.
    pub color: [u8; 4],
}

impl Vertex {
    /// The glow that marks a vertex as taking its instance's accent colour.
    pub const ACCENT: u8 = 1;
}

#[derive(Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub parts: Vec<Part>,
    /// Its coarser versions, from the finest.
    pub lods: Vec<crate::lod::Lod>,
}

/// A run of a mesh's indices that share a texture.
#[derive(Clone, Debug)]
pub struct Part {
    pub indices: Range<u32>,
    pub texture: Option<Arc<Image>>,
}

/// sRGB with alpha, row by row from the top: the full picture, then each half-size one down to a pixel.
#[derive(Debug)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub levels: u32,
    pub pixels: Vec<u8>,
    /// On a mesh, it is cut away where its alpha is under a half.
    pub has_holes: bool,
}

impl Mesh {
    /// A white mesh with one normal to each triangle.
    pub fn faceted(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Self {
        let corners = |[a, b, c]: [Vec3; 3]| {
            let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
            [a, b, c].map(|position| Vertex {
                position,
                normal,
                uv: Vec2::ZERO,
                color: [255, 255, 255, 0],
            })
        };
        let vertices: Vec<_> = triangles.into_iter().flat_map(corners).collect();
        let all = 0..vertices.len() as u32;
        Self {
            vertices,
            indices: all.clone().collect(),
            parts: vec![Part {
                indices: all,
                texture: None,
            }],
            lods: Vec::new(),
        }
    }

    /// Its lowest and highest corner.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let points = self.vertices.iter().map(|vertex| vertex.position);
        points.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| {
            (low.min(at), high.max(at))
        })
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct TerrainVertex {
    pub position: Vec3,
    /// The normal, where it is shaded smooth, and the noise that bends biomes' borders. Each is from -127 to 127.
    pub normal_and_wobble: [i8; 4],
}

/// A planet's ground, relative to its centre. It holds no colour, so that a colour edit leaves it be.
#[derive(Debug, Default)]
pub struct TerrainMesh {
    pub vertices: Vec<TerrainVertex>,
    /// Chunks of one size share theirs.
    pub indices: Vec<u16>,
    pub chunks: Vec<Chunk>,
    /// The radii of the lowest and highest vertex, and of most of the ground.
    pub radii: (f32, f32),
    pub mean_radius: f32,
    /// Metres along the side of a cell.
    pub cell: f32,
    pub smooth: bool,
    /// The renderer's buffers, if they were filled ahead of the first frame.
    pub preloaded: Option<GpuHandle>,
}

/// Something on the GPU, whose type only the renderer knows.
pub type GpuHandle = Box<dyn Any + Send + Sync>;

/// Copies terrain to the GPU.
pub trait TerrainUploader {
    fn upload(&self, mesh: &TerrainMesh) -> GpuHandle;
}

impl TerrainMesh {
    /// Uploads the mesh on this thread, so that its first frame does not have to.
    pub fn send_ahead(&mut self, uploader: &impl TerrainUploader) {
        self.preloaded = Some(uploader.upload(self));
    }
}

/// A piece of terrain that is culled as one.
#[derive(Clone, Debug)]
pub struct Chunk {
    pub first_vertex: u32,
    /// With every vertex, then every second, fourth and eighth. All keep every vertex of the rim, so no two leave a crack.
    pub details: [Range<u32>; 4],
    /// Its cube face, numbered as a canvas does.
    pub face: u32,
    /// A ball that holds it.
    pub center: Vec3,
    pub radius: f32,
    /// The radius of its lowest vertex.
    pub lowest: f32,
}
