//! Splits a mesh into the pieces that it bursts into: its connected shells, with near ones kept together.

use apsis_scene::{Aabb, Mesh, Submesh};
use glam::IVec3;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// Shells whose centres share a cell of this size stay together, in the units of a robot's model.
const CELL_SIZE: f32 = 0.36;

pub(super) struct Piece {
    /// In the whole mesh's axes.
    pub mesh: Arc<Mesh>,
    pub bounds: Aabb,
}

/// A mesh is split once, so that its pieces are uploaded once.
pub(super) fn pieces(mesh: &Arc<Mesh>) -> Arc<[Piece]> {
    type Entry = (Weak<Mesh>, Arc<[Piece]>);
    static SPLIT: Mutex<Vec<Entry>> = Mutex::new(Vec::new());
    let mut known = SPLIT.lock().unwrap_or_else(PoisonError::into_inner);
    known.retain(|(whole, _)| whole.strong_count() > 0);
    if let Some((_, pieces)) = known
        .iter()
        .find(|(whole, _)| whole.as_ptr() == Arc::as_ptr(mesh))
    {
        return pieces.clone();
    }
    known
        .push_mut((Arc::downgrade(mesh), split(mesh)))
        .1
        .clone()
}

fn split(mesh: &Mesh) -> Arc<[Piece]> {
    let position = |index: &u32| mesh.vertices[*index as usize].position;
    let mut cells: BTreeMap<[i32; 3], Vec<u32>> = BTreeMap::new();
    for shell in shells(mesh) {
        let bounds = Aabb::from_points(shell.iter().map(position));
        let cell: IVec3 = (bounds.min.midpoint(bounds.max) / CELL_SIZE)
            .round()
            .as_ivec3();
        cells.entry(cell.to_array()).or_default().extend(shell);
    }
    let piece = |indices: Vec<u32>| {
        let count = indices.len() as u32;
        let mesh = Mesh {
            vertices: indices
                .iter()
                .map(|&index| mesh.vertices[index as usize])
                .collect(),
            indices: (0..count).collect(),
            submeshes: vec![Submesh {
                indices: 0..count,
                material: None,
            }],
            lods: Vec::new(),
        };
        Piece {
            bounds: mesh.aabb(),
            mesh: Arc::new(mesh),
        }
    };
    cells.into_values().map(piece).collect()
}

/// The indices of each set of triangles that share corners, found by union-find.
fn shells(mesh: &Mesh) -> impl Iterator<Item = Vec<u32>> {
    // Faceted models repeat a corner for each face, so vertices start out joined by position.
    let mut first_at = BTreeMap::new();
    let mut parents = Vec::with_capacity(mesh.vertices.len());
    for (index, vertex) in mesh.vertices.iter().enumerate() {
        let key = vertex.position.to_array().map(f32::to_bits);
        parents.push(*first_at.entry(key).or_insert(index));
    }
    let (triangles, _) = mesh.indices.as_chunks::<3>();
    for triangle in triangles {
        let roots = triangle.map(|index| root(&mut parents, index as usize));
        parents[roots[1]] = roots[0];
        parents[roots[2]] = roots[0];
    }
    let mut shells: BTreeMap<usize, Vec<u32>> = BTreeMap::new();
    for triangle in triangles {
        let shell = root(&mut parents, triangle[0] as usize);
        shells.entry(shell).or_default().extend(triangle);
    }
    shells.into_values()
}

fn root(parents: &mut [usize], mut index: usize) -> usize {
    while parents[index] != index {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    index
}
