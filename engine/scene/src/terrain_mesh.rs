//! A planet's ground as a mesh, in chunks with levels of detail.

use crate::bounds::Sphere;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use std::any::Any;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// The levels of detail of a chunk. Each has half as many vertices along a side as the last.
pub const TERRAIN_LODS: usize = 4;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct TerrainVertex {
    pub position: Vec3,
    /// The normal (zero if the terrain is flat-shaded), then the noise that bends the borders of
    /// biomes. Each runs from -127 to 127.
    pub normal_and_border_noise: [i8; 4],
}

/// What lies on the ground at a vertex, on a planet whose colours need more than height and latitude.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct CoverVertex {
    /// The share of each biome after the base one, from 0 to 255.
    pub biomes: [u8; 8],
    /// The shares of ash, ice, lava and flat site.
    pub marks: [u8; 4],
    /// The current of a river, from -127 to 127, and a spare byte.
    pub flow: [i8; 4],
    /// Metres of lake or river over it; negative if it is dry.
    pub water_depth: f32,
}

/// The vertices of one chunk. A mesh that is edited shares those of the chunks that have not changed.
#[derive(Debug, Default)]
pub struct ChunkVertices {
    pub ground: Vec<TerrainVertex>,
    /// One for each of those, or none.
    pub cover: Vec<CoverVertex>,
    /// The renderer's copy.
    pub uploaded: OnceLock<GpuHandle>,
}

/// Positions are relative to the planet's centre. The mesh holds no colour, so editing colours does
/// not rebuild it.
#[derive(Debug, Default)]
pub struct TerrainMesh {
    /// Chunks of the same size share their indices.
    pub indices: Vec<u16>,
    pub chunks: Vec<TerrainChunk>,
    /// The distance from the centre to the lowest vertex.
    pub min_radius: f32,
    /// The distance from the centre to the highest vertex.
    pub max_radius: f32,
    /// The radius of typical ground.
    pub mean_radius: f32,
    /// Metres along the side of a cell, at the finest level of detail.
    pub cell_size: f32,
    pub smooth: bool,
    /// Whether its chunks have cover vertices.
    pub has_cover: bool,
}

/// A piece of terrain with its own vertices and levels of detail.
#[derive(Clone, Debug)]
pub struct TerrainChunk {
    pub vertices: Arc<ChunkVertices>,
    /// The index range of each level of detail. Every level keeps all the vertices on the chunk's
    /// border, so neighbours at different levels leave no crack.
    pub lods: [Range<u32>; TERRAIN_LODS],
    /// The parts of its finest level of detail, in order. With none it is culled only as a whole.
    pub clusters: Arc<[TerrainCluster]>,
    /// Its cube face, numbered as in the paint atlas.
    pub face: u32,
    /// The centre of its bounding sphere.
    pub center: Vec3,
    /// The radius of its bounding sphere.
    pub radius: f32,
    /// The distance from the planet's centre to its lowest vertex.
    pub min_radius: f32,
    /// The greatest depth of its lakes and rivers, or 0.
    pub water_depth: f32,
}

/// Consecutive triangles of a chunk that lie together, and are culled together.
#[derive(Clone, Copy, Debug)]
pub struct TerrainCluster {
    pub index_count: u32,
    pub bounds: Sphere,
    /// The distance from the planet's centre to its lowest vertex.
    pub min_radius: f32,
}

/// Something on the GPU, whose type only the renderer knows.
pub type GpuHandle = Box<dyn Any + Send + Sync>;

/// Copies terrain to the GPU.
pub trait TerrainUploader {
    fn upload(&self, vertices: &ChunkVertices) -> GpuHandle;
}

impl TerrainMesh {
    /// Uploads the mesh on this thread, so that its first frame does not have to.
    pub fn preload(&self, uploader: &impl TerrainUploader) {
        for TerrainChunk { vertices, .. } in &self.chunks {
            vertices.uploaded.get_or_init(|| uploader.upload(vertices));
        }
    }
}
