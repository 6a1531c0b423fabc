//! Welds a terrain's patches into one closed mesh, for export.

use crate::terrain::Terrain;
use glam::Vec3;
use rayon::prelude::*;

/// The whole ground as one closed surface, with no duplicate vertices.
pub struct WeldedMesh {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Terrain {
    pub fn welded(&self) -> WeldedMesh {
        let patches = self.patches(&|| false).unwrap_or_default();
        let grid = self.grid();

        // A vertex on a seam belongs to the first face that has it.
        let mut unique_points = Vec::new();
        let mut welded_indices = Vec::new();
        for point in grid.points() {
            let owner = grid.coincident_points(point).next().unwrap_or(point);
            if owner == point {
                welded_indices.push(unique_points.len() as u32);
                unique_points.push(point);
            } else {
                welded_indices.push(welded_indices[grid.index_of(owner)]);
            }
        }

        let mut triangles = Vec::with_capacity(self.triangle_count());
        for patch in &patches {
            for corners in patch.triangles() {
                triangles.push(
                    corners.map(|corner| welded_indices[grid.index_of(patch.grid_point(corner))]),
                );
            }
        }
        WeldedMesh {
            positions: unique_points
                .iter()
                .map(|&point| self.vertex(point))
                .collect(),
            normals: unique_points
                .par_iter()
                .map(|&point| self.normal(point))
                .collect(),
            triangles,
        }
    }
}
