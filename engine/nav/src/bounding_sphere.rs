//! The sphere that platforms are roughly compared by.

use glam::Vec3;

#[derive(Clone, Copy)]
pub(crate) struct BoundingSphere {
    pub center: Vec3,
    pub radius: f32,
}

impl BoundingSphere {
    /// A sphere round all of `spheres`, at the mean of their centres.
    pub fn enclosing(spheres: &[Self]) -> Self {
        let center =
            spheres.iter().map(|sphere| sphere.center).sum::<Vec3>() / spheres.len() as f32;
        let radius = spheres
            .iter()
            .map(|sphere| sphere.center.distance(center) + sphere.radius)
            .fold(0.0, f32::max);
        Self { center, radius }
    }

    /// Metres between the two surfaces. Negative if they overlap.
    pub fn gap_to(self, other: Self) -> f32 {
        self.center.distance(other.center) - self.radius - other.radius
    }
}
