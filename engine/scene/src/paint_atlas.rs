//! All the paint in a level, laid out in one texture.

use glam::{UVec2, Vec4};
use std::sync::Arc;

/// Cells along a side of a tile of paint. A cell is one texel.
pub const PAINT_TILE_SIZE: u32 = 16;

/// Row by row, the strength of the first team's paint, or if negative of the second team's.
pub type PaintCells = [i8; (PAINT_TILE_SIZE * PAINT_TILE_SIZE) as usize];

#[derive(Clone, Debug)]
pub struct PaintTile {
    /// The texel of its first cell.
    pub origin: UVec2,
    pub cells: Arc<PaintCells>,
}

#[derive(Clone, Debug, Default)]
pub struct PaintAtlas {
    /// In texels.
    pub size: UVec2,
    /// The rectangle of each face, as x, y, width and height in texels. A paintable solid has six
    /// faces, in the order +X, -X, +Y, -Y, +Z, -Z. A face spans the two axes that follow its own.
    pub faces: Arc<Vec<Vec4>>,
    /// Only the tiles that have paint.
    pub tiles: Vec<PaintTile>,
}
