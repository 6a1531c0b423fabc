//! Draws lines and particles, each as one instance of a quad that faces the camera.

use crate::buffers::DynamicBuffer;
use crate::device::Gpu;
use crate::procedural_geometry::QUAD_VERTICES;
use bytemuck::Pod;
use wgpu::{BindGroup, BufferUsages, RenderPass, RenderPipeline};

pub(crate) struct QuadBatch {
    instances: DynamicBuffer,
    count: u32,
}

impl QuadBatch {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            instances: DynamicBuffer::new(gpu, BufferUsages::VERTEX),
            count: 0,
        }
    }

    pub fn write<T: Pod>(&mut self, gpu: &Gpu, instances: impl Iterator<Item = T>) {
        let instances: Vec<T> = instances.collect();
        self.instances.write(gpu, &instances);
        self.count = instances.len() as u32;
    }

    /// `placeholder_texture` fills group 1, which the pipeline has but does not use.
    pub fn draw(
        &self,
        pass: &mut RenderPass<'_>,
        pipeline: &RenderPipeline,
        placeholder_texture: &BindGroup,
    ) {
        if self.count == 0 {
            return;
        }
        pass.set_pipeline(pipeline);
        pass.set_bind_group(1, placeholder_texture, &[]);
        pass.set_vertex_buffer(0, self.instances.buffer.slice(..));
        pass.draw(0..QUAD_VERTICES, 0..self.count);
    }
}
