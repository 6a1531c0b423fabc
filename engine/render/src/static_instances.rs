//! A scene's static batch on the GPU. It is culled, sorted and uploaded only when the view changes.
//!
//! Shaders take instances relative to the eye, so a camera that moves has to upload what it sees.
//! That work is for the chunks in view alone.

use crate::buffers::DynamicBuffer;
use crate::culling::{CameraView, max_scale, sort_depth, world_bounds};
use crate::device::Gpu;
use crate::features::Features;
use crate::resource_cache::ResourceCache;
use crate::shadow_view::ShadowView;
use crate::spatial_chunks::{Chunk, split_into_chunks};
use crate::vertex_formats::GpuInstance;
use apsis_scene::{Instance, Sphere, StaticBatch};
use glam::Vec3;
use std::ops::Range;
use std::sync::Arc;
use wgpu::BufferUsages;

pub(crate) struct StaticInstances {
    instances: Arc<[Instance]>,
    /// Of each instance.
    bounds: Vec<Sphere>,
    chunks: Vec<Chunk>,
    /// What `in_view` was made for.
    camera_view: Option<CameraView>,
    /// What `casters` was made for.
    shadow_view: Option<ShadowView>,
    pub in_view: CulledInstances,
    pub casters: CulledInstances,
    /// The running total of instances.
    pub upload_count: u64,
}

/// The instances that one pass draws.
pub(crate) struct CulledInstances {
    pub buffer: DynamicBuffer,
    pub groups: Vec<InstanceGroup>,
    /// For each instance of the batch, its place in the buffer.
    slots: Vec<Option<u32>>,
}

/// Consecutive instances of a buffer that share a pipeline.
pub(crate) struct InstanceGroup {
    pub features: Features,
    slots: Range<u32>,
}

/// An instance that survived culling. They are drawn in the order of these fields.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Survivor {
    features: Features,
    /// The bits of a positive float sort as the float does.
    depth_bits: u32,
    index: usize,
}

impl StaticInstances {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            instances: Arc::default(),
            bounds: Vec::new(),
            chunks: Vec::new(),
            camera_view: None,
            shadow_view: None,
            in_view: CulledInstances::new(gpu),
            casters: CulledInstances::new(gpu),
            upload_count: 0,
        }
    }

    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        cache: &mut ResourceCache,
        batch: &StaticBatch,
        camera_view: &CameraView,
        shadow_view: &ShadowView,
    ) {
        if !Arc::ptr_eq(&self.instances, &batch.instances) {
            self.replace_instances(cache, &batch.instances);
        }
        if self.instances.is_empty() {
            return;
        }
        let eye = camera_view.eye;
        let last_eye = self.camera_view.as_ref().map(|view| view.eye);
        if last_eye != Some(eye) || self.shadow_view.as_ref() != Some(shadow_view) {
            let casters = self.cull_for_shadows(shadow_view);
            self.casters.upload(gpu, &self.instances, &casters, eye);
            self.upload_count += casters.len() as u64;
            self.shadow_view = Some(shadow_view.clone());
        }
        if self.camera_view.as_ref() != Some(camera_view) {
            let in_view = self.cull_for_camera(camera_view);
            self.in_view.upload(gpu, &self.instances, &in_view, eye);
            self.upload_count += in_view.len() as u64;
            self.camera_view = Some(camera_view.clone());
        }
    }

    fn replace_instances(&mut self, cache: &mut ResourceCache, instances: &Arc<[Instance]>) {
        self.instances = instances.clone();
        self.camera_view = None;
        self.shadow_view = None;
        self.bounds.clear();
        self.chunks.clear();
        let Some(first) = instances.first() else {
            return;
        };
        let mesh_bounds = cache.mesh(&first.mesh).bounds;
        for instance in instances.iter() {
            self.bounds
                .push(world_bounds(instance, mesh_bounds, max_scale(instance)));
        }
        self.chunks = split_into_chunks(&self.bounds);
    }

    /// The indices of the instances in the chunks that pass a test.
    fn candidates(&self, test: impl Fn(Sphere) -> bool) -> impl Iterator<Item = usize> {
        self.chunks
            .iter()
            .filter(move |chunk| test(chunk.bounds))
            .flat_map(|chunk| chunk.members.iter().copied())
    }

    /// Front to back, which lets the depth test reject hidden pixels.
    fn cull_for_camera(&self, view: &CameraView) -> Vec<Survivor> {
        let mut survivors = Vec::new();
        for index in self.candidates(|chunk| view.frustum.meets(chunk)) {
            if view.sees(self.bounds[index]) {
                let instance = &self.instances[index];
                survivors.push(Survivor {
                    features: Features::of_material(instance, &instance.mesh),
                    depth_bits: sort_depth(instance, view.eye).to_bits(),
                    index,
                });
            }
        }
        survivors.sort_unstable();
        survivors
    }

    /// In no order, since a shadow map has no shading to save.
    fn cull_for_shadows(&self, view: &ShadowView) -> Vec<Survivor> {
        let features = Features::of_shadow(&self.instances[0].mesh);
        let mut survivors = Vec::new();
        for index in self.candidates(|chunk| view.includes(chunk.center, chunk.radius)) {
            if view.shows_shadow_of(self.bounds[index]) {
                survivors.push(Survivor {
                    features,
                    depth_bits: 0,
                    index,
                });
            }
        }
        survivors
    }
}

impl CulledInstances {
    fn new(gpu: &Gpu) -> Self {
        Self {
            buffer: DynamicBuffer::new(gpu, BufferUsages::VERTEX),
            groups: Vec::new(),
            slots: Vec::new(),
        }
    }

    fn upload(&mut self, gpu: &Gpu, instances: &[Instance], survivors: &[Survivor], eye: Vec3) {
        self.slots.clear();
        self.slots.resize(instances.len(), None);
        self.groups.clear();
        let mut contents = Vec::with_capacity(survivors.len());
        for group in survivors.chunk_by(|a, b| a.features == b.features) {
            let start = contents.len() as u32;
            for survivor in group {
                self.slots[survivor.index] = Some(contents.len() as u32);
                contents.push(GpuInstance::new(&instances[survivor.index], eye));
            }
            self.groups.push(InstanceGroup {
                features: group[0].features,
                slots: start..contents.len() as u32,
            });
        }
        self.buffer.write(gpu, &contents);
    }

    /// The ranges of the buffer that draw a group without the batch's `hidden` instances.
    pub fn ranges(&self, group: &InstanceGroup, hidden: &[usize]) -> Vec<Range<u32>> {
        let mut gaps: Vec<u32> = hidden
            .iter()
            .filter_map(|index| *self.slots.get(*index)?)
            .filter(|slot| group.slots.contains(slot))
            .collect();
        gaps.sort_unstable();
        gaps.push(group.slots.end);
        let mut ranges = Vec::new();
        let mut start = group.slots.start;
        for gap in gaps {
            if start < gap {
                ranges.push(start..gap);
            }
            start = gap + 1;
        }
        ranges
    }
}
