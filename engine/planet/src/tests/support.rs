//! Shapes and measurements that the tests share.

use crate::{HeightField, Layer, LayerKind, Shape, Terrain};
use glam::Vec3;

/// Continents, with ridges masked by them.
pub fn reference_shape() -> Shape {
    let land = Layer {
        name: "land".into(),
        strength: 0.07,
        frequency: 1.07,
        lacunarity: 2.2,
        floor: 0.98,
        ..Layer::default()
    };
    let ridges = Layer {
        name: "ridges".into(),
        kind: LayerKind::Ridged,
        strength: 1.42,
        frequency: 1.59,
        lacunarity: 3.3,
        floor: 0.37,
        gain: 0.78,
        mask: "land".into(),
        seed: 1,
        ..Layer::default()
    };
    Shape {
        radius: 50.0,
        seed: 7,
        resolution: 41,
        layers: vec![land, ridges],
        ..Shape::default()
    }
}

pub fn random_directions(count: usize) -> Vec<Vec3> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..count)
        .map(|_| (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5).normalize())
        .collect()
}

pub fn radii(shape: &Shape, directions: &[Vec3]) -> Vec<f32> {
    HeightField::new(shape).radii(&directions.iter().copied().collect())
}

pub fn triangles(terrain: &Terrain) -> Vec<[Vec3; 3]> {
    let mut triangles = Vec::new();
    for patch in terrain.patches(&|| false).unwrap() {
        for corners in patch.triangles() {
            triangles.push(corners.map(|corner| patch.positions[corner]));
        }
    }
    triangles
}

/// An FNV-1a hash of every coordinate of every triangle.
pub fn fingerprint(shape: &Shape) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for corner in triangles(&Terrain::new(shape, 0.0)).as_flattened() {
        for coordinate in corner.to_array() {
            hash = (hash ^ u64::from(coordinate.to_bits())).wrapping_mul(0x100_0000_01b3);
        }
    }
    hash
}
