//! Shapes and measurements that the tests share.

use crate::{
    Brush, GroundPath, HeightField, Layer, LayerKind, PathKind, Shape, Stamp, StampKind, Stroke,
    Terrain,
};
use apsis_params::{Place, Places};
use fastrand::Rng;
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
    terrain_fingerprint(&Terrain::new(shape, 0.0))
}

/// The same, and of whatever lies on the ground.
pub fn terrain_fingerprint(terrain: &Terrain) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for corner in triangles(terrain).as_flattened() {
        for coordinate in corner.to_array() {
            hash = (hash ^ u64::from(coordinate.to_bits())).wrapping_mul(0x100_0000_01b3);
        }
    }
    for patch in terrain.patches(&|| false).unwrap() {
        for surface in &patch.surfaces {
            let [x, y, z] = surface.flow.map(i8::cast_unsigned);
            let marks = u32::from_le_bytes([surface.ice, surface.lava, surface.ash, surface.site]);
            for word in [
                surface.water_radius.to_bits(),
                u32::from_le_bytes([x, y, z, 0]),
                marks,
            ] {
                hash = (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01b3);
            }
        }
    }
    hash
}

pub const BRUSHES: [Brush; 7] = [
    Brush::Raise,
    Brush::Lower,
    Brush::Flatten,
    Brush::Smooth,
    Brush::Paint,
    Brush::Plant,
    Brush::Erase,
];
pub const STAMP_KINDS: [StampKind; 7] = [
    StampKind::Volcano,
    StampKind::Mountain,
    StampKind::Crater,
    StampKind::Plateau,
    StampKind::Island,
    StampKind::Lake,
    StampKind::Flat,
];
const PATH_KINDS: [PathKind; 4] = [
    PathKind::Land,
    PathKind::Ridge,
    PathKind::Canyon,
    PathKind::River,
];

pub fn random_line(rng: &mut Rng, points: usize, stride: f32) -> Places {
    let mut place = Place::new(rng.f32() * 180.0 - 90.0, rng.f32() * 360.0 - 180.0);
    (0..points)
        .map(|_| {
            place.latitude = (place.latitude + (rng.f32() - 0.5) * stride).clamp(-90.0, 90.0);
            place.longitude += rng.f32() * stride;
            place
        })
        .collect()
}

pub fn random_stroke(rng: &mut Rng) -> Stroke {
    let points = rng.usize(1..6);
    Stroke {
        brush: BRUSHES[rng.usize(..BRUSHES.len())],
        radius: 2.0 + 10.0 * rng.f32(),
        height: 3.0 * rng.f32(),
        level: 6.0 * rng.f32(),
        strength: rng.f32(),
        points: random_line(rng, points, 12.0),
        ..Stroke::default()
    }
}

/// The reference shape with every kind of stamp and path, and strokes under and over them.
pub fn hand_made_shape(seed: u64) -> Shape {
    let mut rng = Rng::with_seed(seed);
    let mut shape = Shape {
        resolution: 97,
        seed: seed as u32,
        ..reference_shape()
    };
    for _ in 0..12 {
        shape.add_stroke(random_stroke(&mut rng));
    }
    for kind in PATH_KINDS {
        let width = if kind == PathKind::River { 4.0 } else { 16.0 };
        shape.add_path(GroundPath {
            kind,
            width,
            points: random_line(&mut rng, 5, 18.0),
            ..GroundPath::default()
        });
    }
    for kind in STAMP_KINDS {
        shape.add_stamp(Stamp {
            kind,
            at: random_line(&mut rng, 1, 0.0)[0],
            radius: 6.0 + 8.0 * rng.f32(),
            ..Stamp::default()
        });
    }
    for _ in 0..12 {
        shape.add_stroke(random_stroke(&mut rng));
    }
    shape
}
