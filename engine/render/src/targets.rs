//! The textures that passes draw into.

use crate::pipelines::{Layouts, bind};
use glam::UVec2;
use wgpu::{BindingResource, TextureFormat, TextureUsages, TextureView};

pub(crate) const HDR: TextureFormat = TextureFormat::Rgba16Float;
pub(crate) const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub(crate) const OUTPUT: TextureFormat = TextureFormat::Rgba8Unorm;
pub(crate) const FROST: TextureFormat = TextureFormat::R8Unorm;
pub(crate) const SKY_NOISE: TextureFormat = TextureFormat::Rgb10a2Unorm;

pub(crate) fn texture(
    device: &wgpu::Device,
    size: UVec2,
    layers: u32,
    format: TextureFormat,
    samples: u32,
) -> wgpu::Texture {
    let readable = if samples == 1 {
        TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC
    } else {
        TextureUsages::empty()
    };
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
        usage: TextureUsages::RENDER_ATTACHMENT | readable,
        view_formats: &[],
    })
}

/// A texture that one pass draws and the next reads.
pub(crate) struct Layer {
    pub view: TextureView,
    pub group: wgpu::BindGroup,
}

/// Everything that is as large as the picture.
pub(crate) struct Targets {
    pub size: UVec2,
    pub multisampled: Option<TextureView>,
    pub depth: TextureView,
    pub world: Layer,
    /// From a quarter of the size, halving each time.
    pub bloom: Vec<Layer>,
    /// The frost's pattern.
    pub frost: TextureView,
    /// The world, the bloom and the frost.
    pub finished_from: wgpu::BindGroup,
    pub output: TextureView,
}

impl Targets {
    pub fn new(device: &wgpu::Device, layouts: &Layouts, size: UVec2, samples: u32) -> Self {
        let view = |size, format, samples| {
            texture(device, size, 1, format, samples).create_view(&Default::default())
        };
        let layer = |size| {
            let view = view(size, HDR, 1);
            Layer {
                group: bind(
                    device,
                    &layouts.texture,
                    &[BindingResource::TextureView(&view)],
                ),
                view,
            }
        };
        // Down to about twelve pixels high, so that bloom spreads as far at any size.
        let levels = (size.y / 24).max(2).ilog2();
        let (world, bloom): (_, Vec<_>) = (
            layer(size),
            (0..levels)
                .map(|level| layer(size >> (level + 2)))
                .collect(),
        );
        let frost = view(size, FROST, 1);
        Self {
            size,
            finished_from: bind(
                device,
                &layouts.finish,
                &[&world.view, &bloom[0].view, &frost].map(BindingResource::TextureView),
            ),
            frost,
            multisampled: (samples > 1).then(|| view(size, HDR, samples)),
            depth: view(size, DEPTH, samples),
            world,
            bloom,
            output: view(size, OUTPUT, 1),
        }
    }
}
