//! Draws mesh instances: culling, choosing LODs, sorting, and batching into instanced draw calls.

use crate::bind_groups::Layouts;
use crate::buffers::{DynamicBuffer, Geometry};
use crate::device::Gpu;
use crate::features::Features;
use crate::resource_cache::ResourceCache;
use crate::shadow_view::ShadowView;
use crate::vertex_formats::GpuInstance;
use apsis_scene::{Instance, LodRequest, Mesh, Pattern, Scene, choose_lods};
use glam::{Affine3A, Vec2, Vec3};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use wgpu::{BufferUsages, RenderPass, RenderPipeline};

/// An instance whose radius on the screen is under this many pixels is culled.
const MIN_PIXEL_RADIUS: f32 = 0.4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RenderQueue {
    Opaque,
    Shadow,
    Transparent,
}

/// An instance that survived culling for the camera, for the shadow map, or for both.
struct VisibleInstance<'a> {
    instance: &'a Instance,
    /// The level of detail to draw.
    mesh: &'a Arc<Mesh>,
    in_view: bool,
    casts_shadow: bool,
}

/// Instances with equal keys are drawn together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BatchKey {
    queue: RenderQueue,
    features: Features,
    /// Where the mesh first appears in the scene. Unlike its address, this is the same on every run.
    mesh_order: usize,
}

/// One instance in one queue.
struct DrawItem<'a> {
    key: BatchKey,
    /// The order within a batch.
    sort_depth: f32,
    instance: &'a Instance,
    mesh: &'a Arc<Mesh>,
}

/// The instances of one mesh that share a pipeline.
struct Batch {
    key: BatchKey,
    geometry: Geometry,
    submeshes: Vec<GpuSubmesh>,
    instances: Range<u32>,
}

struct GpuSubmesh {
    indices: Range<u32>,
    texture: wgpu::BindGroup,
}

pub(crate) struct MeshRenderer {
    instances: DynamicBuffer,
    batches: Vec<Batch>,
}

impl MeshRenderer {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            instances: DynamicBuffer::new(gpu, BufferUsages::VERTEX),
            batches: Vec::new(),
        }
    }

    /// Builds the batches for a target of `size` pixels, and uploads their instances.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        layouts: &Layouts,
        cache: &mut ResourceCache,
        scene: &Scene,
        shadow_view: &ShadowView,
        size: Vec2,
    ) {
        let eye = scene.camera.eye;
        let visible = cull(cache, scene, shadow_view, size);
        let items = sorted_draw_items(&visible, eye);

        self.batches.clear();
        let mut start = 0;
        for batch_items in items.chunk_by(|a, b| a.key == b.key) {
            let DrawItem { key, mesh, .. } = batch_items[0];
            let end = start + batch_items.len() as u32;
            self.batches.push(Batch {
                key,
                geometry: cache.mesh(mesh).geometry.clone(),
                submeshes: bind_submeshes(cache, layouts, mesh),
                instances: start..end,
            });
            start = end;
        }
        let instances: Vec<_> = items
            .iter()
            .map(|item| GpuInstance::new(item.instance, eye))
            .collect();
        self.instances.write(gpu, &instances);
    }

    /// The triangles drawn for the camera, not counting the shadow map.
    pub fn triangle_count(&self) -> u64 {
        let mut count = 0;
        for batch in &self.batches {
            if batch.key.queue != RenderQueue::Shadow {
                let indices: usize = batch
                    .submeshes
                    .iter()
                    .map(|submesh| submesh.indices.len())
                    .sum();
                count += (indices / 3) as u64 * batch.instances.len() as u64;
            }
        }
        count
    }

    /// Returns the number of draw calls.
    pub fn draw<'a>(
        &self,
        pass: &mut RenderPass<'_>,
        queue: RenderQueue,
        pipeline_for: impl Fn(Features) -> &'a RenderPipeline,
    ) -> u32 {
        let mut calls = 0;
        pass.set_vertex_buffer(1, self.instances.buffer.slice(..));
        for batch in self.batches.iter().filter(|batch| batch.key.queue == queue) {
            pass.set_pipeline(pipeline_for(batch.key.features));
            pass.set_vertex_buffer(0, batch.geometry.vertices.slice(..));
            pass.set_index_buffer(batch.geometry.indices.slice(..), wgpu::IndexFormat::Uint32);
            for submesh in &batch.submeshes {
                pass.set_bind_group(1, &submesh.texture, &[]);
                pass.draw_indexed(submesh.indices.clone(), 0, batch.instances.clone());
                calls += 1;
            }
        }
        calls
    }
}

