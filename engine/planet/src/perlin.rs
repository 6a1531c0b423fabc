//! What terrain is: the `noise` crate's Perlin function over this lattice hash.
//!
//! Saved planets depend on every constant here, for good.

use crate::{Basis, Layer, LayerKind};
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
/// Past this an `f32` no longer resolves a lattice cell.
const MAX_FREQUENCY: f32 = 1_048_576.0;

/// One round of noise, with its own lattice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Octave {
    pub keys: [u32; 3],
    pub frequency: f32,
    pub offset: [f32; 3],
    pub weight: f32,
}

impl Octave {
    fn scrambled(&self, corner: &[isize]) -> u32 {
        let axes = (0..3).map(|axis| {
            let line = (corner[axis] as u32)
                .wrapping_mul(AXIS_PRIMES[axis])
                .wrapping_add(self.keys[axis]);
            line ^ (line >> AXIS_SHIFT)
        });
        axes.fold(0, |all, axis| all ^ axis)
            .wrapping_mul(CORNER_PRIME)
    }

    /// From -1 to 1.
    fn noise(&self, basis: Basis, direction: Vec3) -> f64 {
        let point = (direction * self.frequency + Vec3::from(self.offset)).as_dvec3();
        let point = Vector3::new(point.x, point.y, point.z);
        // The factors give each about the spread of Perlin's, so that a change of basis keeps the heights.
        let noise = match basis {
            Basis::Perlin => perlin_3d(point, self),
            Basis::Simplex => simplex_3d(point, &Bytes(self)).0,
            Basis::SuperSimplex => super_simplex_3d(point, &Bytes(self)) * 0.8,
            Basis::Surflet => perlin_surflet_3d(point, &Bytes(self)),
            Basis::Value => value_3d(point, &Bytes(self)) * 0.8,
        };
        noise.clamp(-1.0, 1.0)
    }
}

/// A byte for each corner, as the other bases want.
struct Bytes<'a>(&'a Octave);

impl NoiseHasher for Bytes<'_> {
    fn hash(&self, corner: &[isize]) -> usize {
        (self.0.scrambled(corner) >> 24) as usize
    }
}

/// Picks each of Perlin's twelve gradients equally often: the top two bits give the signs, and the
/// rest the plane.
impl NoiseHasher for Octave {
    fn hash(&self, corner: &[isize]) -> usize {
        let hash = self.scrambled(corner);
        let rest = (hash << 2) as i32;
        let plane = usize::from(rest >= -THIRD) + usize::from(rest >= THIRD);
        plane * 4 + (hash >> 31) as usize + ((hash >> 29) & 2) as usize
    }
}

/// A layer's octaves on one planet.
pub(crate) fn octaves(planet_seed: u32, layer: &Layer) -> Vec<Octave> {
    let mut state = u64::from(planet_seed) << 32 | u64::from(layer.seed);
    state = split_mix(&mut state);
    let mut frequency = layer.frequency;
    let mut weight = 1.0;
    let mut next = || {
        let draws = [(); 3].map(|()| split_mix(&mut state));
        // Perlin noise is zero on its lattice; a shift keeps the octaves' zeros apart.
        let shift = Vec3::from_array(draws.map(|draw| f32::from(draw as u8) / 256.0));
        let offset = (layer.offset + shift).to_array();
        let octave = Octave {
            keys: draws.map(|draw| (draw >> 32) as u32),
            frequency,
            offset,
            weight,
        };
        frequency = (frequency * layer.lacunarity).min(MAX_FREQUENCY);
        weight *= layer.persistence;
        octave
    };
    (0..layer.octaves).map(|_| next()).collect()
}

pub(crate) fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

impl Layer {
    /// The sum of the octaves, one point at a time. This is the definition that the vector kernel is held to.
    pub(crate) fn sum_at(&self, octaves: &[Octave], direction: Vec3) -> f64 {
        let mut sum = 0.0;
        let mut ridge = 1.0;
        for octave in octaves {
            let noise = octave.noise(self.basis, direction);
            let value = match self.kind {
                LayerKind::Smooth | LayerKind::Terraces | LayerKind::Craters => (noise + 1.0) / 2.0,
                LayerKind::Billow => noise.abs(),
                LayerKind::Ridged => ridge * (1.0 - noise.abs()) * (1.0 - noise.abs()),
            };
            ridge = (value * f64::from(self.gain)).clamp(0.0, 1.0);
            sum += value * f64::from(octave.weight);
        }
        sum
    }

    /// The output of a plain layer in a direction, before its mask.
    #[cfg(test)]
    pub(crate) fn defined_at(&self, planet_seed: u32, direction: Vec3) -> f64 {
        let raised = self.sum_at(&octaves(planet_seed, self), direction) - f64::from(self.floor);
        f64::from(self.strength) * if self.clamp { raised.max(0.0) } else { raised }
    }
}
