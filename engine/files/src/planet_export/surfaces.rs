//! Builds the vertex-coloured meshes of a planet's terrain and sea, for export.

use crate::planet_materials::{SEA, SurfaceMaterial, TERRAIN};
use apsis_params::Color;
use apsis_planet::{Planet, Shape, Terrain, WeldedMesh};

/// The sea is a smooth sphere, and needs no finer a mesh than this.
const MAX_SEA_RESOLUTION: u32 = 129;

/// A closed mesh, with a colour for each vertex.
pub(super) struct Surface {
    pub material: SurfaceMaterial,
    pub mesh: WeldedMesh,
    pub colors: Vec<Color>,
}

/// The terrain, followed by the sea if there is one.
pub(super) fn surfaces(planet: &Planet) -> Vec<Surface> {
    let terrain = planet.terrain();
    let mut surfaces = vec![terrain_surface(planet, &terrain)];
    let sea_radius = terrain.sea_radius();
    if sea_radius > 0.0 {
        surfaces.push(sea_surface(planet, &terrain, sea_radius));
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

fn sea_surface(planet: &Planet, terrain: &Terrain, sea_radius: f32) -> Surface {
    let sphere = Shape {
        radius: sea_radius,
        resolution: planet.shape.resolution.min(MAX_SEA_RESOLUTION),
        ..Shape::default()
    };
    let mesh = Terrain::new(&sphere, 0.0).welded();
    let mut colors = Vec::with_capacity(mesh.positions.len());
    for position in &mesh.positions {
        let ground_radius = terrain.ground(*position).radius;
        let depth = sea_radius - ground_radius;
        colors.push(planet.sea.color_at(depth / planet.sea.depth).color);
    }
    Surface {
        material: SEA,
        mesh,
        colors,
    }
}
