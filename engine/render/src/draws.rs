//! A scene's geometry, sorted into draw calls and sent to the GPU.

use crate::pipelines::Layouts;
use crate::sun_view::SunView;
use crate::uploads::{Geometry, Stream, Uploads};
use crate::variants::feature::{PAINT, PATTERNS, PICTURES};
use crate::{Gpu, Instance, Line, Mesh, Particle, Pattern, Scene};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use wgpu::{BufferUsages, RenderPass, RenderPipeline};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct GpuInstance {
    rows: [Vec4; 3],
    tint: Vec4,
    material: Vec4,
    accent: Vec4,
    stain: Vec4,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
/// A line or a particle: two points, each with a figure, and a colour.
pub(crate) struct GpuStroke([Vec4; 3]);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Solid,
    Shadow,
    Glass,
}

struct Visible<'a> {
    instance: &'a Instance,
    mesh: &'a Arc<Mesh>,
    is_seen: bool,
    casts: bool,
}

/// Every copy of one mesh.
struct Batch {
    kind: Kind,
    features: u32,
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
    particles: Stream,
    particle_count: u32,
    /// A white texture, for pipelines that need none.
    pub blank: wgpu::BindGroup,
}

impl Draws {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        let stream = || Stream::new(gpu, 4096, BufferUsages::VERTEX);
        let mut uploads = Uploads::new(gpu);
        Self {
            blank: uploads.image(layouts, None).1,
            uploads,
            instances: stream(),
            batches: Vec::new(),
            lines: stream(),
            line_count: 0,
            particles: stream(),
            particle_count: 0,
        }
    }

    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        layouts: &Layouts,
        scene: &Scene,
        sun: &SunView,
        size: Vec2,
    ) {
        let eye = scene.camera.eye;
        self.uploads.forget_dropped();
        self.prepare_meshes(gpu, layouts, scene, sun, size);

        let line = |line: &Line| {
            GpuStroke([
                (line.from - eye).extend(line.width),
                (line.to - eye).extend(line.occluded_opacity),
                line.color,
            ])
        };
        self.lines
            .write(gpu, &scene.lines.iter().map(line).collect::<Vec<_>>());
        let particle = |one: &Particle| {
            GpuStroke([
                (one.position - eye).extend(one.radius),
                one.tail.extend(f32::from(one.is_spark)),
                one.color,
            ])
        };
        self.particles.write(
            gpu,
            &scene.particles.iter().map(particle).collect::<Vec<_>>(),
        );
        self.line_count = scene.lines.len() as u32;
        self.particle_count = scene.particles.len() as u32;
    }

    /// The instances that are seen or cast a shadow, each with the version of its mesh to draw.
    fn cull<'a>(&mut self, scene: &'a Scene, sun: &SunView, size: Vec2) -> Vec<Visible<'a>> {
        let eye = scene.camera.eye;
        let pixel = 2.0 * scene.camera.half_view(1.0).y / size.y;
        let mut balls = HashMap::new();
        let mut visible = Vec::new();
        let mut meshes = Vec::new();
        for instance in &scene.instances {
            let Instance {
                mesh,
                world_from_model,
                ..
            } = instance;
            let (center, radius) = *balls
                .entry(Arc::as_ptr(mesh))
                .or_insert_with(|| self.uploads.mesh(mesh).1);
            let stretch =
                (world_from_model.matrix3.transpose() * world_from_model.matrix3).abs() * Vec3::ONE;
            let stretch = stretch.max_element().sqrt();
            let center = world_from_model.transform_point3(center);
            let radius = radius * stretch;
            let is_seen = !instance.shadow_only
                && radius > 0.4 * pixel * center.distance(eye)
                && scene.camera.sees(center, radius, size.x / size.y)
                && !scene
                    .globes
                    .iter()
                    .any(|globe| globe.occludes(center, radius, eye));
            let casts = (instance.shadow_only || instance.opacity >= 1.0)
                && radius > sun.texel
                && sun.sees(center, radius);
            if is_seen || casts {
                visible.push(Visible {
                    instance,
                    mesh,
                    is_seen,
                    casts,
                });
                meshes.push(apsis_scene::LodRequest {
                    mesh,
                    pixel_size: pixel * (center.distance(eye) - radius).max(1e-3 * radius)
                        / stretch,
                });
            }
        }
        for (visible, mesh) in visible.iter_mut().zip(apsis_scene::choose_lods(&meshes)) {
            visible.mesh = mesh;
        }
        visible
    }

    fn prepare_meshes(
        &mut self,
        gpu: &Gpu,
        layouts: &Layouts,
        scene: &Scene,
        sun: &SunView,
        size: Vec2,
    ) {
        let eye = scene.camera.eye;
        // By first appearance rather than by address, so that a scene always draws in one order.
        let mut firsts = HashMap::new();
        let mut sorted = Vec::new();
        for (
            index,
            Visible {
                instance,
                mesh,
                is_seen,
                casts,
            },
        ) in self.cull(scene, sun, size).into_iter().enumerate()
        {
            let first = *firsts.entry(Arc::as_ptr(mesh)).or_insert(index);
            let mut textures = mesh.parts.iter().flat_map(|part| &part.texture);
            if is_seen {
                let features = (u32::from(instance.pattern != Pattern::Plain) * PATTERNS)
                    | (u32::from(instance.paint.is_some()) * (PATTERNS | PAINT))
                    | (u32::from(textures.clone().next().is_some()) * PICTURES);
                let kind = if instance.opacity < 1.0 {
                    Kind::Glass
                } else {
                    Kind::Solid
                };
                sorted.push(((kind, features, first), instance, mesh));
            }
            if casts {
                let features = u32::from(textures.any(|texture| texture.has_holes)) * PICTURES;
                sorted.push(((Kind::Shadow, features, first), instance, mesh));
            }
        }
        // Solids from the front, which spares shading what they hide; glass from the back.
        let order = |kind: Kind, instance: &Instance| {
            eye.distance_squared(instance.world_from_model.translation.into())
                * if kind == Kind::Glass { -1.0 } else { 1.0 }
        };
        sorted.sort_by(|(a, left, _), (b, right, _)| {
            a.cmp(b)
                .then_with(|| order(a.0, left).total_cmp(&order(b.0, right)))
        });

        self.batches.clear();
        let mut start = 0;
        for copies in sorted.chunk_by(|a, b| a.0 == b.0) {
            let ((kind, features, _), _, mesh) = copies[0];
            let parts = mesh.parts.iter().map(|part| {
                (
                    part.indices.clone(),
                    self.uploads.image(layouts, part.texture.as_ref()).1,
                )
            });
            let parts = parts.collect();
            let instances = start..start + copies.len() as u32;
            start = instances.end;
            self.batches.push(Batch {
                kind,
                features,
                geometry: self.uploads.mesh(mesh).0,
                parts,
                instances,
            });
        }
        let packed = sorted.iter().map(|(_, instance, _)| {
            let relative = Mat4::from_translation(-eye) * Mat4::from(instance.world_from_model);
            GpuInstance {
                rows: [0, 1, 2].map(|row| relative.row(row)),
                tint: instance.tint.extend(instance.opacity),
                material: Vec4::new(
                    instance.glow,
                    instance.gloss,
                    f32::from(instance.pattern as u8),
                    instance.paint.map_or(-1.0, |solid| solid as f32),
                ),
                accent: instance.accent.extend(0.0),
                stain: instance.overlay,
            }
        });
        self.instances.write(gpu, &packed.collect::<Vec<_>>());
    }

    /// In the picture, leaving out its shadows.
    pub fn triangles(&self) -> u64 {
        let indices = |batch: &Batch| {
            batch
                .parts
                .iter()
                .map(|(indices, _)| indices.len() as u64)
                .sum::<u64>()
        };
        let seen = self
            .batches
            .iter()
            .filter(|batch| batch.kind != Kind::Shadow);
        seen.map(|batch| indices(batch) / 3 * batch.instances.len() as u64)
            .sum()
    }

    /// Returns the number of draw calls.
    pub fn meshes<'a>(
        &self,
        pass: &mut RenderPass<'_>,
        kind: Kind,
        pipeline: impl Fn(u32) -> &'a RenderPipeline,
    ) -> u32 {
        let mut calls = 0;
        pass.set_vertex_buffer(1, self.instances.buffer.slice(..));
        for batch in self.batches.iter().filter(|batch| batch.kind == kind) {
            pass.set_pipeline(pipeline(batch.features));
            pass.set_vertex_buffer(0, batch.geometry.vertices.slice(..));
            pass.set_index_buffer(batch.geometry.indices.slice(..), wgpu::IndexFormat::Uint32);
            for (indices, texture) in &batch.parts {
                pass.set_bind_group(1, texture, &[]);
                pass.draw_indexed(indices.clone(), 0, batch.instances.clone());
                calls += 1;
            }
        }
        calls
    }

    pub fn particles(&self, pass: &mut RenderPass<'_>) {
        pass.set_bind_group(1, &self.blank, &[]);
        pass.set_vertex_buffer(0, self.particles.buffer.slice(..));
        pass.draw(0..6, 0..self.particle_count);
    }

    pub fn lines(&self, pass: &mut RenderPass<'_>) {
        pass.set_bind_group(1, &self.blank, &[]);
        pass.set_vertex_buffer(0, self.lines.buffer.slice(..));
        pass.draw(0..6, 0..self.line_count);
    }
}
