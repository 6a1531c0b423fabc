//! A small volume of smooth noise that repeats, for clouds, water, paint and the sun.

use crate::Gpu;
use glam::{IVec3, Vec3, Vec4};
use wgpu::util::DeviceExt;

const SIZE: u32 = 64;
/// Cells along a side, for each octave, and its weight.
const OCTAVES: [(i32, f32); 3] = [(4, 0.62), (8, 0.3), (16, 0.15)];

/// One octave at each texel: four unrelated channels, each from about -1 to 1.
fn octave(cells: i32) -> impl Fn(Vec3) -> Vec4 {
    let mut random = fastrand::Rng::with_seed(cells as u64);
    let slopes: Vec<[Vec4; 3]> = (0..cells.pow(3))
        .map(|_| [(); 3].map(|()| Vec4::from_array([(); 4].map(|()| random.f32() * 2.0 - 1.0))))
        .collect();
    move |place| {
        let cell = (place * cells as f32).as_ivec3();
        let within = (place * cells as f32).fract();
        let fade = within * within * (3.0 - 2.0 * within);
        let corner = |index: i32| {
            let side = IVec3::new(index & 1, index >> 1 & 1, index >> 2);
            let [x, y, z] =
                slopes[((cell + side) % cells).dot(IVec3::new(1, cells, cells * cells)) as usize];
            let away = within - side.as_vec3();
            (x * away.x + y * away.y + z * away.z)
                * (1.0 - side.as_vec3() - fade).abs().element_product()
        };
        (0..8).map(corner).sum::<Vec4>() * 1.7
    }
}

pub(crate) fn volume(gpu: &Gpu) -> wgpu::TextureView {
    static TEXELS: std::sync::LazyLock<Vec<u8>> = std::sync::LazyLock::new(|| {
        let octaves = OCTAVES.map(|(cells, weight)| (octave(cells), weight));
        let texel = |index: u32| {
            let place = (Vec3::new(
                (index % SIZE) as f32,
                (index / SIZE % SIZE) as f32,
                (index / SIZE / SIZE) as f32,
            ) + 0.5)
                / SIZE as f32;
            let sum: Vec4 = octaves
                .iter()
                .map(|(octave, weight)| octave(place) * *weight)
                .sum();
            (sum * 170.0 + 128.0)
                .to_array()
                .map(|channel| channel as u8)
        };
        (0..SIZE.pow(3)).flat_map(texel).collect()
    });
    let descriptor = wgpu::TextureDescriptor {
        label: Some("noise"),
        size: wgpu::Extent3d {
            width: SIZE,
            height: SIZE,
            depth_or_array_layers: SIZE,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D3,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    gpu.device
        .create_texture_with_data(&gpu.queue, &descriptor, Default::default(), &TEXELS)
        .create_view(&Default::default())
}
