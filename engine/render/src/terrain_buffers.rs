//! A terrain mesh on the GPU, in a buffer for each chunk, so that an edit uploads only what it changed.

use crate::buffers::static_buffer;
use crate::device::Gpu;
use apsis_scene::{ChunkVertices, CoverVertex, GpuHandle, TerrainMesh, TerrainUploader};
use bytemuck::cast_slice;
use wgpu::{Buffer, BufferUsages};

#[derive(Clone)]
pub(crate) struct ChunkBuffers {
    device: wgpu::Device,
    pub ground: Buffer,
    pub cover: Option<Buffer>,
}

impl ChunkBuffers {
    fn new(gpu: &Gpu, vertices: &ChunkVertices) -> Self {
        let upload = |bytes: &[u8]| static_buffer(gpu, bytes, BufferUsages::VERTEX);
        Self {
            device: gpu.device.clone(),
            ground: upload(cast_slice(&vertices.ground)),
            cover: (!vertices.cover.is_empty()).then(|| upload(cast_slice(&vertices.cover))),
        }
    }

    /// The chunk's own copy, unless that is on another device.
    fn of(gpu: &Gpu, vertices: &ChunkVertices) -> Self {
        let uploaded = vertices.uploaded.get_or_init(|| gpu.upload(vertices));
        match uploaded.downcast_ref::<Self>() {
            Some(buffers) if buffers.device == gpu.device => buffers.clone(),
            _ => Self::new(gpu, vertices),
        }
    }
}

impl TerrainUploader for Gpu {
    fn upload(&self, vertices: &ChunkVertices) -> GpuHandle {
        Box::new(ChunkBuffers::new(self, vertices))
    }
}

pub(crate) struct TerrainBuffers {
    pub indices: Buffer,
    pub chunks: Vec<ChunkBuffers>,
    /// Zeros, for the chunks that have no cover.
    pub no_cover: Buffer,
}

impl TerrainBuffers {
    pub fn new(gpu: &Gpu, mesh: &TerrainMesh) -> Self {
        let largest = mesh
            .chunks
            .iter()
            .map(|chunk| chunk.vertices.ground.len())
            .max();
        let zeros = vec![CoverVertex::default(); largest.unwrap_or(1)];
        Self {
            indices: static_buffer(gpu, cast_slice(&mesh.indices), BufferUsages::INDEX),
            chunks: mesh
                .chunks
                .iter()
                .map(|chunk| ChunkBuffers::of(gpu, &chunk.vertices))
                .collect(),
            no_cover: static_buffer(gpu, cast_slice(&zeros), BufferUsages::VERTEX),
        }
    }
}
