//! Scatters points over triangles, thickly near the eye and thinly far from it.
//!
//! A triangle's points are a fixed sequence, of which a nearer eye sees more. So nothing is stored,
//! and no point moves as the eye does.

use apsis_scene::{Frustum, Sphere};
use glam::Vec3;

/// Metres from the eye within which the density is full. Past it, it falls with the square of the distance.
const FULL_DENSITY_DISTANCE: f32 = 8.0;
/// Metres from the eye beyond which there are no points.
pub(super) const MAX_DISTANCE: f32 = 42.0;
/// A triangle with a longer side than this many metres is split, so that its far end is culled.
const MAX_SIDE: f32 = 5.0;
/// How far a plant can reach from its point, in metres.
const PLANT_RADIUS: f32 = 0.8;

pub(super) struct Scatter {
    pub eye: Vec3,
    pub frustum: Frustum,
    /// Points on a square metre, near the eye.
    pub density: f32,
    pub clearings: Vec<Sphere>,
}

pub(super) struct ScatteredPoint {
    /// The weights of the triangle's corners.
    pub barycentric: Vec3,
    /// The distance from the eye at which it is dropped.
    pub reach: f32,
    pub seed: u32,
}

impl Scatter {
    /// Whether any point within a sphere can be seen.
    pub fn reaches(&self, bounds: Sphere) -> bool {
        let radius = bounds.radius + PLANT_RADIUS;
        bounds.center.distance(self.eye) < MAX_DISTANCE + radius
            && self.frustum.meets(Sphere { radius, ..bounds })
    }

    pub fn over(&self, corners: [Vec3; 3], seed: u64, emit: &mut impl FnMut(ScatteredPoint)) {
        self.over_part(corners, Vec3::AXES, seed, emit);
    }

    /// `weights` are the part's corners in the barycentric coordinates of the whole triangle.
    fn over_part(
        &self,
        corners: [Vec3; 3],
        weights: [Vec3; 3],
        seed: u64,
        emit: &mut impl FnMut(ScatteredPoint),
    ) {
        let sides = [0, 1, 2].map(|side| corners[side].distance_squared(corners[(side + 1) % 3]));
        let longest = Vec3::from(sides).max_position();
        let bounds = Sphere {
            center: interpolate(corners, Vec3::splat(1.0 / 3.0)),
            radius: sides[longest].sqrt() * 2.0 / 3.0,
        };
        if !bounds.radius.is_finite() || !self.reaches(bounds) {
            return;
        }
        let mut rng = fastrand::Rng::with_seed(seed);
        if sides[longest] > MAX_SIDE * MAX_SIDE {
            let next = (longest + 1) % 3;
            for moved in [longest, next] {
                let halved = |mut triangle: [Vec3; 3]| {
                    triangle[moved] = triangle[longest].midpoint(triangle[next]);
                    triangle
                };
                self.over_part(halved(corners), halved(weights), rng.u64(..), emit);
            }
            return;
        }

        let [a, b, c] = corners;
        let full_count = self.density * (b - a).cross(c - a).length() / 2.0;
        let nearest = bounds.center.distance(self.eye) - bounds.radius;
        let mut rank = rng.f32();
        while rank < full_count {
            let reach = (FULL_DENSITY_DISTANCE * (full_count / rank).sqrt()).min(MAX_DISTANCE);
            if reach < nearest {
                break;
            }
            let (first, second) = (rng.f32(), rng.f32());
            let within = Vec3::new(
                first.min(second),
                (first - second).abs(),
                1.0 - first.max(second),
            );
            let seed = rng.u32(..);
            let position = interpolate(corners, within);
            let is_cleared = |clearing: &Sphere| {
                position.distance_squared(clearing.center) < clearing.radius.powi(2)
            };
            if position.distance(self.eye) < reach && !self.clearings.iter().any(is_cleared) {
                emit(ScatteredPoint {
                    barycentric: interpolate(weights, within),
                    reach,
                    seed,
                });
            }
            rank += 1.0;
        }
    }
}

pub(super) fn interpolate([a, b, c]: [Vec3; 3], weights: Vec3) -> Vec3 {
    a * weights.x + b * weights.y + c * weights.z
}

#[cfg(test)]
mod tests {
    use super::*;
    use apsis_scene::Camera;
    use glam::vec3;
    use std::collections::BTreeMap;

    const FIELD: [Vec3; 3] = [
        vec3(-3000.0, 0.0, 2000.0),
        vec3(3000.0, 0.0, 2000.0),
        vec3(0.0, 0.0, -4000.0),
    ];

    /// By seed, looking straight down with a very wide lens.
    fn seen_from(eye: Vec3) -> BTreeMap<u32, Vec3> {
        let camera = Camera {
            eye,
            rotation: Camera::orientation(Vec3::NEG_Z, Vec3::Y, -std::f32::consts::FRAC_PI_2),
            fov: 3.1,
            orthographic: None,
        };
        let scatter = Scatter {
            eye,
            frustum: camera.frustum(1.0),
            density: 20.0,
            clearings: Vec::new(),
        };
        let mut points = BTreeMap::new();
        scatter.over(FIELD, 1, &mut |point| {
            points.insert(point.seed, interpolate(FIELD, point.barycentric));
        });
        points
    }

    #[test]
    fn a_huge_triangle_has_the_full_density_near_the_eye_and_nothing_far_off() {
        let points = seen_from(Vec3::Y * 2.0);
        let near = points.values().filter(|point| point.length() < 5.0).count() as f32;
        let expected = 20.0 * std::f32::consts::PI * 25.0;
        assert!((near / expected - 1.0).abs() < 0.1, "{near}");
        assert!(points.values().all(|point| point.length() < MAX_DISTANCE));
        assert!(points.len() < 20_000, "{}", points.len());
    }

    #[test]
    fn points_stay_where_they_are_as_the_eye_moves() {
        let later = seen_from(vec3(2.0, 2.0, 0.0));
        for (seed, point) in seen_from(Vec3::Y * 2.0) {
            if point.length() < 5.0 {
                assert_eq!(later.get(&seed), Some(&point));
            }
        }
    }
}
