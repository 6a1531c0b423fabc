//! The constants that Rust declares for the shaders.

use super::declarations::global_names;
use crate::features::Features;
use crate::procedural_geometry::{
    ATMOSPHERE_GRID, CLOUD_GRID, RING_GRID, SUN_CORONA_RADII, WATER_TRIANGLES,
};
use apsis_planet::{BANK_HEIGHT, CLIFF_BLEND_OFFSET, CLIFF_BLEND_WIDTH};
use apsis_scene::{DebugView, Image, MAX_GLOW, NEAR_PLANE, Pattern, PatternShape, Vertex};

const INTEGERS: &[(&str, u32)] = &[
    ("ALL_SHADER_FEATURES", Features::all().bits()),
    ("DEBUG_VIEW_LIT", DebugView::Lit as u32),
    ("DEBUG_VIEW_NORMALS", DebugView::Normals as u32),
    ("DEBUG_VIEW_DEPTH", DebugView::Depth as u32),
    ("DEBUG_VIEW_SHADOW_MAP", DebugView::ShadowMap as u32),
    ("DEBUG_VIEW_WIREFRAME", DebugView::Wireframe as u32),
    ("BOX_PATTERN_PANEL", Pattern::Panel as u32),
    ("BOX_PATTERN_TILES", Pattern::Tiles as u32),
    ("BOX_PATTERN_STONE", Pattern::Stone as u32),
    ("BOX_PATTERN_TURF", Pattern::Turf as u32),
    ("BOX_PATTERN_STRIPES", Pattern::Stripes as u32),
    ("BOX_PATTERN_LAMP", Pattern::Lamp as u32),
    ("BOX_PATTERN_LATTICE", Pattern::Lattice as u32),
    ("BOX_PATTERN_WOOD", Pattern::Wood as u32),
    ("BOX_PATTERN_METAL", Pattern::Metal as u32),
    ("BOX_PATTERN_BRICK", Pattern::Brick as u32),
    ("BOX_PATTERN_ROCK", Pattern::Rock as u32),
    ("BOX_PATTERN_CONCRETE", Pattern::Concrete as u32),
    ("BOX_PATTERN_SAND", Pattern::Sand as u32),
    ("BOX_PATTERN_SNOW", Pattern::Snow as u32),
    ("BLOCK_SHAPE_WEDGE", PatternShape::Wedge.number()),
    ("BLOCK_SHAPE_STAIRS", PatternShape::Stairs(1).number()),
    ("BLOCK_SHAPE_CYLINDER", PatternShape::Cylinder.number()),
    ("BLOCK_SHAPE_SPHERE", PatternShape::Sphere.number()),
    ("VERTEX_ACCENT_MARK", Vertex::ACCENT as u32),
    ("ATMOSPHERE_GRID_COLUMNS", ATMOSPHERE_GRID.columns),
    ("ATMOSPHERE_GRID_ROWS", ATMOSPHERE_GRID.rows),
    ("CLOUD_GRID_COLUMNS", CLOUD_GRID.columns),
    ("CLOUD_GRID_ROWS", CLOUD_GRID.rows),
    ("RING_GRID_COLUMNS", RING_GRID.columns),
    ("WATER_FAN_TRIANGLES", WATER_TRIANGLES),
];

const FLOATS: &[(&str, f32)] = &[
    ("CAMERA_NEAR_PLANE", NEAR_PLANE),
    ("CLIFF_BLEND_OFFSET", CLIFF_BLEND_OFFSET),
    ("CLIFF_BLEND_WIDTH", CLIFF_BLEND_WIDTH),
    ("COLOR_TABLE_MAX_GLOW", MAX_GLOW),
    ("RIVER_BANK_HEIGHT", BANK_HEIGHT),
    ("SUN_CORONA_RADII", SUN_CORONA_RADII),
    ("TEXTURE_ALPHA_CUTOFF", Image::ALPHA_CUTOFF),
];

/// WGSL declarations of the constants, leaving out any name that `source` declares itself, as
/// users' copies of older shaders do.
pub(super) fn missing_from(source: &str, is_detailed: bool) -> String {
    let declared = global_names(source);
    let mut text = String::new();
    let mut declare = |name: &str, literal: String| {
        if !declared.contains(name) {
            text += &format!("const {name} = {literal};\n");
        }
    };
    declare("DETAILED", is_detailed.to_string());
    for (name, feature) in Features::all().iter_names() {
        declare(name, format!("{}u", feature.bits()));
    }
    for (name, value) in INTEGERS.iter().chain(super::limits::INTEGERS) {
        declare(name, format!("{value}u"));
    }
    for (name, value) in FLOATS.iter().chain(super::limits::FLOATS) {
        declare(name, format!("{value:?}"));
    }
    text
}
