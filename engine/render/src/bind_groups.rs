//! The bind group layouts, and making bind groups for them.

use crate::device::Gpu;
use crate::noise_texture;
use crate::uniforms::{FrameUniform, PlanetUniform};
use apsis_scene::{Sampler, Wrap};
use encase::ShaderType;
use glam::Vec4;
use wgpu::{
    AddressMode, BindGroup, BindGroupLayout, BindingResource, BindingType, SamplerBindingType,
    TextureSampleType, TextureViewDimension,
};

pub(crate) struct Layouts {
    /// Group 0 of every pass: the frame's uniforms, the samplers and the noise texture.
    pub frame: BindGroupLayout,
    /// Group 1 of a planet: its uniforms and its two colour tables.
    pub planet: BindGroupLayout,
    /// Group 1 of a mesh: its base colour and emissive textures, their sampler, and its glow.
    pub material: BindGroupLayout,
    /// Group 1 of a bloom pass: one texture.
    pub texture: BindGroupLayout,
    /// Group 1 of the finish pass: the world, the bloom and the frost's pattern.
    pub finish: BindGroupLayout,
    /// Group 2: the shadow map, the sky cube, the paint atlas and its faces.
    pub lighting: BindGroupLayout,
}

impl Layouts {
    pub fn new(device: &wgpu::Device) -> Self {
        let color = TextureSampleType::Float { filterable: true };
        let color_2d = texture_binding(color, TextureViewDimension::D2);
        let frame = [
            uniform_binding::<FrameUniform>(),
            BindingType::Sampler(SamplerBindingType::Filtering),
            BindingType::Sampler(SamplerBindingType::Filtering),
            BindingType::Sampler(SamplerBindingType::Comparison),
            texture_binding(color, TextureViewDimension::D3),
        ];
        let lighting = [
            texture_binding(TextureSampleType::Depth, TextureViewDimension::D2),
            texture_binding(color, TextureViewDimension::Cube),
            color_2d,
            BindingType::Buffer {
                ty: wgpu::BufferBindingType::Storage { read_only: true },
                has_dynamic_offset: false,
                min_binding_size: Some(Vec4::min_size()),
            },
        ];
        let material = [
            color_2d,
            color_2d,
            BindingType::Sampler(SamplerBindingType::Filtering),
            uniform_binding::<Vec4>(),
        ];
        Self {
            frame: create_layout(device, &frame),
            planet: create_layout(
                device,
                &[uniform_binding::<PlanetUniform>(), color_2d, color_2d],
            ),
            material: create_layout(device, &material),
            texture: create_layout(device, &[color_2d]),
            finish: create_layout(device, &[color_2d; 3]),
            lighting: create_layout(device, &lighting),
        }
    }
}

/// Binds the resources in order, from binding 0.
pub(crate) fn create_bind_group(
    device: &wgpu::Device,
    layout: &BindGroupLayout,
    resources: &[BindingResource<'_>],
) -> BindGroup {
    let mut entries = Vec::new();
    for (index, resource) in resources.iter().enumerate() {
        entries.push(wgpu::BindGroupEntry {
            binding: index as u32,
            resource: resource.clone(),
        });
    }
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}

/// The group for [`Layouts::frame`].
pub(crate) fn create_frame_group(
    gpu: &Gpu,
    layouts: &Layouts,
    uniforms: BindingResource<'_>,
) -> BindGroup {
    let device = &gpu.device;
    let clamped = device.create_sampler(&linear_sampler(AddressMode::ClampToEdge));
    let repeating = device.create_sampler(&mipmapped_sampler(Sampler::default()));
    let comparison = device.create_sampler(&wgpu::SamplerDescriptor {
        compare: Some(wgpu::CompareFunction::GreaterEqual),
        ..linear_sampler(AddressMode::ClampToEdge)
    });
    let noise = noise_texture::create(gpu);
    let resources = [
        uniforms,
        BindingResource::Sampler(&clamped),
        BindingResource::Sampler(&repeating),
        BindingResource::Sampler(&comparison),
        BindingResource::TextureView(&noise),
    ];
    create_bind_group(device, &layouts.frame, &resources)
}

pub(crate) fn mipmapped_sampler(sampler: Sampler) -> wgpu::SamplerDescriptor<'static> {
    let address_mode = |wrap| match wrap {
        Wrap::Repeat => AddressMode::Repeat,
        Wrap::Mirror => AddressMode::MirrorRepeat,
        Wrap::Clamp => AddressMode::ClampToEdge,
    };
    wgpu::SamplerDescriptor {
        address_mode_u: address_mode(sampler.wrap_u),
        address_mode_v: address_mode(sampler.wrap_v),
        mag_filter: if sampler.nearest {
            wgpu::FilterMode::Nearest
        } else {
            wgpu::FilterMode::Linear
        },
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..linear_sampler(AddressMode::Repeat)
    }
}

fn linear_sampler(address_mode: AddressMode) -> wgpu::SamplerDescriptor<'static> {
    wgpu::SamplerDescriptor {
        address_mode_u: address_mode,
        address_mode_v: address_mode,
        address_mode_w: address_mode,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    }
}

fn create_layout(device: &wgpu::Device, bindings: &[BindingType]) -> BindGroupLayout {
    let mut entries = Vec::new();
    for (index, &ty) in bindings.iter().enumerate() {
        entries.push(wgpu::BindGroupLayoutEntry {
            binding: index as u32,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty,
            count: None,
        });
    }
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

fn uniform_binding<T: ShaderType>() -> BindingType {
    BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: Some(T::min_size()),
    }
}

fn texture_binding(
    sample_type: TextureSampleType,
    view_dimension: TextureViewDimension,
) -> BindingType {
    BindingType::Texture {
        sample_type,
        view_dimension,
        multisampled: false,
    }
}
