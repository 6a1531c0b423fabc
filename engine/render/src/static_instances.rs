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
use apsis_scene::{Instance, Mesh, Sphere, StaticBatch, choose_lods};
use glam::Vec3;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use wgpu::BufferUsages;

pub(crate) struct StaticInstances {
    instances: Arc<[Instance]>,
    /// Of each instance.
    bounds: Vec<Sphere>,
    /// Of each instance, the index of the first that has its mesh.
    mesh_orders: Vec<u32>,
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

/// Consecutive instances of a buffer that share a pipeline and a mesh.
pub(crate) struct InstanceGroup {
    pub features: Features,
    pub mesh: Arc<Mesh>,
    slots: Range<u32>,
}

/// An instance that survived culling.
struct Survivor<'a> {
    group: GroupKey,
    /// The order within its group. The bits of a positive float sort as the float does.
    depth_bits: u32,
    index: u32,
    /// The level of detail to draw.
    mesh: &'a Arc<Mesh>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct GroupKey {
    features: Features,
    mesh_order: u32,
    /// It tells a mesh's levels of detail apart.
    index_count: u32,
}

impl StaticInstances {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            instances: Arc::default(),
            bounds: Vec::new(),
            mesh_orders: Vec::new(),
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
        let instances = self.instances.clone();
        // Levels of detail follow the eye and the size of a pixel, in the shadow map too.
        let has_same_detail = self.camera_view.as_ref().is_some_and(|last| {
            last.eye == eye && last.pixel_size(1.0) == camera_view.pixel_size(1.0)
        });
        if !has_same_detail || self.shadow_view.as_ref() != Some(shadow_view) {
            let casters = self.cull_for_shadows(&instances, shadow_view, camera_view);
            self.casters.upload(gpu, &self.instances, &casters, eye);
            self.upload_count += casters.len() as u64;
            self.shadow_view = Some(shadow_view.clone());
        }
        if self.camera_view.as_ref() != Some(camera_view) {
            let in_view = self.cull_for_camera(&instances, camera_view);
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
        self.mesh_orders.clear();
        self.chunks.clear();
        if instances.is_empty() {
            return;
        }
        let mut first_appearances = HashMap::new();
        for (index, instance) in (0..).zip(instances.iter()) {
            let (mesh_order, mesh_bounds) = *first_appearances
                .entry(Arc::as_ptr(&instance.mesh))
                .or_insert_with(|| (index, cache.mesh(&instance.mesh).bounds));
            self.mesh_orders.push(mesh_order);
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

    /// Front to back within each group, which lets the depth test reject hidden pixels.
    fn cull_for_camera<'a>(
        &self,
        instances: &'a [Instance],
        view: &CameraView,
    ) -> Vec<Survivor<'a>> {
        let mut survivors = Vec::new();
        for index in self.candidates(|chunk| view.frustum.meets(chunk)) {
            if view.sees(self.bounds[index]) {
                let instance = &instances[index];
                let features = Features::of_material(instance, &instance.mesh);
                survivors.push(Survivor {
                    depth_bits: sort_depth(instance, view.eye).to_bits(),
                    ..self.survivor(instances, index, features)
                });
            }
        }
        self.choose_detail(instances, &mut survivors, view);
        survivors
            .sort_unstable_by_key(|survivor| (survivor.group, survivor.depth_bits, survivor.index));
        survivors
    }

    /// In no order within a group, since a shadow map has no shading to save.
    fn cull_for_shadows<'a>(
        &self,
        instances: &'a [Instance],
        view: &ShadowView,
        camera_view: &CameraView,
    ) -> Vec<Survivor<'a>> {
        let mut survivors = Vec::new();
        for index in self.candidates(|chunk| view.includes(chunk.center, chunk.radius)) {
            if instances[index].casts_shadow && view.shows_shadow_of(self.bounds[index]) {
                let features = Features::of_shadow(&instances[index].mesh);
                survivors.push(self.survivor(instances, index, features));
            }
        }
        self.choose_detail(instances, &mut survivors, camera_view);
        survivors.sort_unstable_by_key(|survivor| survivor.group);
        survivors
    }

    fn survivor<'a>(
        &self,
        instances: &'a [Instance],
        index: usize,
        features: Features,
    ) -> Survivor<'a> {
        Survivor {
            group: GroupKey {
                features,
                mesh_order: self.mesh_orders[index],
                index_count: 0,
            },
            depth_bits: 0,
            index: index as u32,
            mesh: &instances[index].mesh,
        }
    }

    fn choose_detail<'a>(
        &self,
        instances: &'a [Instance],
        survivors: &mut [Survivor<'a>],
        view: &CameraView,
    ) {
        let mut with_lods = Vec::new();
        let mut requests = Vec::new();
        for survivor in survivors {
            if !survivor.mesh.lods.is_empty() {
                let index = survivor.index as usize;
                let instance = &instances[index];
                requests.push(view.lod_request(instance, self.bounds[index], max_scale(instance)));
                with_lods.push(survivor);
            }
        }
        for (survivor, lod) in with_lods.into_iter().zip(choose_lods(&requests)) {
            survivor.mesh = lod;
            survivor.group.index_count = lod.indices.len() as u32;
        }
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

    fn upload(&mut self, gpu: &Gpu, instances: &[Instance], survivors: &[Survivor<'_>], eye: Vec3) {
        self.slots.clear();
        self.slots.resize(instances.len(), None);
        self.groups.clear();
        let mut contents = Vec::with_capacity(survivors.len());
        for group in survivors.chunk_by(|a, b| a.group == b.group) {
            let start = contents.len() as u32;
            for survivor in group {
                let index = survivor.index as usize;
                self.slots[index] = Some(contents.len() as u32);
                contents.push(GpuInstance::new(&instances[index], eye));
            }
            self.groups.push(InstanceGroup {
                features: group[0].group.features,
                mesh: group[0].mesh.clone(),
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
