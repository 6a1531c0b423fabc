//! The six faces of a cube, numbered by axis with the positive side first.

use glam::Vec3;

/// The two axes that a face runs along.
pub fn face_axes(face: usize) -> [usize; 2] {
    [(face / 2 + 1) % 3, (face / 2 + 2) % 3]
}

/// 1 for a face on the positive side of its axis, and otherwise -1.
pub(crate) fn face_sign(face: usize) -> f32 {
    if face.is_multiple_of(2) { 1.0 } else { -1.0 }
}

/// A vector along a face's two axes, and out of it.
pub(crate) fn to_face_space(face: usize, vector: Vec3) -> Vec3 {
    let [u, v] = face_axes(face);
    Vec3::new(vector[u], vector[v], vector[face / 2] * face_sign(face))
}

/// The face that a direction from the centre goes through.
pub(crate) fn face_toward(direction: Vec3) -> usize {
    let axis = direction.abs().max_position();
    2 * axis + usize::from(direction[axis] < 0.0)
}
