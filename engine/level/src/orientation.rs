//! Rotations, to and from the degrees that files hold.

use glam::{EulerRot, Quat, Vec3};
use std::f64::consts::PI;

/// From a file's degrees about the world's X, then Y, then Z.
pub fn rotation_from_degrees(degrees: Vec3) -> Quat {
    let [x, y, z] = degrees.to_array().map(f32::to_radians);
    Quat::from_euler(EulerRot::XYZEx, x, y, z)
}

/// To a thousandth of a degree.
pub fn degrees_from_rotation(rotation: Quat) -> Vec3 {
    let (x, y, z) = rotation.as_dquat().normalize().to_euler(EulerRot::XYZEx);
    // A turn about Y past a right angle also reads as two half turns, which nobody would type.
    let flipped = [x - PI.copysign(x), PI.copysign(y) - y, z - PI.copysign(z)];
    let is_flipped_simpler = flipped[0].abs() + flipped[2].abs() < x.abs() + z.abs();
    let radians = if is_flipped_simpler {
        flipped
    } else {
        [x, y, z]
    };
    // Adding zero turns -0 into 0.
    Vec3::from_array(radians.map(|angle| ((angle.to_degrees() * 1e3).round() / 1e3) as f32 + 0.0))
}

/// Stands +Y along `up`, and turns -Z to the right by `facing` degrees.
pub fn upright(up: Vec3, facing: f32) -> Quat {
    Quat::from_rotation_arc(Vec3::Y, up) * Quat::from_rotation_y(-facing.to_radians())
}

/// The degrees that [`upright`] needs to face along `heading`.
pub fn facing_of(up: Vec3, heading: Vec3) -> f32 {
    let local = upright(up, 0.0).conjugate() * heading;
    libm::atan2f(local.x, -local.z).to_degrees()
}
