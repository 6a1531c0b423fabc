//! The definition of terrain noise: the `noise` crate's functions over the lattice hash here.
//!
//! Saved planets depend on every constant here, so none can ever change.

use crate::layer::{Basis, Layer, LayerKind};
use glam::Vec3;
use noise::core::{
    perlin::perlin_3d, perlin_surflet::perlin_surflet_3d, simplex::simplex_3d,
    super_simplex::super_simplex_3d, value::value_3d,
};
use noise::{Vector3, permutationtable::NoiseHasher};

pub(crate) const AXIS_PRIMES: [u32; 3] = [0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d];
pub(crate) const AXIS_SHIFT: u32 = 15;
pub(crate) const CORNER_PRIME: u32 = 0x846c_a68b;
/// Splits the signed 32-bit numbers into three equal parts, at this value and its negative.
pub(crate) const THIRD: i32 = 715_827_883;
// These give a basis about the spread of Perlin's, so that a change of basis keeps the heights.
pub(crate) const SUPER_SIMPLEX_SPREAD: f64 = 0.8;
pub(crate) const VALUE_SPREAD: f64 = 0.8;
/// Past this an `f32` no longer resolves a lattice cell.
const MAX_FREQUENCY: f32 = 1_048_576.0;

/// One octave of noise, with its own lattice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Octave {
    /// The seed of the hash along each axis.
    pub keys: [u32; 3],
    pub frequency: f32,
    pub offset: [f32; 3],
    pub weight: f32,
}

impl Octave {
    fn corner_hash(&self, corner: &[isize]) -> u32 {
        let mut hash = 0;
        for (axis, prime) in AXIS_PRIMES.into_iter().enumerate() {
            let line = (corner[axis] as u32)
                .wrapping_mul(prime)
                .wrapping_add(self.keys[axis]);
            hash ^= line ^ (line >> AXIS_SHIFT);
        }
        hash.wrapping_mul(CORNER_PRIME)
    }

    /// From -1 to 1.
    fn noise(&self, basis: Basis, direction: Vec3) -> f64 {
        let point = (direction * self.frequency + Vec3::from(self.offset)).as_dvec3();
        let point = Vector3::new(point.x, point.y, point.z);
        let noise = match basis {
            Basis::Perlin => perlin_3d(point, self),
            Basis::Simplex => simplex_3d(point, &ByteHasher(self)).0,
            Basis::SuperSimplex => {
                super_simplex_3d(point, &ByteHasher(self)) * SUPER_SIMPLEX_SPREAD
            }
            Basis::Surflet => perlin_surflet_3d(point, &ByteHasher(self)),
            Basis::Value => value_3d(point, &ByteHasher(self)) * VALUE_SPREAD,
        };
        noise.clamp(-1.0, 1.0)
    }
}

/// Hashes a corner to a byte, as the bases other than Perlin expect.
struct ByteHasher<'a>(&'a Octave);

impl NoiseHasher for ByteHasher<'_> {
    fn hash(&self, corner: &[isize]) -> usize {
        (self.0.corner_hash(corner) >> 24) as usize
    }
}

/// Picks each of Perlin's twelve gradients equally often: the top two bits give the signs, and the
/// rest the plane.
impl NoiseHasher for Octave {
    fn hash(&self, corner: &[isize]) -> usize {
        let hash = self.corner_hash(corner);
        let rest = (hash << 2) as i32;
        let plane = usize::from(rest >= -THIRD) + usize::from(rest >= THIRD);
        plane * 4 + (hash >> 31) as usize + ((hash >> 29) & 2) as usize
    }
}

/// The seed of a layer on one planet.
pub(crate) fn layer_seed(planet_seed: u32, layer: &Layer) -> u64 {
    u64::from(planet_seed) << 32 | u64::from(layer.seed)
}

/// A layer's octaves on one planet.
pub(crate) fn octaves(planet_seed: u32, layer: &Layer) -> Vec<Octave> {
    let mut state = split_mix(&mut layer_seed(planet_seed, layer));
    let mut frequency = layer.frequency;
    let mut weight = 1.0;
    let mut octaves = Vec::new();
    for _ in 0..layer.octaves {
        let random = [
            split_mix(&mut state),
            split_mix(&mut state),
            split_mix(&mut state),
        ];
        // Perlin noise is zero on its lattice. A random shift keeps the octaves' zeros apart.
        let shift = Vec3::from_array(random.map(|bits| f32::from(bits as u8) / 256.0));
        octaves.push(Octave {
            keys: random.map(|bits| (bits >> 32) as u32),
            frequency,
            offset: (layer.offset + shift).to_array(),
            weight,
        });
        frequency = (frequency * layer.lacunarity).min(MAX_FREQUENCY);
        weight *= layer.persistence;
    }
    octaves
}

/// The next number of a SplitMix64 generator.
pub(crate) fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

impl Layer {
    /// The sum of the octaves, one point at a time. Tests check the SIMD kernels against this.
    pub(crate) fn reference_sum(&self, octaves: &[Octave], direction: Vec3) -> f64 {
        let mut sum = 0.0;
        let mut ridge_weight = 1.0;
        for octave in octaves {
            let noise = octave.noise(self.basis, direction);
            let value = match self.kind {
                LayerKind::Smooth | LayerKind::Terraces | LayerKind::Craters | LayerKind::Image => {
                    (noise + 1.0) / 2.0
                }
                LayerKind::Billow => noise.abs(),
                LayerKind::Ridged => ridge_weight * (1.0 - noise.abs()) * (1.0 - noise.abs()),
            };
            ridge_weight = (value * f64::from(self.gain)).clamp(0.0, 1.0);
            sum += value * f64::from(octave.weight);
        }
        sum
    }

    /// The output of a plain layer in a direction, before its mask.
    #[cfg(test)]
    pub(crate) fn reference_output(&self, planet_seed: u32, direction: Vec3) -> f64 {
        let raised =
            self.reference_sum(&octaves(planet_seed, self), direction) - f64::from(self.floor);
        let clamped = if self.clamp { raised.max(0.0) } else { raised };
        f64::from(self.strength) * clamped
    }
}
