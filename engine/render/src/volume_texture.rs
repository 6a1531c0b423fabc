//! Small cubic textures, which shaders use as lookup tables.

use crate::device::Gpu;
use glam::UVec3;
use wgpu::util::DeviceExt;

/// The coordinates of a texel, from its place in memory.
pub(crate) fn texel_at(index: u32, size: u32) -> UVec3 {
    UVec3::new(index % size, index / size % size, index / size / size)
}

pub(crate) fn create_volume(
    gpu: &Gpu,
    size: u32,
    format: wgpu::TextureFormat,
    texels: &[u8],
) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: size,
            height: size,
            depth_or_array_layers: size,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D3,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    gpu.device
        .create_texture_with_data(&gpu.queue, &descriptor, Default::default(), texels)
        .create_view(&Default::default())
}
