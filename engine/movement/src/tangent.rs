//! Vectors in the tangent plane: the plane at right angles to up.

use glam::{Quat, Vec3};

/// Turns a vector that is tangent to `from` by the shortest rotation to `to`. Unlike a quaternion
/// between the two, this stays exact for the tiny angles of one tick.
#[inline]
pub fn parallel_transport(vector: Vec3, from: Vec3, to: Vec3) -> Vec3 {
    let closeness = 1.0 + from.dot(to);
    let are_opposite = closeness < 1e-4;
    let turned = if are_opposite {
        vector
    } else {
        vector - (from + to) * (vector.dot(to) / closeness)
    };
    turned.reject_from_normalized(to)
}

/// The unit vector at right angles to `up` that is nearest to `direction`.
#[inline]
pub fn tangent_direction(direction: Vec3, up: Vec3) -> Vec3 {
    let flat = direction.reject_from_normalized(up);
    if flat.length_squared() > 1e-10 {
        flat.normalize()
    } else {
        up.any_orthonormal_vector()
    }
}

/// The turn about `up`, of at most `max_angle` radians, that brings one horizontal vector nearest to another.
pub(crate) fn turn_between(from: Vec3, to: Vec3, up: Vec3, max_angle: f32) -> Quat {
    let angle = libm::atan2f(from.cross(to).dot(up), from.dot(to));
    Quat::from_axis_angle(up, angle.clamp(-max_angle, max_angle))
}
