//! Adds a planet's sea and its inland water to a document, and bakes their textures.

use super::atlas::{Atlas, Texel};
use super::surface::{add_surface, primitive};
use super::textures::{ColorTextures, Shade};
use crate::glb::Document;
use crate::planet_export::grid_mesh::{GridMesh, sea_sphere};
use crate::planet_export::water::Water;
use crate::planet_materials::{INLAND_WATER, SEA, SurfaceMaterial};
use crate::png::share_byte;
use apsis_params::Color;
use apsis_planet::{Patch, Sea, Terrain};
use glam::FloatExt;
use image::ImageResult;
use std::ops::Range;

/// The most texels along a cell's edge. The sea needs more, for its foam.
const SEA_TEXELS_PER_CELL: usize = 4;
const INLAND_TEXELS_PER_CELL: usize = 1;

/// The sea's opacity from its shore down to this share of its colour depth.
const SEA_OPACITY: Range<f32> = 0.5..0.97;
const MURKY_DEPTH: f32 = 0.4;
const INLAND_OPACITY: f32 = 0.9;
/// At its mouth, a river fades out over these heights above the sea, in metres.
const MOUTH_HEIGHTS: Range<f32> = 0.0..0.1;
/// Foam fades out over these depths, as shares of the sea's `foam`.
const FOAM_DEPTHS: Range<f32> = 0.14..0.21;
const FOAM_COLOR: Color = Color::hex(0xf9f9f9);
/// Foam on glowing water is the water's own colour, this far toward white.
const GLOWING_FOAM: f32 = 0.5;

/// Returns their nodes.
pub(super) fn add_water(
    document: &mut Document,
    sea: &Sea,
    terrain: &Terrain,
) -> ImageResult<Vec<usize>> {
    let sea_radius = terrain.sea_radius();
    let mut nodes = Vec::new();
    if let Some(sphere) = sea_sphere(terrain) {
        let atlas = Atlas::new(terrain, SEA_TEXELS_PER_CELL);
        let shades = atlas.bake(terrain, |patch, texels| {
            let depths = at_vertices(patch, |corner| {
                sea_radius - patch.positions[corner].length()
            });
            texels
                .iter()
                .map(|texel| sea_shade(sea, texel.blend(&depths)))
                .collect()
        });
        nodes.push(add_body(
            document,
            &SEA,
            &GridMesh::ground(&sphere),
            &atlas,
            &shades,
        )?);
    }
    if let Some(mesh) = GridMesh::inland_water(terrain) {
        let atlas = Atlas::new(terrain, INLAND_TEXELS_PER_CELL);
        let shades = atlas.bake(terrain, |patch, texels| {
            let depths = at_vertices(patch, |corner| patch.water_depth(corner));
            let radii = at_vertices(patch, |corner| patch.water_position(corner, 0.0).length());
            let shade = |texel: &Texel| {
                inland_shade(sea, texel.blend(&depths), texel.blend(&radii) - sea_radius)
            };
            texels.iter().map(shade).collect()
        });
        nodes.push(add_body(document, &INLAND_WATER, &mesh, &atlas, &shades)?);
    }
    Ok(nodes)
}

/// Adds one body of water with its textures, and returns its node.
fn add_body(
    document: &mut Document,
    surface: &SurfaceMaterial,
    mesh: &GridMesh,
    atlas: &Atlas,
    shades: &[Shade],
) -> ImageResult<usize> {
    let textures = ColorTextures::add(document, surface.name, atlas, shades, |shade| *shade)?;
    let material = textures.add_material(document, surface, None);
    let primitive = primitive(document, mesh, atlas, material);
    Ok(add_surface(document, surface.name, primitive))
}

fn at_vertices(patch: &Patch, value_at: impl Fn(usize) -> f32) -> Vec<f32> {
    (0..patch.positions.len()).map(value_at).collect()
}

fn sea_shade(sea: &Sea, depth: f32) -> Shade {
    let mut shade = Water::Sea(depth).color(sea);
    let murk = ramp(0.0..MURKY_DEPTH, depth / sea.depth);
    let mut opacity = SEA_OPACITY.start.lerp(SEA_OPACITY.end, murk);
    if sea.foam > 0.0 {
        let foam = 1.0 - ramp(FOAM_DEPTHS, depth / sea.foam);
        let whiteness = 1.0.lerp(GLOWING_FOAM, shade.glow.min(1.0));
        shade.color = shade.color.mix(FOAM_COLOR, foam * whiteness);
        opacity = opacity.max(foam);
    }
    Shade::new(shade, share_byte(opacity + shade.glow))
}

fn inland_shade(sea: &Sea, depth: f32, height_over_sea: f32) -> Shade {
    let shade = Water::Inland(depth).color(sea);
    let opacity = (INLAND_OPACITY + shade.glow).min(1.0) * ramp(MOUTH_HEIGHTS, height_over_sea);
    Shade::new(shade, share_byte(opacity))
}

/// From 0 at the start of a range to 1 at its end.
fn ramp(range: Range<f32>, value: f32) -> f32 {
    f32::inverse_lerp(range.start, range.end, value).clamp(0.0, 1.0)
}
