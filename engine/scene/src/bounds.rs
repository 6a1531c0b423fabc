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
        let nearest = eye.distance(other.center) - other.radius;
        let is_past_horizon = nearest > to_horizon(eye_radius);
        eye_radius > self.radius
            && is_past_horizon
            && (nearest > sight_range || self.covers(other, eye))
    }

    /// Whether another sphere's outline lies within this one's, seen from outside both.
    fn covers(&self, other: Self, eye: Vec3) -> bool {
        let (toward, distance) = (self.center - eye).normalize_and_length();
        let (toward_other, other_distance) = (other.center - eye).normalize_and_length();
        let (sine, other_sine) = (self.radius / distance, other.radius / other_distance);
        let cosines = ((1.0 - sine * sine) * (1.0 - other_sine * other_sine)).sqrt();
        other_sine < sine && toward.dot(toward_other) > cosines + sine * other_sine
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

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec3;

    #[test]
    fn a_far_planet_is_hidden_only_once_all_of_it_has_set() {
        // From 200 m, a ball of 100 m reaches 30° from its centre. The other's radius is 5.7°.
        let ground = Sphere {
            center: Vec3::ZERO,
            radius: 100.0,
        };
        let eye = Vec3::Y * 200.0;
        let at = |degrees: f32, distance: f32| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            Sphere {
                center: eye + vec3(sin, -cos, 0.0) * distance,
                radius: distance / 10.0,
            }
        };
        assert!(ground.occludes(at(0.0, 1000.0), eye) && ground.occludes(at(24.0, 1000.0), eye));
        assert!(!ground.occludes(at(24.5, 1000.0), eye));
        assert!(!ground.occludes(at(0.0, 80.0), eye));
    }
}
