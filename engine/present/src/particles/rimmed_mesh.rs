//! Meshes of one bright colour with a dark edge, which read against any ground.

use apsis_scene::{Mesh, Vertex};
use glam::Vec3;

/// In sRGB, with no glow.
const RIM_COLOR: [u8; 4] = [26, 8, 26, 0];

/// The quads of `bright` take the instance's accent colour, and those of `rim` are nearly black.
pub(crate) fn rimmed_mesh(bright: &[[Vec3; 4]], rim: &[[Vec3; 4]]) -> Mesh {
    const VERTICES_PER_QUAD: usize = 6;
    let quads = bright.iter().chain(rim);
    let mut mesh = Mesh::flat_shaded(quads.flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]));
    for (index, vertex) in mesh.vertices.iter_mut().enumerate() {
        vertex.color = if index < bright.len() * VERTICES_PER_QUAD {
            [255, 255, 255, Vertex::ACCENT]
        } else {
            RIM_COLOR
        };
    }
    mesh
}
