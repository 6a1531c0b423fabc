//! Levels of detail: simplifying a mesh by vertex clustering, and choosing which level to draw.

use crate::mesh::{Lod, Mesh, Submesh, Vertex};
use glam::{UVec3, Vec3};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// A mesh with no more triangles than this is not simplified.
const MIN_TRIANGLES: usize = 2000;
/// The cells along the diagonal of a mesh's bounds, for each level that is tried.
const GRID_SIZES: [f32; 6] = [384.0, 160.0, 64.0, 28.0, 12.0, 5.0];
/// Triangles in one frame, over all the meshes that have LODs. Past it they are all drawn coarser.
const TRIANGLE_BUDGET: usize = 4_000_000;
/// The most pixels that a cell may span while the frame is within that budget.
const MAX_CELL_PIXELS: f32 = 2.0;
/// The number of tolerances tried to fit the budget. Each is twice the last.
const BUDGET_ATTEMPTS: i32 = 16;

impl Mesh {
    /// Adds a version that is coarser than all so far. It leaves out detail of up to `cell_size`, in
    /// the mesh's own units.
    pub fn add_lod(&mut self, cell_size: f32, mesh: Arc<Mesh>) {
        self.lods.push(Lod { cell_size, mesh });
    }

    /// Gives a large mesh coarser versions, for when it is far away.
    pub fn make_lods(&mut self) {
        let aabb = self.aabb();
        for grid_size in GRID_SIZES {
            let finer = match self.lods.last() {
                Some(lod) => &*lod.mesh,
                None => &*self,
            };
            if finer.triangle_count() <= MIN_TRIANGLES {
                break;
            }
            let cell_size = aabb.diagonal() / grid_size;
            let mesh = simplify(finer, aabb.min, cell_size);
            // A level is worth keeping only if it halves the triangles.
            if !mesh.indices.is_empty() && mesh.indices.len() <= finer.indices.len() / 2 {
                self.add_lod(cell_size, Arc::new(mesh));
            }
        }
    }
}

/// The vertices that fall in one cell of the grid.
#[derive(Default)]
struct Cluster {
    /// Of their positions, relative to the grid's origin.
    sum: Vec3,
    count: f32,
}

/// Moves all the vertices in a cell to their mean, and drops degenerate and duplicate triangles.
fn simplify(mesh: &Mesh, origin: Vec3, cell_size: f32) -> Mesh {
    let mut clusters = Vec::<Cluster>::new();
    let mut cluster_of_cell = HashMap::new();
    let mut cluster_of_vertex = Vec::with_capacity(mesh.vertices.len());
    for vertex in &mesh.vertices {
        let UVec3 { x, y, z } = ((vertex.position - origin) / cell_size).as_uvec3();
        let cell = x << 20 | y << 10 | z;
        let index = *cluster_of_cell.entry(cell).or_insert(clusters.len());
        if index == clusters.len() {
            clusters.push(Cluster::default());
        }
        let cluster = &mut clusters[index];
        cluster.sum = cluster.sum + vertex.position - origin;
        cluster.count += 1.0;
        cluster_of_vertex.push(index);
    }

    let mut coarse = Mesh::default();
    for part in &mesh.submeshes {
        let start = coarse.indices.len() as u32;
        let mut triangles_kept = HashSet::new();
        let mut merged_vertices = HashMap::new();
        let indices = &mesh.indices[part.indices.start as usize..part.indices.end as usize];
        for corners in indices.as_chunks::<3>().0 {
            let mut key = corners.map(|corner| cluster_of_vertex[corner as usize]);
            key.sort_unstable();
            if key[0] == key[1] || key[1] == key[2] {
                continue;
            }
            let is_new = triangles_kept.insert(key);
            if !is_new {
                continue;
            }
            for &corner in corners {
                let vertex = mesh.vertices[corner as usize];
                let cluster = cluster_of_vertex[corner as usize];
                // Vertices with very different normals are not merged, so that edges stay sharp.
                let normal_bucket = (vertex.normal * 1.5).round().as_ivec3();
                let next = coarse.vertices.len() as u32;
                let index = *merged_vertices
                    .entry((cluster, normal_bucket))
                    .or_insert(next);
                if index == next {
                    let Cluster { sum, count } = clusters[cluster];
                    coarse.vertices.push(Vertex {
                        position: origin + sum / count,
                        ..vertex
                    });
                }
                coarse.indices.push(index);
            }
        }
        coarse.submeshes.push(Submesh {
            indices: start..coarse.indices.len() as u32,
            material: part.material.clone(),
        });
    }
    coarse
}

/// One mesh that a frame is going to draw.
pub struct LodRequest<'a> {
    pub mesh: &'a Arc<Mesh>,
    /// The width of a pixel where the mesh stands, in the mesh's own units.
    pub pixel_size: f32,
}

impl<'a> LodRequest<'a> {
    /// The coarsest level whose cells span at most this many pixels.
    fn coarsest_within(&self, pixels: f32) -> &'a Arc<Mesh> {
        let limit = pixels * self.pixel_size;
        match self.mesh.lods.iter().rfind(|lod| lod.cell_size <= limit) {
            Some(lod) => &lod.mesh,
            None => self.mesh,
        }
    }
}

/// The level of detail to draw for each request, within the frame's triangle budget if possible.
pub fn choose_lods<'a>(requests: &[LodRequest<'a>]) -> Vec<&'a Arc<Mesh>> {
    let mut chosen = Vec::with_capacity(requests.len());
    for attempt in 0..BUDGET_ATTEMPTS {
        let pixels = MAX_CELL_PIXELS * 2_f32.powi(attempt);
        let mut triangles = 0;
        chosen.clear();
        for request in requests {
            let mesh = request.coarsest_within(pixels);
            if !request.mesh.lods.is_empty() {
                triangles += mesh.triangle_count();
            }
            chosen.push(mesh);
        }
        if triangles <= TRIANGLE_BUDGET {
            break;
        }
    }
    chosen
}
