//! The bind group layouts, and making bind groups for them.

use crate::uniforms::{EffectsUniform, FrameUniform, PlanetUniform};
use apsis_scene::{Sampler, Wrap};
use encase::ShaderType;
use glam::Vec4;
use wgpu::{
    AddressMode, BindGroup, BindGroupLayout, BindingResource, BindingType, SamplerBindingType,
    TextureSampleType, TextureViewDimension,
};

pub(crate) struct Layouts {
    /// Group 0 of every pass: the frame's uniforms, the samplers and the lookup textures.
    pub frame: BindGroupLayout,
    /// Group 1 of a planet: its uniforms and its two colour tables.
    pub planet: BindGroupLayout,
    /// Group 1 of a mesh: its base colour and emissive textures, their sampler, and its glow.
    pub material: BindGroupLayout,
    /// Group 1 of a bloom pass: one texture.
    pub texture: BindGroupLayout,
    /// Group 1 of the finish pass: the world, the bloom and the frost's pattern.
    pub finish: BindGroupLayout,
    /// Group 1 of an occlusion pass: the prepass's depth, and the occlusion to blur.
    pub occlusion: BindGroupLayout,
    /// Group 2: the near shadow map, the sky cube, the paint atlas and its faces, the far shadow
    /// map, the occlusion, and what water mirrors.
    pub lighting: BindGroupLayout,
}

impl Layouts {
    pub fn new(device: &wgpu::Device) -> Self {
        let color = TextureSampleType::Float { filterable: true };
        let color_2d = texture_binding(color, TextureViewDimension::D2);
        let color_3d = texture_binding(color, TextureViewDimension::D3);
        let depth = texture_binding(TextureSampleType::Depth, TextureViewDimension::D2);
        let frame = [
            uniform_binding::<FrameUniform>(),
            BindingType::Sampler(SamplerBindingType::Filtering),
            BindingType::Sampler(SamplerBindingType::Filtering),
            BindingType::Sampler(SamplerBindingType::Comparison),
            color_3d,
            uniform_binding::<EffectsUniform>(),
            color_3d,
        ];
        let lighting = [
            depth,
            texture_binding(color, TextureViewDimension::Cube),
            color_2d,
            BindingType::Buffer {
                ty: wgpu::BufferBindingType::Storage { read_only: true },
                has_dynamic_offset: false,
                min_binding_size: Some(Vec4::min_size()),
            },
            depth,
            color_2d,
            color_2d,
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
            occlusion: create_layout(device, &[depth, color_2d]),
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

pub(crate) fn linear_sampler(address_mode: AddressMode) -> wgpu::SamplerDescriptor<'static> {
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
