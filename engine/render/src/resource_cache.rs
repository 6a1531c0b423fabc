//! The GPU's copies of meshes, terrain, materials and images, each kept for as long as its original exists.

use crate::bind_groups::{Layouts, create_bind_group, mipmapped_sampler};
use crate::buffers::{Geometry, UniformBuffer};
use crate::device::Gpu;
use crate::terrain_buffers::TerrainBuffers;
use apsis_scene::{Image, Material, Mesh, Sampler, Sphere, TerrainMesh};
use std::collections::HashMap;
use std::sync::{Arc, Weak};
use wgpu::util::DeviceExt;
use wgpu::{BindGroup, BindingResource, TextureView};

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

pub(crate) struct ResourceCache {
    gpu: Gpu,
    meshes: ArcMap<Mesh, GpuMesh>,
    terrains: ArcMap<TerrainMesh, Arc<TerrainBuffers>>,
    materials: ArcMap<Material, BindGroup>,
    textures: TextureCache,
    /// For draws that have no material.
    pub plain_material: BindGroup,
    /// The running total of meshes and terrains.
    pub upload_count: u64,
}

impl ResourceCache {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        let mut textures = TextureCache::new(gpu);
        Self {
            gpu: gpu.clone(),
            meshes: ArcMap::new(),
            terrains: ArcMap::new(),
            materials: ArcMap::new(),
            plain_material: textures.bind(gpu, layouts, &Material::default()),
            textures,
            upload_count: 0,
        }
    }

    /// Frees the copies whose originals are gone.
    pub fn evict_dropped(&mut self) {
        self.meshes.evict_dropped();
        self.terrains.evict_dropped();
        self.materials.evict_dropped();
        self.textures.images.evict_dropped();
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

    pub fn terrain(&mut self, mesh: &Arc<TerrainMesh>) -> &Arc<TerrainBuffers> {
        self.terrains.get_or_insert_with(mesh, || {
            self.upload_count += 1;
            Arc::new(TerrainBuffers::new(&self.gpu, mesh))
        })
    }

    pub fn image(&mut self, image: &Arc<Image>) -> &TextureView {
        self.textures.view(&self.gpu, Some(image))
    }

    pub fn material(&mut self, layouts: &Layouts, material: &Arc<Material>) -> &BindGroup {
        let bind = || self.textures.bind(&self.gpu, layouts, material);
        self.materials.get_or_insert_with(material, bind)
    }
}

/// The textures and samplers that materials share.
struct TextureCache {
    images: ArcMap<Image, TextureView>,
    /// One white pixel, in place of a texture that a material lacks.
    white: TextureView,
    samplers: HashMap<Sampler, wgpu::Sampler>,
}

impl TextureCache {
    fn new(gpu: &Gpu) -> Self {
        let white = Image {
            width: 1,
            height: 1,
            mip_levels: 1,
            pixels: vec![255; 4],
            alpha_tested: false,
        };
        Self {
            images: ArcMap::new(),
            white: upload_image(gpu, &white),
            samplers: HashMap::new(),
        }
    }

    fn view(&mut self, gpu: &Gpu, image: Option<&Arc<Image>>) -> &TextureView {
        match image {
            Some(image) => self
                .images
                .get_or_insert_with(image, || upload_image(gpu, image)),
            None => &self.white,
        }
    }

    /// The group for [`Layouts::material`].
    fn bind(&mut self, gpu: &Gpu, layouts: &Layouts, material: &Material) -> BindGroup {
        let base_color = self.view(gpu, material.base_color_texture.as_ref()).clone();
        let emissive = self.view(gpu, material.emissive_texture.as_ref()).clone();
        let sampler = self.samplers.entry(material.sampler).or_insert_with(|| {
            gpu.device
                .create_sampler(&mipmapped_sampler(material.sampler))
        });
        let glow = UniformBuffer::new(gpu);
        glow.write(gpu, &material.emissive.extend(f32::from(material.unlit)));
        let resources = [
            BindingResource::TextureView(&base_color),
            BindingResource::TextureView(&emissive),
            BindingResource::Sampler(sampler),
            glow.binding(),
        ];
        create_bind_group(&gpu.device, &layouts.material, &resources)
    }
}

fn upload_image(gpu: &Gpu, image: &Image) -> TextureView {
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
    texture.create_view(&Default::default())
}
