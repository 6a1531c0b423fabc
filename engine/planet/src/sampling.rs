//! Directions spread over the unit sphere.

use glam::Vec3;
use std::f64::consts::TAU;

/// In radians. However many points are placed this far round from each other, they spread evenly.
pub const GOLDEN_ANGLE: f32 = 2.399_963;
/// The same, for a sphere of many thousands of points.
const PRECISE_GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// A Fibonacci sphere: evenly spread directions, from +Y down to -Y.
pub fn fibonacci_sphere(count: u32) -> impl Iterator<Item = Vec3> + Clone {
    (0..count).map(move |index| {
        let y = 1.0 - (2 * index + 1) as f32 / count as f32;
        let longitude = (f64::from(index) * PRECISE_GOLDEN_ANGLE) % TAU;
        direction_from(y, libm::cos(longitude) as f32, libm::sin(longitude) as f32)
    })
}

/// The unit vector with this `y`, at the longitude with this cosine and sine.
pub(crate) fn direction_from(y: f32, cos: f32, sin: f32) -> Vec3 {
    Vec3::new(cos, 0.0, sin) * (1.0 - y * y).sqrt() + Vec3::Y * y
}
