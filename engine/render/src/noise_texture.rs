//! A small, tiling 3D texture of fractal gradient noise, for clouds, water, paint and the sun.

use crate::device::Gpu;
use crate::volume_texture::{create_volume, texel_at};
use apsis_scene::Quality;
use glam::{IVec3, Vec3, Vec4};
use half::f16;
use std::sync::LazyLock;
use wgpu::TextureFormat;

/// Texels along a side.
const SIZE: u32 = 64;
/// Stretches one octave to run from about -1 to 1.
const OCTAVE_SCALE: f32 = 1.7;
// From the sum of the octaves to a value from 0 to 1.
const SCALE: f32 = 2.0 / 3.0;
const MIDDLE: f32 = 0.5;

/// One octave of Perlin noise, in four independent channels.
struct Octave {
    /// Lattice cells along a side.
    cells: i32,
    weight: f32,
    /// For each lattice point, the x, y and z of the four channels' gradients.
    gradients: Vec<[Vec4; 3]>,
}

impl Octave {
    fn new(cells: i32, weight: f32) -> Self {
        let mut rng = fastrand::Rng::with_seed(cells as u64);
        let mut gradients = Vec::new();
        for _ in 0..cells.pow(3) {
            gradients.push([
                random_vec4(&mut rng),
                random_vec4(&mut rng),
                random_vec4(&mut rng),
            ]);
        }
        Self {
            cells,
            weight,
            gradients,
        }
    }

    /// `point` is in the unit cube.
    fn sample(&self, point: Vec3) -> Vec4 {
        let cell = (point * self.cells as f32).as_ivec3();
        let fraction = (point * self.cells as f32).fract();
        let fade = fraction * fraction * (3.0 - 2.0 * fraction);
        let strides = IVec3::new(1, self.cells, self.cells * self.cells);
        let mut sum = Vec4::ZERO;
        for index in 0..8 {
            let corner = IVec3::new(index & 1, index >> 1 & 1, index >> 2);
            let [x, y, z] = self.gradients[((cell + corner) % self.cells).dot(strides) as usize];
            let offset = fraction - corner.as_vec3();
            let weight = (1.0 - corner.as_vec3() - fade).abs().element_product();
            sum += (x * offset.x + y * offset.y + z * offset.z) * weight;
        }
        sum * OCTAVE_SCALE * self.weight
    }
}

/// Each component runs from -1 to 1.
fn random_vec4(rng: &mut fastrand::Rng) -> Vec4 {
    Vec4::new(rng.f32(), rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0
}

fn generate_texels() -> Vec<f32> {
    let octaves = [
        Octave::new(4, 0.62),
        Octave::new(8, 0.3),
        Octave::new(16, 0.15),
    ];
    let mut texels = Vec::new();
    for index in 0..SIZE.pow(3) {
        let texel = texel_at(index, SIZE);
        let point = (texel.as_vec3() + 0.5) / SIZE as f32;
        let sum: Vec4 = octaves.iter().map(|octave| octave.sample(point)).sum();
        texels.extend(
            (sum * SCALE + MIDDLE)
                .clamp(Vec4::ZERO, Vec4::ONE)
                .to_array(),
        );
    }
    texels
}

/// Bytes are quicker on a software driver, but too coarse for the slopes of waves and clouds.
pub(crate) fn create(gpu: &Gpu, quality: &Quality) -> wgpu::TextureView {
    static TEXELS: LazyLock<Vec<f32>> = LazyLock::new(generate_texels);
    if quality.is_detailed {
        let halves: Vec<u16> = TEXELS
            .iter()
            .map(|&value| f16::from_f32(value).to_bits())
            .collect();
        create_volume(
            gpu,
            SIZE,
            TextureFormat::Rgba16Float,
            bytemuck::cast_slice(&halves),
        )
    } else {
        let bytes: Vec<u8> = TEXELS
            .iter()
            .map(|value| (value * 255.0).round() as u8)
            .collect();
        create_volume(gpu, SIZE, TextureFormat::Rgba8Unorm, &bytes)
    }
}
