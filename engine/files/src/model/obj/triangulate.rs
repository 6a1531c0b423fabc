//! Turns tobj's faces, which may be concave, into triangles by ear clipping.

use super::materials::FaceMaterial;
use apsis_scene::{Mesh, Vertex};
use earcut::Earcut;
use glam::{DVec3, Vec2, Vec3};

/// Vertex colours run from 0 to 1 or, in some exporters, to 255. A value above this means the
/// latter.
const BYTE_COLOR_THRESHOLD: f64 = 1.5;

/// Returns the mesh, without parts, and its area.
pub(super) fn triangulate(source: &tobj::Mesh, material: &FaceMaterial) -> (Mesh, f64) {
    let has_byte_colors = source
        .vertex_color
        .iter()
        .any(|value| *value > BYTE_COLOR_THRESHOLD);
    let mut builder = MeshBuilder {
        source,
        material,
        color_scale: if has_byte_colors { 255.0 } else { 1.0 },
        remap: vec![None; source.positions.len() / 3],
        earcut: Earcut::new(),
        mesh: Mesh::default(),
        area: 0.0,
    };
    // tobj lists no arities if every face is a triangle.
    if source.face_arities.is_empty() {
        for face in source.indices.chunks_exact(3) {
            builder.add_face(face);
        }
    } else {
        let mut start = 0;
        for arity in &source.face_arities {
            let end = start + *arity as usize;
            builder.add_face(&source.indices[start..end]);
            start = end;
        }
    }
    (builder.mesh, builder.area)
}

struct MeshBuilder<'a> {
    source: &'a tobj::Mesh,
    material: &'a FaceMaterial,
    /// The value of a full channel in the source's vertex colours.
    color_scale: f64,
    /// The index in `mesh` of each source vertex that has been added, and that faces share.
    remap: Vec<Option<u32>>,
    earcut: Earcut<f64>,
    mesh: Mesh,
    area: f64,
}

impl MeshBuilder<'_> {
    /// `face` holds indices of source vertices.
    fn add_face(&mut self, face: &[u32]) {
        let origin = self.position(face[0] as usize);
        let corners: Vec<DVec3> = face
            .iter()
            .map(|index| self.position(*index as usize) - origin)
            .collect();
        let normal = newell_normal(&corners);
        let mut indices = Vec::with_capacity(face.len());
        for index in face {
            indices.push(self.add_vertex(*index as usize, normal));
        }

        for [a, b, c] in clip_ears(&mut self.earcut, &corners, normal) {
            let cross = (corners[b] - corners[a]).cross(corners[c] - corners[a]);
            self.area += cross.length() / 2.0;
            // The shader flips the normals of back faces, so the winding must agree with them.
            let mut triangle = [indices[a], indices[b], indices[c]];
            let shading_normal: Vec3 = triangle
                .iter()
                .map(|index| self.mesh.vertices[*index as usize].normal)
                .sum();
            if cross.as_vec3().dot(shading_normal) < 0.0 {
                triangle.swap(1, 2);
            }
            self.mesh.indices.extend(triangle);
        }
    }

    /// Returns its index in the mesh. A vertex with no normal takes the face's, and so is not
    /// shared.
    fn add_vertex(&mut self, source_index: usize, face_normal: DVec3) -> u32 {
        if let Some(index) = self.remap[source_index] {
            return index;
        }
        let index = self.mesh.vertices.len() as u32;
        let normal = self.normal(source_index);
        if normal != Vec3::ZERO {
            self.remap[source_index] = Some(index);
        }
        self.mesh.vertices.push(Vertex {
            position: self.position(source_index).as_vec3(),
            normal: normal.normalize_or(face_normal.as_vec3()),
            uv: self.uv(source_index),
            color: self.color(source_index),
        });
        index
    }

    fn position(&self, index: usize) -> DVec3 {
        DVec3::from_slice(&self.source.positions[index * 3..])
    }

    /// Zero if the vertex has none.
    fn normal(&self, index: usize) -> Vec3 {
        let normal = element(&self.source.normals, index).unwrap_or_default();
        DVec3::from_array(normal).normalize_or_zero().as_vec3()
    }

    /// In an OBJ, V runs up from the bottom of the image.
    fn uv(&self, index: usize) -> Vec2 {
        let [u, v] = element(&self.source.texcoords, index).unwrap_or_default();
        Vec2::new(u as f32, 1.0 - v as f32)
    }

    /// The vertex's own colour or else the material's, with the glow as alpha.
    fn color(&self, index: usize) -> [u8; 4] {
        let color = match element(&self.source.vertex_color, index) {
            // A negative colour is a placeholder for none.
            Some(color) if color[0] >= 0.0 => DVec3::from_array(color) / self.color_scale,
            _ => self.material.color,
        };
        let rgba = color.extend(self.material.glow).to_array();
        rgba.map(|value| (value * 255.0).round() as u8)
    }
}

/// One vertex's values from a flat array. `None` if the file lacks the attribute.
fn element<const N: usize>(values: &[f64], index: usize) -> Option<[f64; N]> {
    let (elements, _) = values.as_chunks::<N>();
    elements.get(index).copied()
}

/// A polygon's normal by Newell's method. The corners are relative to the first.
fn newell_normal(corners: &[DVec3]) -> DVec3 {
    let sum: DVec3 = corners.windows(2).map(|edge| edge[0].cross(edge[1])).sum();
    sum.normalize_or(DVec3::Y)
}

/// The triangles of a polygon, as indices of its corners.
fn clip_ears(earcut: &mut Earcut<f64>, corners: &[DVec3], normal: DVec3) -> Vec<[usize; 3]> {
    if corners.len() == 3 {
        return vec![[0, 1, 2]];
    }
    let (tangent, bitangent) = normal.any_orthonormal_pair();
    let projected = corners
        .iter()
        .map(|corner| [corner.dot(tangent), corner.dot(bitangent)]);
    let mut indices = Vec::<usize>::new();
    earcut.earcut(projected, &[], &mut indices);
    let (triangles, _) = indices.as_chunks();
    triangles.to_vec()
}
