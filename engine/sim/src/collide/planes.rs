//! The shortest push that clears several contact planes together.

use glam::{Mat3, Vec3};

pub(crate) const MOST_PLANES: usize = 10;

/// Each plane asks that `push · normal >= depth`.
#[derive(Default)]
pub(crate) struct Planes {
    planes: [(Vec3, f32); MOST_PLANES],
    count: usize,
}

impl Planes {
    /// Adds a plane that the last answer fell short of, and answers again. `None` if no push clears
    /// them all, as between a floor and a press, or there are too many.
    pub fn add(&mut self, normal: Vec3, depth: f32) -> Option<Vec3> {
        *self.planes.get_mut(self.count)? = (normal, depth);
        let earlier = &self.planes[..self.count];
        self.count += 1;

        // The answer lies on the new plane, and on at most two others.
        let mut best: Option<Vec3> = None;
        let mut offer = |push: Vec3| {
            let clears = earlier
                .iter()
                .all(|(normal, depth)| push.dot(*normal) >= depth - 1e-5);
            if clears && best.is_none_or(|best| push.length_squared() < best.length_squared()) {
                best = Some(push);
            }
        };
        let meeting = |second: (Vec3, f32), third: (Vec3, f32)| {
            let normals = Mat3::from_cols(normal, second.0, third.0).transpose();
            (normals.determinant().abs() > 1e-3)
                .then(|| normals.inverse() * Vec3::new(depth, second.1, third.1))
        };
        offer(normal * depth);
        for (index, &second) in earlier.iter().enumerate() {
            let crease = (normal.cross(second.0).normalize_or_zero(), 0.0);
            let thirds = std::iter::once(crease).chain(earlier[..index].iter().copied());
            thirds
                .filter_map(|third| meeting(second, third))
                .for_each(&mut offer);
        }
        best
    }
}
