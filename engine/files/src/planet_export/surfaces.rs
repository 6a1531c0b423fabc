//! Builds the vertex-coloured meshes of a planet's terrain and water, for an OBJ.

use super::grid_mesh::{GridMesh, sea_sphere};
use super::water::Water;
use crate::planet_materials::{INLAND_WATER, SEA, SurfaceMaterial, TERRAIN};
use apsis_params::Color;
use apsis_planet::{Planet, Terrain, WeldedMesh};

/// A mesh, with a colour for each vertex.
pub(super) struct Surface {
    pub material: SurfaceMaterial,
    pub mesh: WeldedMesh,
    pub colors: Vec<Color>,
}

/// The terrain, followed by the sea and the inland water if there are any.
pub(super) fn surfaces(planet: &Planet, terrain: &Terrain) -> Vec<Surface> {
    let water_surface = |material, mesh: WeldedMesh, water: fn(f32) -> Water| {
        let mut colors = Vec::with_capacity(mesh.positions.len());
        for position in &mesh.positions {
            let depth = position.length() - terrain.ground(*position).radius;
            colors.push(water(depth).color(&planet.sea).color);
        }
        Surface {
            material,
            mesh,
            colors,
        }
    };
    let mut surfaces = vec![terrain_surface(planet, terrain)];
    if let Some(sphere) = sea_sphere(terrain) {
        surfaces.push(water_surface(SEA, sphere.welded(), Water::Sea));
    }
    if let Some(water) = GridMesh::inland_water(terrain) {
        let mesh = WeldedMesh {
            positions: water.positions,
            normals: water.normals,
            triangles: water.triangles,
        };
        surfaces.push(water_surface(INLAND_WATER, mesh, Water::Inland));
    }
    surfaces
}

fn terrain_surface(planet: &Planet, terrain: &Terrain) -> Surface {
    let mesh = terrain.welded();
    let surfaces: Vec<_> = mesh
        .positions
        .iter()
        .map(|position| terrain.surface(*position))
        .collect();
    let vertices = mesh.positions.iter().zip(&mesh.normals);
    let slopes: Vec<f32> = vertices
        .map(|(position, normal)| normal.dot(position.normalize()))
        .collect();
    let shades = planet.ground_colors(terrain, &mesh.positions, &surfaces, &slopes);
    let colors = shades.iter().map(|shade| shade.color).collect();
    Surface {
        material: TERRAIN,
        mesh,
        colors,
    }
}
