//! A planet's patches as a mesh, and its colours as a gradient.

use apsis_planet::{Paintwork, Terrain};
use apsis_render::{Chunk, GRADIENT_STEPS, Globe, TerrainMesh};
use glam::Vec3;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The very patches that bodies collide with. `None` if `cancelled` said so on the way.
pub fn terrain_mesh(terrain: &Terrain, cancelled: &(dyn Fn() -> bool + Sync)) -> Option<TerrainMesh> {
    let mut mesh =
        TerrainMesh { gradient_span: terrain.height_range(), radii: (f32::MAX, 0.0), ..TerrainMesh::default() };
    let mut indices_by_size = BTreeMap::new();
    for patch in terrain.patches(cancelled)? {
        let indices = indices_by_size.entry((patch.width, patch.positions.len())).or_insert_with(|| {
            let start = mesh.indices.len() as u32;
            mesh.indices.extend(patch.triangles().flatten().map(|index| index as u16));
            start..mesh.indices.len() as u32
        });
        let (low, high) =
            patch.positions.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(*at), high.max(*at)));
        let center = low.midpoint(high);
        let radius = patch.positions.iter().map(|at| at.distance_squared(center)).fold(0.0, f32::max).sqrt();
        mesh.chunks.push(Chunk { first_vertex: mesh.positions.len() as u32, indices: indices.clone(), center, radius });
        mesh.positions.extend_from_slice(&patch.positions);
        mesh.radii = (mesh.radii.0.min(patch.radii.0), mesh.radii.1.max(patch.radii.1));
    }
    Some(mesh)
}

pub(crate) fn globe(center: Vec3, mesh: &Arc<TerrainMesh>, paintwork: &Paintwork) -> Globe {
    Globe {
        center,
        mesh: mesh.clone(),
        gradient: std::array::from_fn(|step| paintwork.color_at(step as f32 / (GRADIENT_STEPS - 1) as f32).linear()),
        cliff: paintwork.cliff.linear(),
        cliff_slope: paintwork.cliff_slope.to_radians(),
    }
}
