//! The meshes of a planet's ground and water, with each vertex's place on the cube sphere's grid.

use super::water::MIN_HEIGHT_OVER_SEA;
use apsis_planet::{GridPoint, Patch, Shape, Terrain};
use glam::Vec3;
use rayon::prelude::*;
use std::sync::Arc;

pub(super) const CUBE_FACES: usize = 6;
/// The sea is a smooth sphere, and needs no finer a mesh than this.
const MAX_SEA_RESOLUTION: u32 = 129;

/// A vertex on an edge of the cube comes once for each face, at exactly the same position.
#[derive(Default)]
pub(super) struct GridMesh {
    /// Vertices along an edge of the cube.
    pub resolution: usize,
    pub points: Vec<GridPoint>,
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl GridMesh {
    /// Its vertices are in the order of [`Self::grid_index`].
    pub fn ground(terrain: &Terrain) -> Self {
        let mut mesh = Self::empty(terrain);
        let count = mesh.grid_size();
        let origin = GridPoint {
            face: 0,
            u: 0,
            v: 0,
        };
        mesh.points = vec![origin; count];
        mesh.positions = vec![Vec3::ZERO; count];
        mesh.triangles.reserve(terrain.triangle_count());
        for patch in all_patches(terrain) {
            let mut indices = Vec::with_capacity(patch.positions.len());
            for (corner, position) in patch.positions.iter().enumerate() {
                let point = patch.grid_point(corner);
                let index = mesh.grid_index(point);
                mesh.points[index] = point;
                mesh.positions[index] = *position;
                indices.push(index as u32);
            }
            let triangles = patch.triangles();
            mesh.triangles
                .extend(triangles.map(|corners| corners.map(|corner| indices[corner])));
        }
        let points = mesh.points.par_iter();
        mesh.normals = points.map(|point| terrain.normal(*point)).collect();
        mesh
    }

    /// The ground's own triangles, lifted to the surface of lakes and rivers. `None` if there are
    /// none.
    pub fn inland_water(terrain: &Terrain) -> Option<Self> {
        if !terrain.has_inland_water() {
            return None;
        }
        let mut mesh = Self::empty(terrain);
        let mut indices = vec![None; mesh.grid_size()];
        let lowest = terrain.sea_radius() + MIN_HEIGHT_OVER_SEA;
        for patch in all_patches(terrain) {
            let is_wet = |corner: usize| {
                patch.surface(corner).water_radius > lowest && patch.water_depth(corner) > 0.0
            };
            for corners in patch.triangles() {
                if !corners.into_iter().any(is_wet) {
                    continue;
                }
                let triangle = corners.map(|corner| {
                    let index = &mut indices[mesh.grid_index(patch.grid_point(corner))];
                    *index.get_or_insert_with(|| mesh.add_water_vertex(&patch, corner))
                });
                mesh.triangles.push(triangle);
            }
        }
        (!mesh.triangles.is_empty()).then_some(mesh)
    }

    fn empty(terrain: &Terrain) -> Self {
        Self {
            resolution: terrain.shape().resolution as usize,
            ..Self::default()
        }
    }

    fn add_water_vertex(&mut self, patch: &Patch, corner: usize) -> u32 {
        self.points.push(patch.grid_point(corner));
        self.positions.push(patch.water_position(corner, 0.0));
        self.normals.push(patch.positions[corner].normalize());
        self.points.len() as u32 - 1
    }

    fn grid_size(&self) -> usize {
        CUBE_FACES * self.resolution * self.resolution
    }

    /// Counts face by face, and row by row.
    pub fn grid_index(&self, point: GridPoint) -> usize {
        (point.face * self.resolution + point.v) * self.resolution + point.u
    }
}

/// A bare ball at the sea's radius. `None` if there is no sea.
pub(super) fn sea_sphere(terrain: &Terrain) -> Option<Terrain> {
    let sphere = Shape {
        radius: terrain.sea_radius(),
        resolution: terrain.shape().resolution.min(MAX_SEA_RESOLUTION),
        ..Shape::default()
    };
    (sphere.radius > 0.0).then(|| Terrain::new(&sphere, 0.0))
}

pub(super) fn all_patches(terrain: &Terrain) -> Vec<Arc<Patch>> {
    terrain.patches(&|| false).unwrap_or_default()
}
