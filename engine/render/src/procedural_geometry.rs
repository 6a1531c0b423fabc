//! The sizes of the geometry that vertex shaders generate from the vertex index, with no buffer.

use wgpu::RenderPass;

pub(crate) const TRIANGLE_VERTICES: u32 = 3;
pub(crate) const QUAD_VERTICES: u32 = 6;
/// The endless water is a fan of this many triangles.
pub(crate) const WATER_TRIANGLES: u32 = 4;
/// How far the sun's quad and its corona reach, in radii of the sun.
pub(crate) const SUN_CORONA_RADII: f32 = 3.5;

/// The quads along each side of the patch over a diver.
pub(crate) const BULGE_GRID_SIZE: u32 = 24;
/// The strips of five vertices that a tuft, a flower or a pebble is made of.
pub(crate) const TUFT_BLADES: u32 = 6;
/// The side of the box round the eye that motes fill, in metres.
pub(crate) const MOTE_BOX_SIZE: f32 = 26.0;

pub(crate) const ATMOSPHERE_GRID: StripGrid = StripGrid {
    columns: 40,
    rows: 28,
};
pub(crate) const CLOUD_GRID: StripGrid = StripGrid {
    columns: 40,
    rows: 20,
};
pub(crate) const RING_GRID: StripGrid = StripGrid {
    columns: 64,
    rows: 1,
};

/// A grid of quads, drawn as one instance of a triangle strip for each row.
#[derive(Clone, Copy)]
pub(crate) struct StripGrid {
    pub columns: u32,
    pub rows: u32,
}

impl StripGrid {
    pub fn draw(self, pass: &mut RenderPass<'_>) {
        pass.draw(0..2 * (self.columns + 1), 0..self.rows);
    }

    /// With half as many columns. The bound index buffer must hold [`every_other_column`].
    pub fn draw_coarsely(self, pass: &mut RenderPass<'_>) {
        pass.draw_indexed(0..2 * (self.columns / 2 + 1), 0, 0..self.rows);
    }
}

/// The indices of a strip that skips every other column, enough for the atmosphere or the clouds.
/// Users' shaders may hold the grids' sizes themselves, so the sizes cannot depend on the quality.
pub(crate) fn every_other_column() -> Vec<u16> {
    let columns = ATMOSPHERE_GRID.columns.max(CLOUD_GRID.columns) as u16;
    (0..=columns)
        .step_by(2)
        .flat_map(|column| [2 * column, 2 * column + 1])
        .collect()
}
