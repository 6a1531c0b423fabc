//! Draws mesh instances: culling, choosing LODs, sorting, and batching into instanced draw calls.

use crate::bind_groups::Layouts;
use crate::buffers::{DynamicBuffer, Geometry};
use crate::culling::{CameraView, max_scale, sort_depth, world_bounds};
use crate::device::Gpu;
use crate::features::Features;
use crate::resource_cache::ResourceCache;
use crate::shadow_view::ShadowView;
use crate::static_instances::StaticInstances;
use crate::vertex_formats::GpuInstance;
use apsis_scene::{Instance, Mesh, Scene, StaticBatch, choose_lods};
use glam::Vec3;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use wgpu::{BufferUsages, RenderPass, RenderPipeline};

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
    instance_buffer: wgpu::Buffer,
    /// The ranges of that buffer to draw.
    instances: Vec<Range<u32>>,
}

struct GpuSubmesh {
    indices: Range<u32>,
    material: wgpu::BindGroup,
}

pub(crate) struct MeshRenderer {
    instances: DynamicBuffer,
    static_instances: StaticInstances,
    batches: Vec<Batch>,
}

impl MeshRenderer {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            instances: DynamicBuffer::new(gpu, BufferUsages::VERTEX),
            static_instances: StaticInstances::new(gpu),
            batches: Vec::new(),
        }
    }

    /// Builds the batches, and uploads their instances.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        layouts: &Layouts,
        cache: &mut ResourceCache,
        scene: &Scene,
        shadow_view: &ShadowView,
        camera_view: &CameraView,
    ) {
        let eye = scene.camera.eye;
        self.batches.clear();

        let static_batch = &scene.static_batch;
        self.static_instances
            .prepare(gpu, cache, static_batch, camera_view, shadow_view);
        self.add_static_batches(layouts, cache, static_batch);

        let visible = cull(cache, &scene.instances, camera_view, shadow_view);
        let items = sorted_draw_items(&visible, eye);
        let instances: Vec<_> = items
            .iter()
            .map(|item| GpuInstance::new(item.instance, eye))
            .collect();
        self.instances.write(gpu, &instances);
        let mut start = 0;
        for batch_items in items.chunk_by(|a, b| a.key == b.key) {
            let DrawItem { key, mesh, .. } = batch_items[0];
            let range = start..start + batch_items.len() as u32;
            start = range.end;
            self.batches.push(Batch {
                key,
                geometry: cache.mesh(mesh).geometry.clone(),
                submeshes: bind_submeshes(cache, layouts, mesh),
                instance_buffer: self.instances.buffer.clone(),
                instances: vec![range],
            });
        }
        self.batches.sort_by_key(|batch| batch.key);
    }

    fn add_static_batches(
        &mut self,
        layouts: &Layouts,
        cache: &mut ResourceCache,
        static_batch: &StaticBatch,
    ) {
        if static_batch.instances.is_empty() {
            return;
        }
        for (queue, culled) in [
            (RenderQueue::Opaque, &self.static_instances.in_view),
            (RenderQueue::Shadow, &self.static_instances.casters),
        ] {
            for group in &culled.groups {
                self.batches.push(Batch {
                    key: BatchKey {
                        queue,
                        features: group.features,
                        mesh_order: 0,
                    },
                    geometry: cache.mesh(&group.mesh).geometry.clone(),
                    submeshes: bind_submeshes(cache, layouts, &group.mesh),
                    instance_buffer: culled.buffer.buffer.clone(),
                    instances: culled.ranges(group, &static_batch.hidden),
                });
            }
        }
    }

    /// The running total of instances uploaded from static batches.
    pub fn static_upload_count(&self) -> u64 {
        self.static_instances.upload_count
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
                let instances: usize = batch.instances.iter().map(Range::len).sum();
                count += (indices / 3) as u64 * instances as u64;
            }
        }
        count
    }

    /// Draws the batches of a queue that `pipeline_for` has a pipeline for. Returns the number of draw calls.
    pub fn draw<'a>(
        &self,
        pass: &mut RenderPass<'_>,
        queue: RenderQueue,
        pipeline_for: impl Fn(Features) -> Option<&'a RenderPipeline>,
    ) -> u32 {
        let mut calls = 0;
        for batch in self.batches.iter().filter(|batch| batch.key.queue == queue) {
            let Some(pipeline) = pipeline_for(batch.key.features) else {
                continue;
            };
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, batch.geometry.vertices.slice(..));
            pass.set_vertex_buffer(1, batch.instance_buffer.slice(..));
            pass.set_index_buffer(batch.geometry.indices.slice(..), wgpu::IndexFormat::Uint32);
            for submesh in &batch.submeshes {
                pass.set_bind_group(1, &submesh.material, &[]);
                for instances in &batch.instances {
                    pass.draw_indexed(submesh.indices.clone(), 0, instances.clone());
                    calls += 1;
                }
            }
        }
        calls
    }
}

/// Culls for the camera and the shadow map, and chooses a level of detail for what is left.
fn cull<'a>(
    cache: &mut ResourceCache,
    instances: &'a [Instance],
    camera_view: &CameraView,
    shadow_view: &ShadowView,
) -> Vec<VisibleInstance<'a>> {
    let mut visible = Vec::new();
    let mut lod_requests = Vec::new();
    for instance in instances {
        let mesh = &instance.mesh;
        let scale = max_scale(instance);
        let bounds = world_bounds(instance, cache.mesh(mesh).bounds, scale);
        let in_view = !instance.shadow_only && camera_view.sees(bounds);
        let casts_shadow = instance.casts_shadow
            && (instance.shadow_only || instance.opacity >= 1.0)
            && shadow_view.shows_shadow_of(bounds);
        if in_view || casts_shadow {
            visible.push(VisibleInstance {
                instance,
                mesh,
                in_view,
                casts_shadow,
            });
            lod_requests.push(camera_view.lod_request(instance, bounds, scale));
        }
    }
    for (entry, lod) in visible.iter_mut().zip(choose_lods(&lod_requests)) {
        entry.mesh = lod;
    }
    visible
}

fn sorted_draw_items<'a>(visible: &[VisibleInstance<'a>], eye: Vec3) -> Vec<DrawItem<'a>> {
    let mut first_appearances = HashMap::new();
    let mut items = Vec::new();
    for (index, entry) in visible.iter().enumerate() {
        let VisibleInstance { instance, mesh, .. } = *entry;
        let mesh_order = *first_appearances.entry(Arc::as_ptr(mesh)).or_insert(index);
        let depth = sort_depth(instance, eye);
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
            items.push(item(queue, Features::of_material(instance, mesh)));
        }
        if entry.casts_shadow {
            items.push(item(RenderQueue::Shadow, Features::of_shadow(mesh)));
        }
    }
    items.sort_by(|a, b| {
        a.key
            .cmp(&b.key)
            .then(a.sort_depth.total_cmp(&b.sort_depth))
    });
    items
}

fn bind_submeshes(cache: &mut ResourceCache, layouts: &Layouts, mesh: &Mesh) -> Vec<GpuSubmesh> {
    let mut submeshes = Vec::new();
    for submesh in &mesh.submeshes {
        let material = match &submesh.material {
            Some(material) => cache.material(layouts, material),
            None => &cache.plain_material,
        };
        submeshes.push(GpuSubmesh {
            indices: submesh.indices.clone(),
            material: material.clone(),
        });
    }
    submeshes
}
