//! Shading normals, smoothed up to each face's crease angle.

use super::shape::{Face, Shape, sin_cos};
use glam::Vec3;

/// For each face, the normal at each of its corners. Large faces count for more, so that a bevel
/// rounds an edge and leaves the sides flat.
pub(super) fn corner_normals(shape: &Shape) -> Vec<Vec<Vec3>> {
    let areas: Vec<Vec3> = shape.faces.iter().map(|face| area(shape, face)).collect();
    let mut areas_at_point = vec![Vec::new(); shape.points.len()];
    for (face, &area) in shape.faces.iter().zip(&areas) {
        for &corner in &face.corners {
            areas_at_point[corner].push(area);
        }
    }

    let mut normals = Vec::new();
    for (face, area) in shape.faces.iter().zip(&areas) {
        let own = area.normalize_or(Vec3::Y);
        let (_, min_cosine) = sin_cos(face.crease_angle);
        let at_corner = |&corner: &usize| {
            let neighbours = areas_at_point[corner].iter();
            let smoothed = neighbours.filter(|area| area.normalize_or_zero().dot(own) > min_cosine);
            smoothed.sum::<Vec3>().normalize_or(own)
        };
        normals.push(face.corners.iter().map(at_corner).collect());
    }
    normals
}

/// Along the face's normal, and twice its area long.
fn area(shape: &Shape, face: &Face) -> Vec3 {
    let origin = shape.points[face.corners[0]].position;
    let offset = |corner: usize| shape.points[corner].position - origin;
    let edges = face.corners.array_windows();
    edges
        .map(|&[from, to]| offset(from).cross(offset(to)))
        .sum()
}
