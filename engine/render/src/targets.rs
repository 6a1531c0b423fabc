//! The render targets and their formats.

use crate::bind_groups::{Layouts, create_bind_group};
use apsis_scene::Quality;
use glam::UVec2;
use wgpu::{BindingResource, TextureFormat, TextureUsages, TextureView};

pub(crate) const HDR_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
pub(crate) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
pub(crate) const OUTPUT_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub(crate) const FROST_FORMAT: TextureFormat = TextureFormat::R8Unorm;
pub(crate) const OCCLUSION_FORMAT: TextureFormat = TextureFormat::Rg16Float;
pub(crate) const SKY_NOISE_FORMAT: TextureFormat = TextureFormat::Rgb10a2Unorm;

/// The smallest bloom level is about this many pixels high, so bloom spreads as far at any size.
const SMALLEST_BLOOM_HEIGHT: u32 = 12;

pub(crate) fn create_texture(
    device: &wgpu::Device,
    size: UVec2,
    layers: u32,
    format: TextureFormat,
    samples: u32,
) -> wgpu::Texture {
    let mut usage = TextureUsages::RENDER_ATTACHMENT;
    if samples == 1 {
        usage |= TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
    }
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: size.x.max(1),
            height: size.y.max(1),
            depth_or_array_layers: layers,
        },
        mip_level_count: 1,
        sample_count: samples,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    })
}

pub(crate) fn create_target(
    device: &wgpu::Device,
    size: UVec2,
    format: TextureFormat,
    samples: u32,
) -> TextureView {
    create_texture(device, size, 1, format, samples).create_view(&Default::default())
}

/// A texture, with the bind group through which a shader samples it.
#[derive(Clone)]
pub(crate) struct BoundTexture {
    pub view: TextureView,
    pub group: wgpu::BindGroup,
}

impl BoundTexture {
    pub fn new(device: &wgpu::Device, layouts: &Layouts, view: TextureView) -> Self {
        Self {
            group: create_bind_group(
                device,
                &layouts.texture,
                &[BindingResource::TextureView(&view)],
            ),
            view,
        }
    }
}

/// The half-size targets of ambient occlusion and of reflections.
pub(crate) struct ScreenSpaceTargets {
    pub prepass_depth: TextureView,
    pub noisy_occlusion: TextureView,
    pub occlusion: TextureView,
    /// The inputs of the passes that draw those two.
    pub estimate_inputs: wgpu::BindGroup,
    pub blur_inputs: wgpu::BindGroup,
    /// The world before its water is drawn.
    pub mirror: TextureView,
}

impl ScreenSpaceTargets {
    fn new(device: &wgpu::Device, layouts: &Layouts, size: UVec2) -> Self {
        let prepass_depth = create_target(device, size, DEPTH_FORMAT, 1);
        let noisy_occlusion = create_target(device, size, OCCLUSION_FORMAT, 1);
        let occlusion = create_target(device, size, OCCLUSION_FORMAT, 1);
        let inputs = |source| {
            let resources = [&prepass_depth, source].map(BindingResource::TextureView);
            create_bind_group(device, &layouts.occlusion, &resources)
        };
        Self {
            // It reads only the depth, but may not have its own target bound.
            estimate_inputs: inputs(&occlusion),
            blur_inputs: inputs(&noisy_occlusion),
            mirror: create_target(device, size, HDR_FORMAT, 1),
            prepass_depth,
            noisy_occlusion,
            occlusion,
        }
    }
}

/// Every target whose size depends on the output's.
pub(crate) struct Targets {
    pub size: UVec2,
    /// With MSAA, the world is drawn here and resolved into `world`.
    pub multisampled: Option<TextureView>,
    pub depth: TextureView,
    pub world: BoundTexture,
    pub screen_space: ScreenSpaceTargets,
    /// The bloom's mip chain, from a quarter of the size.
    pub bloom: Vec<BoundTexture>,
    pub frost_pattern: TextureView,
    /// The world, the bloom and the frost's pattern, for the finish pass.
    pub finish_inputs: wgpu::BindGroup,
    pub output: TextureView,
}

impl Targets {
    pub fn new(device: &wgpu::Device, layouts: &Layouts, size: UVec2, quality: &Quality) -> Self {
        let samples = quality.samples;
        let screen_space_size = if quality.is_detailed {
            (size + 1) / 2
        } else {
            UVec2::ONE
        };
        let hdr_target =
            |size| BoundTexture::new(device, layouts, create_target(device, size, HDR_FORMAT, 1));
        let world = hdr_target(size);
        let bloom_levels = (size.y / (2 * SMALLEST_BLOOM_HEIGHT)).max(2).ilog2();
        let bloom: Vec<_> = (0..bloom_levels)
            .map(|level| hdr_target(size >> (level + 2)))
            .collect();
        let frost_pattern = create_target(device, size, FROST_FORMAT, 1);
        let finish_inputs = [
            BindingResource::TextureView(&world.view),
            BindingResource::TextureView(&bloom[0].view),
            BindingResource::TextureView(&frost_pattern),
        ];
        let multisampled = if samples > 1 {
            Some(create_target(device, size, HDR_FORMAT, samples))
        } else {
            None
        };
        Self {
            size,
            finish_inputs: create_bind_group(device, &layouts.finish, &finish_inputs),
            multisampled,
            depth: create_target(device, size, DEPTH_FORMAT, samples),
            world,
            screen_space: ScreenSpaceTargets::new(device, layouts, screen_space_size),
            bloom,
            frost_pattern,
            output: create_target(device, size, OUTPUT_FORMAT, 1),
        }
    }
}
