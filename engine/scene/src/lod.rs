//! Levels of detail: coarser versions of a mesh, made by vertex clustering, and the choice between them.

use crate::{Mesh, Part};
use glam::{UVec3, Vec3};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// A mesh with no more triangles than this is always drawn whole.
const FEWEST_TRIANGLES: usize = 2000;
/// The cells across a mesh's bounds, in each version that is tried.
const GRIDS: [f32; 6] = [384.0, 160.0, 64.0, 28.0, 12.0, 5.0];
/// In one frame, over all the meshes that have coarser versions. Past it they are drawn coarser still.
const MOST_TRIANGLES: usize = 4_000_000;
/// The widest that a cell may look while the frame is within that budget.
const CELL_PIXELS: f32 = 2.0;

#[derive(Debug)]
pub struct Lod {
    /// The width of the cells whose vertices were merged, in the mesh's own units.
    cell: f32,
    mesh: Arc<Mesh>,
}

impl Mesh {
    /// Gives a large mesh coarser versions, for when it is far off.
    pub fn make_lods(&mut self) {
        let (low, high) = self.bounds();
        for across in GRIDS {
            let finer = self.lods.last().map_or(&*self, |lod| &lod.mesh);
            let cell = low.distance(high) / across;
            if finer.indices.len() / 3 <= FEWEST_TRIANGLES {
                break;
            }
            let mesh = clustered(finer, low, cell);
            if !mesh.indices.is_empty() && mesh.indices.len() <= finer.indices.len() / 2 {
                self.lods.push(Lod {
                    cell,
                    mesh: Arc::new(mesh),
                });
            }
        }
    }
}

/// Moves all the vertices in a cell to their mean, and drops the triangles that this flattens or repeats.
fn clustered(mesh: &Mesh, low: Vec3, cell: f32) -> Mesh {
    let mut numbers = HashMap::new();
    let mut sums = Vec::<(Vec3, f32)>::new();
    let mut number_of = |position: Vec3| {
        let UVec3 { x, y, z } = ((position - low) / cell).as_uvec3();
        let number = *numbers.entry(x << 20 | y << 10 | z).or_insert(sums.len());
        sums.resize(sums.len().max(number + 1), (Vec3::ZERO, 0.0));
        sums[number] = (sums[number].0 + position - low, sums[number].1 + 1.0);
        number
    };
    let clusters: Vec<_> = mesh
        .vertices
        .iter()
        .map(|vertex| number_of(vertex.position))
        .collect();

    let mut coarse = Mesh::default();
    for part in &mesh.parts {
        let start = coarse.indices.len() as u32;
        let mut kept = HashSet::new();
        let mut placed = HashMap::new();
        for corners in mesh.indices[part.indices.start as usize..part.indices.end as usize]
            .as_chunks::<3>()
            .0
        {
            let mut key = corners.map(|corner| clusters[corner as usize]);
            key.sort_unstable();
            if key[0] == key[1] || key[1] == key[2] || !kept.insert(key) {
                continue;
            }
            for corner in corners {
                let vertex = mesh.vertices[*corner as usize];
                let cluster = clusters[*corner as usize];
                // Faces that look different ways keep vertices of their own, so that edges stay sharp.
                let facing = (vertex.normal * 1.5).round().as_ivec3();
                let index = *placed.entry((cluster, facing)).or_insert_with(|| {
                    coarse.vertices.push(crate::Vertex {
                        position: low + sums[cluster].0 / sums[cluster].1,
                        ..vertex
                    });
                    coarse.vertices.len() as u32 - 1
                });
                coarse.indices.push(index);
            }
        }
        coarse.parts.push(Part {
            indices: start..coarse.indices.len() as u32,
            texture: part.texture.clone(),
        });
    }
    coarse
}

/// The version to draw of each mesh, given the width of a pixel where it stands, in its own units.
pub fn choose_lods<'a>(meshes: &[(&'a Arc<Mesh>, f32)]) -> Vec<&'a Arc<Mesh>> {
    let mut chosen = Vec::new();
    for coarseness in (0..16).map(|doublings| CELL_PIXELS * 2_f32.powi(doublings)) {
        let version = |(mesh, pixel): &(&'a Arc<Mesh>, f32)| {
            mesh.lods
                .iter()
                .rfind(|lod| lod.cell <= coarseness * pixel)
                .map_or(*mesh, |lod| &lod.mesh)
        };
        chosen = meshes.iter().map(version).collect();
        let counted = chosen
            .iter()
            .zip(meshes)
            .filter(|(_, (whole, _))| !whole.lods.is_empty());
        if counted
            .map(|(version, _)| version.indices.len() / 3)
            .sum::<usize>()
            <= MOST_TRIANGLES
        {
            break;
        }
    }
    chosen
}
