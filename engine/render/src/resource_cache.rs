//! The GPU's copies of meshes, terrain and images, each kept for as long as its original exists.

use crate::bind_groups::Layouts;
use crate::buffers::Geometry;
use crate::device::Gpu;
use crate::targets::BoundTexture;
use apsis_scene::{GpuHandle, Image, Mesh, Sphere, TerrainMesh, TerrainUploader};
use std::collections::HashMap;
use std::sync::{Arc, Weak};
use wgpu::util::DeviceExt;

/// A map whose keys are the addresses of `Arc`s.
struct ArcMap<K, V> {
    entries: HashMap<usize, Entry<K, V>>,
}

struct Entry<K, V> {
    /// This keeps the address from being reused while the entry exists.
    key: Weak<K>,
    value: V,
}

impl<K, V> ArcMap<K, V> {
    fn new() -> Self {
        Self {
            entries: HashMap::new(),
        }
    }

    fn get_or_insert_with(&mut self, key: &Arc<K>, create: impl FnOnce() -> V) -> &V {
        let address = Arc::as_ptr(key) as usize;
        let entry = self.entries.entry(address).or_insert_with(|| Entry {
            key: Arc::downgrade(key),
            value: create(),
        });
        &entry.value
    }

    fn evict_dropped(&mut self) {
        self.entries.retain(|_, entry| entry.key.strong_count() > 0);
    }
}

pub(crate) struct GpuMesh {
    pub geometry: Geometry,
    /// In model space.
    pub bounds: Sphere,
}

/// A terrain's buffers, filled ahead of its first frame.
struct PreloadedTerrain {
    device: wgpu::Device,
    geometry: Geometry,
}

impl TerrainUploader for Gpu {
    fn upload(&self, mesh: &TerrainMesh) -> GpuHandle {
        Box::new(PreloadedTerrain {
            device: self.device.clone(),
            geometry: Geometry::new(self, &mesh.vertices, &mesh.indices),
        })
    }
}

pub(crate) struct ResourceCache {
    gpu: Gpu,
    meshes: ArcMap<Mesh, GpuMesh>,
    terrains: ArcMap<TerrainMesh, Geometry>,
    images: ArcMap<Image, BoundTexture>,
    /// One white pixel, for draws that have no texture.
    pub white: BoundTexture,
    /// The running total of meshes and terrains.
    pub upload_count: u64,
}

impl ResourceCache {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        let white = Image {
            width: 1,
            height: 1,
            mip_levels: 1,
            pixels: vec![255; 4],
            alpha_tested: false,
        };
        Self {
            gpu: gpu.clone(),
            meshes: ArcMap::new(),
            terrains: ArcMap::new(),
            images: ArcMap::new(),
            white: upload_image(gpu, layouts, &white),
            upload_count: 0,
        }
    }

    /// Frees the copies whose originals are gone.
    pub fn evict_dropped(&mut self) {
        self.meshes.evict_dropped();
        self.terrains.evict_dropped();
        self.images.evict_dropped();
    }

    pub fn mesh(&mut self, mesh: &Arc<Mesh>) -> &GpuMesh {
        self.meshes.get_or_insert_with(mesh, || {
            self.upload_count += 1;
            GpuMesh {
                geometry: Geometry::new(&self.gpu, &mesh.vertices, &mesh.indices),
                bounds: mesh.aabb().bounding_sphere(),
            }
        })
    }

    pub fn terrain(&mut self, mesh: &Arc<TerrainMesh>) -> &Geometry {
        self.terrains.get_or_insert_with(mesh, || {
            self.upload_count += 1;
            if let Some(handle) = &mesh.preloaded
                && let Some(preloaded) = handle.downcast_ref::<PreloadedTerrain>()
                && preloaded.device == self.gpu.device
            {
                return preloaded.geometry.clone();
            }
            Geometry::new(&self.gpu, &mesh.vertices, &mesh.indices)
        })
    }

    pub fn image(&mut self, layouts: &Layouts, image: &Arc<Image>) -> &BoundTexture {
        self.images
            .get_or_insert_with(image, || upload_image(&self.gpu, layouts, image))
    }
}

fn upload_image(gpu: &Gpu, layouts: &Layouts, image: &Image) -> BoundTexture {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: image.width,
            height: image.height,
            depth_or_array_layers: 1,
        },
        mip_level_count: image.mip_levels,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8UnormSrgb,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let texture = gpu.device.create_texture_with_data(
        &gpu.queue,
        &descriptor,
        Default::default(),
        &image.pixels,
    );
    BoundTexture::new(
        &gpu.device,
        layouts,
        texture.create_view(&Default::default()),
    )
}
