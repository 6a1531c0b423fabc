//! Bounding volumes.

use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sphere {
    pub center: Vec3,
    pub radius: f32,
}

impl Sphere {
    /// Horizon culling: whether all of another sphere is behind this one, seen from `eye`.
    pub fn occludes(&self, other: Self, eye: Vec3) -> bool {
        let to_horizon = |from: f32| (from * from - self.radius * self.radius).max(0.0).sqrt();
        let eye_radius = eye.distance(self.center);
        let sight_range =
            to_horizon(eye_radius) + to_horizon(other.center.distance(self.center) + other.radius);
        eye_radius > self.radius && eye.distance(other.center) - other.radius > sight_range
    }
}

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    pub fn from_points(points: impl IntoIterator<Item = Vec3>) -> Self {
        let mut min = Vec3::MAX;
        let mut max = Vec3::MIN;
        for point in points {
            min = min.min(point);
            max = max.max(point);
        }
        Self { min, max }
    }

    pub fn center(&self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub fn diagonal(&self) -> f32 {
        self.min.distance(self.max)
    }

    pub fn bounding_sphere(&self) -> Sphere {
        Sphere {
            center: self.center(),
            radius: self.diagonal() / 2.0,
        }
    }
}
