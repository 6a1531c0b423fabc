//! A scene's geometry, sorted into draw calls and sent to the GPU.

use crate::pipelines::{Layouts, bind};
use crate::uniforms::Ground;
use crate::uploads::{Geometry, Stream, Uploads};
use crate::{Chunk, Globe, Gpu, Instance, Line, Scene};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use std::ops::Range;
use std::sync::Arc;
use wgpu::{BufferUsages, RenderPass};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct GpuInstance {
    rows: [Vec4; 3],
    tint: Vec4,
    material: Vec4,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct GpuLine {
    from_and_width: Vec4,
    to_and_through: Vec4,
    color: Vec4,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Solid,
    ShadowOnly,
    Glass,
}

impl Kind {
    fn of(instance: &Instance) -> Self {
        match (instance.shadow_only, instance.opacity < 1.0) {
            (true, _) => Self::ShadowOnly,
            (false, true) => Self::Glass,
            (false, false) => Self::Solid,
        }
    }
}

/// Every copy of one mesh.
struct Batch {
    kind: Kind,
    geometry: Geometry,
    parts: Vec<(Range<u32>, wgpu::BindGroup)>,
    instances: Range<u32>,
}

pub(crate) struct Draws {
    pub uploads: Uploads,
    instances: Stream,
    batches: Vec<Batch>,
    lines: Stream,
    line_count: u32,
    grounds: Vec<(Stream, wgpu::BindGroup)>,
    terrains: Vec<Geometry>,
}

impl Draws {
    pub fn new(gpu: &Gpu) -> Self {
        let stream = || Stream::new(gpu, 4096, BufferUsages::VERTEX);
        let uploads = Uploads::new(gpu);
        Self {
            uploads,
            instances: stream(),
            batches: Vec::new(),
            lines: stream(),
            line_count: 0,
            grounds: Vec::new(),
            terrains: Vec::new(),
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, layouts: &Layouts, scene: &Scene) {
        let eye = scene.camera.eye;
        self.uploads.forget_dropped();
        self.prepare_meshes(gpu, layouts, scene);

        let line = |line: &Line| GpuLine {
            from_and_width: (line.from - eye).extend(line.width),
            to_and_through: (line.to - eye).extend(line.through),
            color: line.color,
        };
        self.lines.write(gpu, &scene.lines.iter().map(line).collect::<Vec<_>>());
        self.line_count = scene.lines.len() as u32;

        self.grounds.resize_with(scene.globes.len(), || {
            let stream = Stream::new(gpu, size_of::<Ground>(), BufferUsages::UNIFORM);
            let group = bind(&gpu.device, &layouts.ground, &[stream.buffer.as_entire_binding()]);
            (stream, group)
        });
        for (globe, (stream, _)) in scene.globes.iter().zip(&mut self.grounds) {
            stream.write(gpu, &[Ground::new(globe, eye)]);
        }
        self.terrains = scene.globes.iter().map(|globe| self.uploads.terrain(&globe.mesh)).collect();
    }

    fn prepare_meshes(&mut self, gpu: &Gpu, layouts: &Layouts, scene: &Scene) {
        let eye = scene.camera.eye;
        // By first appearance rather than by address, so that a scene always draws in one order.
        let mut first_seen = std::collections::HashMap::new();
        let mut sorted: Vec<_> = (scene.instances.iter().enumerate())
            .map(|(index, instance)| {
                ((Kind::of(instance), *first_seen.entry(Arc::as_ptr(&instance.mesh)).or_insert(index)), instance)
            })
            .collect();
        // Solids from the front, which spares shading what they hide; glass from the back.
        let order = |kind: Kind, instance: &Instance| {
            eye.distance_squared(instance.world_from_model.translation.into())
                * if kind == Kind::Glass { -1.0 } else { 1.0 }
        };
        sorted.sort_by(|(a, left), (b, right)| a.cmp(b).then_with(|| order(a.0, left).total_cmp(&order(b.0, right))));

        self.batches.clear();
        let mut start = 0;
        for copies in sorted.chunk_by(|a, b| a.0 == b.0) {
            let ((kind, _), Instance { mesh, .. }) = copies[0];
            let parts = mesh
                .parts
                .iter()
                .map(|part| (part.indices.clone(), self.uploads.image(layouts, part.texture.as_ref())));
            let (parts, instances) = (parts.collect(), start..start + copies.len() as u32);
            start = instances.end;
            self.batches.push(Batch { kind, geometry: self.uploads.mesh(mesh), parts, instances });
        }
        let packed = sorted.iter().map(|(_, instance)| {
            let relative = Mat4::from_translation(-eye) * Mat4::from(instance.world_from_model);
            GpuInstance {
                rows: [0, 1, 2].map(|row| relative.row(row)),
                tint: instance.tint.extend(instance.opacity),
                material: Vec4::new(instance.glow, instance.gloss, f32::from(instance.pattern as u8), 0.0),
            }
        });
        self.instances.write(gpu, &packed.collect::<Vec<_>>());
    }

    pub fn meshes(&self, pass: &mut RenderPass<'_>, kinds: &[Kind]) {
        pass.set_vertex_buffer(1, self.instances.buffer.slice(..));
        for batch in self.batches.iter().filter(|batch| kinds.contains(&batch.kind)) {
            pass.set_vertex_buffer(0, batch.geometry.vertices.slice(..));
            pass.set_index_buffer(batch.geometry.indices.slice(..), wgpu::IndexFormat::Uint32);
            for (indices, texture) in &batch.parts {
                pass.set_bind_group(1, texture, &[]);
                pass.draw_indexed(indices.clone(), 0, batch.instances.clone());
            }
        }
    }

    /// Draws the chunks that `visible` lets through, given each one's centre in the world.
    pub fn terrain(&self, pass: &mut RenderPass<'_>, scene: &Scene, visible: impl Fn(&Globe, &Chunk, Vec3) -> bool) {
        for ((globe, geometry), (_, ground)) in scene.globes.iter().zip(&self.terrains).zip(&self.grounds) {
            pass.set_bind_group(1, ground, &[]);
            pass.set_vertex_buffer(0, geometry.vertices.slice(..));
            pass.set_index_buffer(geometry.indices.slice(..), wgpu::IndexFormat::Uint16);
            for chunk in globe.mesh.chunks.iter().filter(|chunk| visible(globe, chunk, globe.center + chunk.center)) {
                pass.draw_indexed(chunk.indices.clone(), chunk.first_vertex as i32, 0..1);
            }
        }
    }

    pub fn lines(&self, pass: &mut RenderPass<'_>) {
        pass.set_vertex_buffer(0, self.lines.buffer.slice(..));
        pass.draw(0..6, 0..self.line_count);
    }
}
