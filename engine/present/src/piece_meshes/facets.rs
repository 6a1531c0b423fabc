//! Builds a flat-shaded mesh whose triangles each have a colour.

use apsis_scene::Mesh;
use glam::Vec3;

/// sRGB, then how much it glows or the accent mark, as in a vertex.
pub(crate) type FacetColor = [u8; 4];

#[derive(Default)]
pub(crate) struct Facets {
    triangles: Vec<[Vec3; 3]>,
    colors: Vec<FacetColor>,
}

impl Facets {
    /// Its corners go anticlockwise, seen from outside.
    pub fn add(&mut self, triangle: [Vec3; 3], color: FacetColor) {
        self.triangles.push(triangle);
        self.colors.push(color);
    }

    /// Adds a flat-shaded mesh, with each corner moved.
    pub fn add_mesh(&mut self, mesh: &Mesh, place: impl Fn(Vec3) -> Vec3, color: FacetColor) {
        for triangle in mesh.vertices.as_chunks::<3>().0 {
            self.add(triangle.map(|vertex| place(vertex.position)), color);
        }
    }

    /// Joins two rings of as many corners, which go anticlockwise as seen from above.
    pub fn add_band(
        &mut self,
        upper: &[Vec3],
        lower: &[Vec3],
        mut color: impl FnMut() -> FacetColor,
    ) {
        for from in 0..upper.len() {
            let to = (from + 1) % upper.len();
            for [a, b, c] in [
                [lower[from], lower[to], upper[to]],
                [lower[from], upper[to], upper[from]],
            ] {
                if a != b && b != c {
                    self.add([a, b, c], color());
                }
            }
        }
    }

    /// `unit` is the length along each axis that becomes 1 in the mesh.
    pub fn finish(self, unit: Vec3) -> Mesh {
        let scaled = |triangle: [Vec3; 3]| triangle.map(|corner| corner / unit);
        let mut mesh = Mesh::flat_shaded(self.triangles.into_iter().map(scaled));
        for (index, vertex) in mesh.vertices.iter_mut().enumerate() {
            vertex.color = self.colors[index / 3];
        }
        mesh
    }
}

/// A level ring of corners, anticlockwise as seen from above.
pub(crate) fn ring(center: Vec3, radius: f32, sides: usize) -> Vec<Vec3> {
    let corner = |side: usize| {
        let (sin, cos) = (side as f32 / sides as f32 * std::f32::consts::TAU).sin_cos();
        center + Vec3::new(sin, 0.0, cos) * radius
    };
    (0..sides).map(corner).collect()
}
