//! The noise that roughens stamps and paths. It ignores the planet's seed, so they keep their look.

use crate::heights::HeightField;
use crate::layer::Layer;
use crate::shape::Shape;
use glam::Vec3;
use std::sync::LazyLock;

/// Stretches the noise to run from about -1 to 1.
const SCALE: f32 = 2.2;

static FIELD: LazyLock<HeightField> = LazyLock::new(|| {
    let layer = Layer {
        strength: 1.0,
        octaves: 3,
        lacunarity: 2.3,
        floor: 0.875,
        ..Layer::default()
    };
    HeightField::new(&Shape {
        radius: 1.0,
        layers: vec![layer],
        ..Shape::default()
    })
});

/// From -1 to 1 at each point. Its largest features are about one unit across.
pub(super) fn detail_noise(points: impl Iterator<Item = Vec3>) -> Vec<f32> {
    let mut noise = FIELD.radii(&points.collect());
    for value in &mut noise {
        *value = ((*value - 1.0) * SCALE).clamp(-1.0, 1.0);
    }
    noise
}
