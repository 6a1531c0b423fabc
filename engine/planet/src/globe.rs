//! Geometry on the unit sphere: places, tangent frames and bounds.

use apsis_params::Place;
use glam::Vec3;
use std::f32::consts::PI;

/// On a planet larger than this many metres, places keep a third decimal.
const LARGE_RADIUS: f32 = 200.0;

/// North is +Y, longitude 0 faces +Z, and longitude 90 faces +X.
pub fn direction_of(place: Place) -> Vec3 {
    let (sin_latitude, cos_latitude) = libm::sincos(f64::from(place.latitude).to_radians());
    let (sin_longitude, cos_longitude) = libm::sincos(f64::from(place.longitude).to_radians());
    Vec3::new(
        (cos_latitude * sin_longitude) as f32,
        sin_latitude as f32,
        (cos_latitude * cos_longitude) as f32,
    )
}

/// The place under a point, rounded to a few centimetres so that it reads well in a file.
pub fn place_of(point: Vec3, planet_radius: f32) -> Place {
    let scale = if planet_radius > LARGE_RADIUS {
        1000.0
    } else {
        100.0
    };
    let rounded = |radians: f32| (radians.to_degrees() * scale).round() / scale + 0.0;
    Place::new(
        rounded(libm::atan2f(point.y, libm::hypotf(point.x, point.z))),
        rounded(libm::atan2f(point.x, point.z)),
    )
}

/// East and north at a direction.
pub fn tangents(up: Vec3) -> (Vec3, Vec3) {
    let east = Vec3::Y.cross(up).normalize_or(Vec3::X);
    (east, up.cross(east))
}

/// The straight distance between two unit vectors that are `metres` apart over the ground.
pub fn chord(metres: f32, planet_radius: f32) -> f32 {
    2.0 * libm::sinf((metres / planet_radius).min(PI) / 2.0)
}

/// Directions spaced evenly on a circle round `center`, about `distance` from it.
pub(crate) fn ring(center: Vec3, distance: f32, count: usize) -> impl Iterator<Item = Vec3> {
    let (east, north) = tangents(center);
    (0..count).map(move |index| {
        let (sin, cos) = libm::sincosf(2.0 * PI * index as f32 / count as f32);
        (center + (east * cos + north * sin) * distance).normalize()
    })
}

/// A bounding sphere round some directions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub center: Vec3,
    pub radius: f32,
}

impl Bounds {
    /// Covers rounding, so that culling never changes a result.
    const MARGIN: f32 = 1e-5;

    pub fn around(points: &[Vec3]) -> Self {
        let low = points.iter().copied().fold(Vec3::ONE, Vec3::min);
        let high = points.iter().copied().fold(Vec3::NEG_ONE, Vec3::max);
        let center = low.midpoint(high);
        let furthest = points.iter().map(|point| point.distance_squared(center));
        Self {
            center,
            radius: furthest.fold(0.0, f32::max).sqrt(),
        }
    }

    pub fn grown(self, distance: f32) -> Self {
        Self {
            radius: self.radius + distance,
            ..self
        }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let reach = self.radius + other.radius + Self::MARGIN;
        self.center.distance_squared(other.center) <= reach * reach
    }
}

/// 0 at `from` and 1 at `to`, with no slope at either. `from` may be the greater.
#[inline]
pub(crate) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// With a weight of 0 it gives `from` to the bit.
#[inline]
pub(crate) fn lerp(from: f32, to: f32, weight: f32) -> f32 {
    from + (to - from) * weight
}
