//! A planet for other programs: as a mesh, or as maps.

mod glb;
mod maps;
mod obj;

pub use maps::{WIDEST_MAP, check_maps, export_maps};
pub(crate) use obj::is_exported_mtl;

use crate::{Builtins, Preset, Problem};
use apsis_params::Color;
use apsis_planet::{Planet, Shape, Terrain, Welded};
use std::path::Path;

/// A closed surface, with a colour for each vertex.
struct Surface {
    name: &'static str,
    mesh: Welded,
    colors: Vec<Color>,
    opacity: f32,
    roughness: f32,
}

/// The terrain, and then the sea if there is one.
fn surfaces(planet: &Planet) -> Vec<Surface> {
    let terrain = Terrain::new(&planet.shape);
    let mesh = terrain.welded();
    let (low, high) = planet.color_span(&terrain);
    let sea = planet.sea_radius(&terrain);
    let wobbles = terrain.wobbles(mesh.positions.iter().map(|position| position.normalize()));
    let colors = mesh.positions.iter().zip(&mesh.normals).zip(wobbles).map(
        |((position, normal), wobble)| {
            let (up, radius) = position.normalize_and_length();
            planet
                .paintwork
                .sloping(
                    (radius - low) / (high - low),
                    planet.paintwork.latitude(up, wobble),
                    normal.dot(up),
                )
                .color
        },
    );
    let mut surfaces = vec![Surface {
        name: "Terrain",
        colors: colors.collect(),
        mesh,
        opacity: 1.0,
        roughness: 0.9,
    }];
    if sea > 0.0 {
        let mesh = Terrain::new(&Shape {
            radius: sea,
            resolution: planet.shape.resolution.min(129),
            ..Shape::default()
        })
        .welded();
        let colors = mesh.positions.iter().map(|position| {
            planet
                .sea
                .shade((sea - terrain.ground(*position).0) / planet.sea.depth)
                .color
        });
        surfaces.push(Surface {
            name: "Sea",
            colors: colors.collect(),
            mesh,
            opacity: 0.85,
            roughness: 0.15,
        });
    }
    surfaces
}

/// Writes what the path's ending asks for: a preset, a GLB, or an OBJ with its MTL beside it.
pub fn export_planet(planet: &Planet, path: &Path, builtins: &Builtins) -> Result<(), Problem> {
    match path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
        .as_str()
    {
        "toml" => Preset::from(planet.clone()).save(path, builtins),
        "glb" => glb::write(&surfaces(planet), path),
        "obj" => obj::write(&surfaces(planet), path),
        _ => Err(Problem::new(
            path.display(),
            "its name must end in .toml, .glb or .obj",
        )),
    }
}