/// Culls by size, frustum and horizon, and chooses a level of detail for what is left.
fn cull<'a>(
    cache: &mut ResourceCache,
    scene: &'a Scene,
    shadow_view: &ShadowView,
    size: Vec2,
) -> Vec<VisibleInstance<'a>> {
    let camera = &scene.camera;
    let pixel_size_per_metre = 2.0 * camera.half_view(1.0).y / size.y;
    let mut visible = Vec::new();
    let mut lod_requests = Vec::new();
    for instance in &scene.instances {
        let mesh = &instance.mesh;
        let bounds = cache.mesh(mesh).bounds;
        let scale = max_scale(&instance.world_from_model);
        let center = instance.world_from_model.transform_point3(bounds.center);
        let radius = bounds.radius * scale;
        let distance = center.distance(camera.eye);

        let in_view = !instance.shadow_only
            && radius > MIN_PIXEL_RADIUS * pixel_size_per_metre * distance
            && camera.sees(center, radius, size.x / size.y)
            && !scene
                .globes
                .iter()
                .any(|planet| planet.occludes(center, radius, camera.eye));
        let casts_shadow = (instance.shadow_only || instance.opacity >= 1.0)
            && radius > shadow_view.texel_size
            && shadow_view.includes(center, radius);
        if in_view || casts_shadow {
            visible.push(VisibleInstance {
                instance,
                mesh,
                in_view,
                casts_shadow,
            });
            let nearest_distance = (distance - radius).max(1e-3 * radius);
            lod_requests.push(LodRequest {
                mesh,
                pixel_size: pixel_size_per_metre * nearest_distance / scale,
            });
        }
    }
    for (entry, lod) in visible.iter_mut().zip(choose_lods(&lod_requests)) {
        entry.mesh = lod;
    }
    visible
}

/// An upper bound on how much a transform stretches any direction, even if it shears.
fn max_scale(transform: &Affine3A) -> f32 {
    let gram = transform.matrix3.transpose() * transform.matrix3;
    let row_sums = gram.abs() * Vec3::ONE;
    row_sums.max_element().sqrt()
}

fn sorted_draw_items<'a>(visible: &[VisibleInstance<'a>], eye: Vec3) -> Vec<DrawItem<'a>> {
    let mut first_appearances = HashMap::new();
    let mut items = Vec::new();
    for (index, entry) in visible.iter().enumerate() {
        let VisibleInstance { instance, mesh, .. } = *entry;
        let mesh_order = *first_appearances.entry(Arc::as_ptr(mesh)).or_insert(index);
        let depth = eye.distance_squared(instance.world_from_model.translation.into());
        let item = |queue: RenderQueue, features: Features| DrawItem {
            key: BatchKey {
                queue,
                features,
                mesh_order,
            },
            // Front to back lets the depth test reject hidden pixels. Blending needs back to front.
            sort_depth: if queue == RenderQueue::Transparent {
                -depth
            } else {
                depth
            },
            instance,
            mesh,
        };
        if entry.in_view {
            let queue = if instance.opacity < 1.0 {
                RenderQueue::Transparent
            } else {
                RenderQueue::Opaque
            };
            items.push(item(queue, material_features(instance, mesh)));
        }
        if entry.casts_shadow {
            items.push(item(RenderQueue::Shadow, shadow_features(mesh)));
        }
    }
    items.sort_by(|a, b| {
        a.key
            .cmp(&b.key)
            .then(a.sort_depth.total_cmp(&b.sort_depth))
    });
    items
}

fn material_features(instance: &Instance, mesh: &Mesh) -> Features {
    let mut features = Features::empty();
    if instance.pattern != Pattern::Plain {
        features.insert(Features::PATTERNS);
    }
    if instance.paint.is_some() {
        features.insert(Features::PATTERNS | Features::PAINT);
    }
    if mesh.textures().next().is_some() {
        features.insert(Features::PICTURES);
    }
    features
}

/// A shadow needs its mesh's textures only for their alpha test.
fn shadow_features(mesh: &Mesh) -> Features {
    if mesh.textures().any(|texture| texture.has_holes) {
        Features::PICTURES
    } else {
        Features::empty()
    }
}

fn bind_submeshes(cache: &mut ResourceCache, layouts: &Layouts, mesh: &Mesh) -> Vec<GpuSubmesh> {
    let mut submeshes = Vec::new();
    for submesh in &mesh.parts {
        let texture = match &submesh.texture {
            Some(image) => cache.image(layouts, image),
            None => &cache.white,
        };
        submeshes.push(GpuSubmesh {
            indices: submesh.indices.clone(),
            texture: texture.group.clone(),
        });
    }
    submeshes
}
