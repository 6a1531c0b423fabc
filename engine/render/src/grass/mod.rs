//! Grass, flowers and pebbles near the eye. The CPU scatters points for each frame, and the vertex
//! shader decides what stands on each.

mod on_blocks;
mod on_planet;
mod scatter;

pub(crate) use on_blocks::BLOCK_TUFT_BUFFERS;
pub(crate) use on_planet::PLANET_TUFT_BUFFERS;

use crate::buffers::{DynamicBuffer, static_buffer};
use crate::device::Gpu;
use crate::procedural_geometry::TUFT_BLADES;
use apsis_scene::{Instance, Quality, Scene};
use bytemuck::Pod;
use scatter::Scatter;
use std::sync::Arc;
use wgpu::{BindGroup, BufferUsages, RenderPass, RenderPipeline};

/// A quad and a tip.
const BLADE_INDICES: [u32; 9] = [0, 1, 2, 2, 1, 3, 2, 3, 4];
const BLADE_VERTICES: u32 = 5;
/// No more blocks are planted once there are this many tufts, which only a stack of lawns reaches.
const MAX_BLOCK_TUFTS: usize = 60_000;

pub(crate) struct GrassRenderer {
    pub on_planet: TuftBatch,
    pub on_blocks: TuftBatch,
    static_instances: Arc<[Instance]>,
    /// The indices of the lawns among those.
    static_lawns: Vec<usize>,
}

pub(crate) struct TuftBatch {
    indices: wgpu::Buffer,
    instances: DynamicBuffer,
    count: u32,
}

impl GrassRenderer {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            on_planet: TuftBatch::new(gpu),
            on_blocks: TuftBatch::new(gpu),
            static_instances: Arc::default(),
            static_lawns: Vec::new(),
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, scene: &Scene, quality: &Quality, aspect: f32) {
        let grass = &scene.look.grass;
        let mut scatter = Scatter {
            eye: scene.camera.eye,
            frustum: scene.camera.frustum(aspect),
            density: quality.tufts * grass.density,
            clearings: Vec::new(),
        };
        let clearings = scene.surroundings.clearings.iter().copied();
        scatter.clearings = clearings
            .filter(|&clearing| scatter.reaches(clearing))
            .collect();
        let mut planet_tufts = Vec::new();
        let mut block_tufts = Vec::new();
        if grass.on && scatter.density > 0.0 {
            if let Some(planet) = scene.planets.first() {
                on_planet::plant(&mut planet_tufts, planet, &scatter);
            }
            for lawn in self.lawns(scene) {
                if block_tufts.len() < MAX_BLOCK_TUFTS {
                    on_blocks::plant(&mut block_tufts, lawn, &scatter);
                }
            }
        }
        self.on_planet.write(gpu, &planet_tufts);
        self.on_blocks.write(gpu, &block_tufts);
    }

    fn lawns<'a>(&'a mut self, scene: &'a Scene) -> impl Iterator<Item = &'a Instance> {
        let batch = &scene.static_batch;
        if !Arc::ptr_eq(&self.static_instances, &batch.instances) {
            self.static_instances = batch.instances.clone();
            self.static_lawns = (0..batch.instances.len())
                .filter(|&index| on_blocks::is_lawn(&batch.instances[index]))
                .collect();
        }
        let still = self
            .static_lawns
            .iter()
            .filter(|index| !batch.hidden.contains(index));
        let others = scene
            .instances
            .iter()
            .filter(|instance| on_blocks::is_lawn(instance));
        others.chain(still.map(|&index| &batch.instances[index]))
    }
}

impl TuftBatch {
    fn new(gpu: &Gpu) -> Self {
        let mut indices = Vec::new();
        for blade in 0..TUFT_BLADES {
            indices.extend(BLADE_INDICES.map(|index| blade * BLADE_VERTICES + index));
        }
        Self {
            indices: static_buffer(gpu, bytemuck::cast_slice(&indices), BufferUsages::INDEX),
            instances: DynamicBuffer::new(gpu, BufferUsages::VERTEX),
            count: 0,
        }
    }

    fn write<T: Pod>(&mut self, gpu: &Gpu, tufts: &[T]) {
        self.instances.write(gpu, tufts);
        self.count = tufts.len() as u32;
    }

    pub fn draw(&self, pass: &mut RenderPass<'_>, pipeline: &RenderPipeline, group: &BindGroup) {
        if self.count == 0 {
            return;
        }
        pass.set_pipeline(pipeline);
        pass.set_bind_group(1, group, &[]);
        pass.set_vertex_buffer(0, self.instances.buffer.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(
            0..TUFT_BLADES * BLADE_INDICES.len() as u32,
            0,
            0..self.count,
        );
    }
}
