//! A planet's colours as a lookup texture, so that editing them does not touch the mesh.

use apsis_planet::{EmissiveColor, Planet};
use apsis_scene::{COLOR_TABLE_ROWS, Image, MAX_GLOW};

/// Steps of height.
const COLUMNS: u32 = 256;
const SEA_ROW: u32 = COLOR_TABLE_ROWS - 1;

pub fn color_table(planet: &Planet) -> Image {
    let mut pixels = Vec::with_capacity((COLUMNS * COLOR_TABLE_ROWS * 4) as usize);
    for row in 0..COLOR_TABLE_ROWS {
        let latitude = (row as f32 / (SEA_ROW - 1) as f32 - 0.5) * 180.0;
        for column in 0..COLUMNS {
            let position = column as f32 / (COLUMNS - 1) as f32;
            let EmissiveColor { color, glow } = if row == SEA_ROW {
                planet.sea.color_at(position)
            } else {
                planet.colors.level_color(position, latitude)
            };
            let [red, green, blue] = color.0;
            pixels.extend([red, green, blue, (glow / MAX_GLOW * 255.0) as u8]);
        }
    }
    Image {
        width: COLUMNS,
        height: COLOR_TABLE_ROWS,
        mip_levels: 1,
        pixels,
        alpha_tested: false,
    }
}
