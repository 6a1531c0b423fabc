//! From tobj's faces, which may be concave, to triangles ready to draw.

use super::materials::Finish;
use apsis_scene::{Mesh, Part, Vertex};
use glam::{DVec3, Vec2, Vec3};

/// The mesh, and its area.
pub(super) fn mesh(source: &tobj::Mesh, finish: Finish) -> (Mesh, f64) {
    let position = |index: u32| DVec3::from_slice(&source.positions[index as usize * 3..]);
    // Colours run from 0 to 1, or in some exporters to 255.
    let full = if source.vertex_color.iter().any(|value| *value > 1.5) {
        255.0
    } else {
        1.0
    };
    let vertex = |index: usize| {
        let own = DVec3::from_slice(&source.vertex_color[index * 3..]) / full;
        let color = if own.x < 0.0 {
            finish.color.into()
        } else {
            own
        };
        Vertex {
            position: position(index as u32).as_vec3(),
            normal: DVec3::from_slice(&source.normals[index * 3..])
                .normalize_or_zero()
                .as_vec3(),
            uv: Vec2::new(
                source.texcoords[index * 2] as f32,
                1.0 - source.texcoords[index * 2 + 1] as f32,
            ),
            color: color
                .extend(finish.glow)
                .to_array()
                .map(|value| (value * 255.0).round() as u8),
        }
    };

    let mut mesh = Mesh::default();
    let mut area = 0.0;
    // Where each of tobj's vertices went. One with no normal is copied for each of its faces.
    let mut placed = vec![None; source.positions.len() / 3];
    let mut rest = &source.indices[..];
    let mut arities = source.face_arities.iter();
    let mut cutter = earcut::Earcut::new();
    while let Some((face, after)) =
        rest.split_at_checked(arities.next().map_or(3, |arity| *arity as usize))
    {
        rest = after;
        let corners: Vec<_> = face
            .iter()
            .map(|index| position(*index) - position(face[0]))
            .collect();
        let normal = corners
            .windows(2)
            .map(|pair| pair[0].cross(pair[1]))
            .sum::<DVec3>()
            .normalize_or(DVec3::Y);
        let mut place = |index: &u32| {
            let own = vertex(*index as usize);
            let next = mesh.vertices.len() as u32;
            let at = if own.normal == Vec3::ZERO {
                next
            } else {
                *placed[*index as usize].get_or_insert(next)
            };
            if at == next {
                mesh.vertices.push(Vertex {
                    normal: own.normal.normalize_or(normal.as_vec3()),
                    ..own
                });
            }
            at
        };
        let indices: Vec<_> = face.iter().map(&mut place).collect();
        for [a, b, c] in cut(&mut cutter, &corners, normal) {
            let doubled = (corners[b] - corners[a]).cross(corners[c] - corners[a]);
            area += doubled.length() / 2.0;
            // Wound to agree with the normals, as the shader lights the back of a face by flipping them.
            let given: Vec3 = [a, b, c]
                .map(|corner| mesh.vertices[indices[corner] as usize].normal)
                .into_iter()
                .sum();
            let order = if doubled.as_vec3().dot(given) < 0.0 {
                [a, c, b]
            } else {
                [a, b, c]
            };
            mesh.indices.extend(order.map(|corner| indices[corner]));
        }
    }
    mesh.parts.push(Part {
        indices: 0..mesh.indices.len() as u32,
        texture: finish.texture,
    });
    (mesh, area)
}

fn cut(cutter: &mut earcut::Earcut<f64>, corners: &[DVec3], normal: DVec3) -> Vec<[usize; 3]> {
    if corners.len() == 3 {
        return vec![[0, 1, 2]];
    }
    let (u, v) = normal.any_orthonormal_pair();
    let mut indices = Vec::<usize>::new();
    cutter.earcut(
        corners.iter().map(|corner| [corner.dot(u), corner.dot(v)]),
        &[],
        &mut indices,
    );
    indices.as_chunks().0.to_vec()
}
