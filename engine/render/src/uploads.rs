//! What has been sent to the GPU, kept for as long as its owner keeps the original.

use crate::pipelines::{Layouts, bind};
use crate::{Gpu, Image, Mesh, TerrainMesh};
use apsis_scene::{GpuHandle, TerrainUploader};
use glam::Vec3;
use std::collections::HashMap;
use std::sync::{Arc, Weak};
use wgpu::util::DeviceExt;

/// The `Weak` keeps the address from being used again while the entry stands.
struct ByPointer<T, U>(HashMap<usize, (Weak<T>, U)>);

impl<T, U: Clone> ByPointer<T, U> {
    fn get(&mut self, original: &Arc<T>, upload: impl FnOnce() -> U) -> U {
        self.0
            .entry(Arc::as_ptr(original) as usize)
            .or_insert_with(|| (Arc::downgrade(original), upload()))
            .1
            .clone()
    }

    fn forget_dropped(&mut self) {
        self.0
            .retain(|_, (original, _)| original.strong_count() > 0);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Geometry {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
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
            geometry: geometry(self, &mesh.vertices, &mesh.indices),
        })
    }
}

/// A centre and a radius.
pub(crate) type Ball = (Vec3, f32);

pub(crate) struct Uploads {
    gpu: Gpu,
    meshes: ByPointer<Mesh, (Geometry, Ball)>,
    terrains: ByPointer<TerrainMesh, Geometry>,
    images: ByPointer<Image, (wgpu::TextureView, wgpu::BindGroup)>,
    white: Arc<Image>,
    /// How many meshes and terrains have been sent.
    pub count: u64,
}

impl Uploads {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            meshes: ByPointer(HashMap::new()),
            terrains: ByPointer(HashMap::new()),
            images: ByPointer(HashMap::new()),
            white: Arc::new(Image {
                width: 1,
                height: 1,
                levels: 1,
                pixels: vec![255; 4],
                has_holes: false,
            }),
            count: 0,
        }
    }

    pub fn forget_dropped(&mut self) {
        self.meshes.forget_dropped();
        self.terrains.forget_dropped();
        self.images.forget_dropped();
    }

    /// With a ball that holds it.
    pub fn mesh(&mut self, mesh: &Arc<Mesh>) -> (Geometry, Ball) {
        self.meshes.get(mesh, || {
            let sphere = mesh.aabb().bounding_sphere();
            let ball = (sphere.center, sphere.radius);
            self.count += 1;
            (geometry(&self.gpu, &mesh.vertices, &mesh.indices), ball)
        })
    }

    pub fn terrain(&mut self, mesh: &Arc<TerrainMesh>) -> Geometry {
        self.terrains.get(mesh, || {
            self.count += 1;
            if let Some(handle) = &mesh.preloaded
                && let Some(preloaded) = handle.downcast_ref::<PreloadedTerrain>()
                && preloaded.device == self.gpu.device
            {
                return preloaded.geometry.clone();
            }
            geometry(&self.gpu, &mesh.vertices, &mesh.indices)
        })
    }

    pub fn image(
        &mut self,
        layouts: &Layouts,
        image: Option<&Arc<Image>>,
    ) -> (wgpu::TextureView, wgpu::BindGroup) {
        let image = image.unwrap_or(&self.white);
        let device = &self.gpu.device;
        self.images.get(image, || {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d {
                    width: image.width,
                    height: image.height,
                    depth_or_array_layers: 1,
                },
                mip_level_count: image.levels,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: wgpu::TextureFormat::Rgba8UnormSrgb,
                usage: wgpu::TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            };
            let texture = device.create_texture_with_data(
                &self.gpu.queue,
                &descriptor,
                Default::default(),
                &image.pixels,
            );
            let view = texture.create_view(&Default::default());
            let group = bind(
                device,
                &layouts.texture,
                &[wgpu::BindingResource::TextureView(&view)],
            );
            (view, group)
        })
    }
}

fn geometry<V: bytemuck::Pod, I: bytemuck::Pod>(
    gpu: &Gpu,
    vertices: &[V],
    indices: &[I],
) -> Geometry {
    let buffer = |contents, usage| {
        gpu.device
            .create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
    };
    Geometry {
        vertices: buffer(bytemuck::cast_slice(vertices), wgpu::BufferUsages::VERTEX),
        indices: buffer(bytemuck::cast_slice(indices), wgpu::BufferUsages::INDEX),
    }
}

/// A buffer that is written every frame, and grows to fit.
pub(crate) struct Stream {
    pub buffer: wgpu::Buffer,
}

impl Stream {
    pub fn new(gpu: &Gpu, size: usize, usage: wgpu::BufferUsages) -> Self {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        Self {
            buffer: gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: size as u64,
                usage,
                mapped_at_creation: false,
            }),
        }
    }

    pub fn write<T: bytemuck::Pod>(&mut self, gpu: &Gpu, items: &[T]) {
        if size_of_val(items) as u64 > self.buffer.size() {
            *self = Self::new(
                gpu,
                size_of_val(items).next_power_of_two(),
                self.buffer.usage(),
            );
        }
        gpu.queue
            .write_buffer(&self.buffer, 0, bytemuck::cast_slice(items));
    }
}
