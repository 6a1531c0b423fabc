//! Builds the vertex-coloured meshes of a planet's terrain and sea, for export.

use crate::planet_materials::{SEA, SurfaceMaterial, TERRAIN};
use apsis_params::Color;
use apsis_planet::{Planet, RadiusRange, Shape, Terrain, WeldedMesh};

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
    let terrain = Terrain::new(&planet.shape);
    let mut surfaces = vec![terrain_surface(planet, &terrain)];
    let sea_radius = planet.sea_radius(&terrain);
    if sea_radius > 0.0 {
        surfaces.push(sea_surface(planet, &terrain, sea_radius));
    }
    surfaces
}

fn terrain_surface(planet: &Planet, terrain: &Terrain) -> Surface {
    let mesh = terrain.welded();
    let palette = &planet.colors;
    let RadiusRange {
        lowest: low,
        highest: high,
    } = planet.color_radii(terrain);
    let directions = mesh.positions.iter().map(|position| position.normalize());
    let mut colors = Vec::with_capacity(mesh.positions.len());
    for (index, latitude_noise) in terrain.border_noise(directions).enumerate() {
        let (up, radius) = mesh.positions[index].normalize_and_length();
        let elevation = (radius - low) / (high - low);
        let latitude = palette.latitude(up, latitude_noise);
        let slope_cosine = mesh.normals[index].dot(up);
        colors.push(
            palette
                .color_with_cliffs(elevation, latitude, slope_cosine)
                .color,
        );
    }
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
    let mesh = Terrain::new(&sphere).welded();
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
