//! A planet's colours as lookup textures, so that editing them does not touch the mesh.

use apsis_params::Color;
use apsis_planet::{EmissiveColor, ICE_COLOR, LAVA_COLOR, Planet, TerrainColors, sample_gradient};
use apsis_scene::{COLOR_TABLE_ROWS, Image, MAX_GLOW};

/// Steps of height.
const COLUMNS: u32 = 256;
const SEA_ROW: u32 = COLOR_TABLE_ROWS - 1;
const BIOME_ROWS: u32 = TerrainColors::MAX_BIOMES as u32 + 1;

/// A row for each step of latitude, and one for the sea.
pub fn color_table(planet: &Planet) -> Image {
    table(COLOR_TABLE_ROWS, |row, position| {
        if row == SEA_ROW {
            return planet.sea.color_at(position);
        }
        let latitude = (row as f32 / (SEA_ROW - 1) as f32 - 0.5) * 180.0;
        planet.colors.level_color(position, latitude)
    })
}

/// A row for each biome, and then for ash, ice, lava and slippery ice. The last is black if the ice is firm.
pub fn cover_color_table(planet: &Planet) -> Image {
    let colors = &planet.colors;
    let slippery = planet.ice.slippery_color().unwrap_or(EmissiveColor {
        color: Color::hex(0),
        glow: 0.0,
    });
    let marks = [colors.ash(), ICE_COLOR, LAVA_COLOR, slippery];
    table(BIOME_ROWS + marks.len() as u32, |row, position| {
        match row.checked_sub(BIOME_ROWS) {
            Some(mark) => marks[mark as usize],
            None => sample_gradient(
                colors.gradients().nth(row as usize).unwrap_or(&[]),
                position,
            ),
        }
    })
}

fn table(rows: u32, color_at: impl Fn(u32, f32) -> EmissiveColor) -> Image {
    let mut pixels = Vec::with_capacity((COLUMNS * rows * 4) as usize);
    for row in 0..rows {
        for column in 0..COLUMNS {
            let EmissiveColor { color, glow } = color_at(row, column as f32 / (COLUMNS - 1) as f32);
            let [red, green, blue] = color.0;
            pixels.extend([red, green, blue, (glow / MAX_GLOW * 255.0) as u8]);
        }
    }
    Image {
        width: COLUMNS,
        height: rows,
        mip_levels: 1,
        pixels,
        alpha_tested: false,
    }
}
