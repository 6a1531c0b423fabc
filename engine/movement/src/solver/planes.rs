//! The plane solver: the shortest push that clears several contact planes together.

use glam::{Mat3, Vec3};

const MAX_PLANES: usize = 10;

/// Asks that `push · normal >= depth`.
#[derive(Clone, Copy, Default)]
struct Plane {
    normal: Vec3,
    depth: f32,
}

#[derive(Default)]
pub(super) struct PlaneSolver {
    planes: [Plane; MAX_PLANES],
    count: usize,
}

impl PlaneSolver {
    /// Adds a plane that the last push fell short of, and solves again. `None` if no push clears them
    /// all, as between a floor and a press, or there are too many.
    pub fn add(&mut self, normal: Vec3, depth: f32) -> Option<Vec3> {
        let newest = Plane { normal, depth };
        *self.planes.get_mut(self.count)? = newest;
        let earlier = &self.planes[..self.count];
        self.count += 1;

        let mut best: Option<Vec3> = None;
        let mut consider = |push: Vec3| {
            let clears_all = earlier
                .iter()
                .all(|plane| push.dot(plane.normal) >= plane.depth - 1e-5);
            if clears_all && best.is_none_or(|best| push.length_squared() < best.length_squared()) {
                best = Some(push);
            }
        };
        // The answer lies on the new plane, and on at most two others.
        consider(normal * depth);
        for (index, &second) in earlier.iter().enumerate() {
            // On two planes alone, the shortest push has no part along their crease.
            let across_crease = Plane {
                normal: normal.cross(second.normal).normalize_or_zero(),
                depth: 0.0,
            };
            for &third in std::iter::once(&across_crease).chain(&earlier[..index]) {
                if let Some(push) = intersection(newest, second, third) {
                    consider(push);
                }
            }
        }
        best
    }
}

/// The point on all three planes, unless they are nearly parallel.
fn intersection(first: Plane, second: Plane, third: Plane) -> Option<Vec3> {
    let normals = Mat3::from_cols(first.normal, second.normal, third.normal).transpose();
    if normals.determinant().abs() > 1e-3 {
        Some(normals.inverse() * Vec3::new(first.depth, second.depth, third.depth))
    } else {
        None
    }
}
