//! The table from which shaders tell what ground of any colour is made of.

use crate::device::Gpu;
use crate::volume_texture::{create_volume, texel_at};
use apsis_planet::GroundMaterial;

/// Steps of each of red, green and blue.
const SIZE: u32 = 32;

pub(crate) fn create(gpu: &Gpu) -> wgpu::TextureView {
    let mut texels = Vec::new();
    for index in 0..SIZE.pow(3) {
        let srgb = texel_at(index, SIZE).as_vec3() / (SIZE - 1) as f32;
        let GroundMaterial { grass, sand, snow } = GroundMaterial::of_color(srgb);
        texels.extend([grass, sand, snow, 0.0].map(|share| (share * 255.0).round() as u8));
    }
    create_volume(gpu, SIZE, wgpu::TextureFormat::Rgba8Unorm, &texels)
}
