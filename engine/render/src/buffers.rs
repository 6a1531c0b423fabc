//! GPU buffers: static geometry, buffers that are rewritten every frame, and uniforms.

use crate::device::Gpu;
use bytemuck::Pod;
use encase::ShaderType;
use encase::internal::WriteInto;
use std::marker::PhantomData;
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

/// In bytes.
const INITIAL_CAPACITY: u64 = 4096;

/// The vertices and indices of a mesh.
#[derive(Clone, Debug)]
pub(crate) struct Geometry {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
}

impl Geometry {
    pub fn new<V: Pod, I: Pod>(gpu: &Gpu, vertices: &[V], indices: &[I]) -> Self {
        Self {
            vertices: static_buffer(gpu, bytemuck::cast_slice(vertices), BufferUsages::VERTEX),
            indices: static_buffer(gpu, bytemuck::cast_slice(indices), BufferUsages::INDEX),
        }
    }
}

/// A buffer that is rewritten often, and is replaced by a larger one when its contents do not fit.
pub(crate) struct DynamicBuffer {
    pub buffer: wgpu::Buffer,
}

impl DynamicBuffer {
    pub fn new(gpu: &Gpu, usage: BufferUsages) -> Self {
        Self {
            buffer: writable_buffer(gpu, INITIAL_CAPACITY, usage),
        }
    }

    pub fn write<T: Pod>(&mut self, gpu: &Gpu, items: &[T]) {
        let size = size_of_val(items) as u64;
        if size > self.buffer.size() {
            self.buffer = writable_buffer(gpu, size.next_power_of_two(), self.buffer.usage());
        }
        gpu.queue
            .write_buffer(&self.buffer, 0, bytemuck::cast_slice(items));
    }
}

/// A buffer that holds one uniform struct.
pub(crate) struct UniformBuffer<T> {
    buffer: wgpu::Buffer,
    contents: PhantomData<T>,
}

impl<T: ShaderType + WriteInto> UniformBuffer<T> {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            buffer: writable_buffer(gpu, T::min_size().get(), BufferUsages::UNIFORM),
            contents: PhantomData,
        }
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        self.buffer.as_entire_binding()
    }

    pub fn write(&self, gpu: &Gpu, value: &T) {
        let mut bytes = encase::UniformBuffer::new(Vec::<u8>::new());
        // Writing fails only when the destination is too small, and a Vec grows.
        if bytes.write(value).is_ok() {
            gpu.queue.write_buffer(&self.buffer, 0, bytes.as_ref());
        }
    }
}

pub(crate) fn static_buffer(gpu: &Gpu, contents: &[u8], usage: BufferUsages) -> wgpu::Buffer {
    gpu.device
        .create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        })
}

fn writable_buffer(gpu: &Gpu, size: u64, usage: BufferUsages) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
