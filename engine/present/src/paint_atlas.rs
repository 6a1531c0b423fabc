//! Packs every paintable face of a level into one texture atlas.

use apsis_scene::{PaintAtlas, PaintTile};
use apsis_sim::{Paint, PaintSurface, PaintSurfaces, SharedVec, TILE_SIZE};
use glam::{UVec2, Vec4};
use std::cmp::Reverse;
use std::sync::Arc;

/// The longest side of a texture that every adapter supports, less the rows of the paint sample.
const MAX_ATLAS_SIZE: u32 = 8192 - 4 * TILE_SIZE;
const FACES_PER_SOLID: usize = 6;

/// Where each face is in the atlas. It is packed again only when a surface's grid changes.
#[derive(Clone, Default)]
pub(crate) struct AtlasLayout {
    surfaces: SharedVec<PaintSurface>,
    size: UVec2,
    faces: Arc<Vec<Vec4>>,
}

impl AtlasLayout {
    pub fn pack(&mut self, surfaces: &PaintSurfaces, paint: &Paint) -> PaintAtlas {
        if !self.has_same_grids(&surfaces.all) {
            let mut sizes = Vec::new();
            for surface in surfaces.all.iter() {
                for face in 0..FACES_PER_SOLID {
                    sizes.push(surface.size(face));
                }
            }
            let (size, faces) = pack_shelves(&sizes);
            self.size = size;
            self.faces = Arc::new(faces);
        }
        self.surfaces = surfaces.all.clone();
        PaintAtlas {
            size: self.size,
            tiles: place_tiles(&self.faces, paint),
            faces: self.faces.clone(),
        }
    }

    fn has_same_grids(&self, surfaces: &SharedVec<PaintSurface>) -> bool {
        let mut changed = surfaces.differences(&self.surfaces, |a, b| a.cells != b.cells);
        surfaces.len() == self.surfaces.len() && changed.next().is_none()
    }
}

fn place_tiles(faces: &[Vec4], paint: &Paint) -> Vec<PaintTile> {
    let mut tiles = Vec::with_capacity(paint.tiles.len());
    for (key, cells) in &paint.tiles {
        let index = usize::from(key.surface) * FACES_PER_SOLID + usize::from(key.face);
        let Some(face) = faces.get(index) else {
            continue;
        };
        let is_packed = face.z > 0.0;
        if is_packed {
            let face_origin = UVec2::new(face.x as u32, face.y as u32);
            tiles.push(PaintTile {
                origin: face_origin + UVec2::new(key.column.into(), key.row.into()) * TILE_SIZE,
                cells: cells.clone(),
            });
        }
    }
    tiles
}

/// Shelf packing, tallest first. Returns the size of the atlas, and for each face its x, y, width
/// and height, which are all zero if it does not fit.
fn pack_shelves(sizes: &[UVec2]) -> (UVec2, Vec<Vec4>) {
    let padded: Vec<UVec2> = sizes
        .iter()
        .map(|size| size.map(|side| side.next_multiple_of(TILE_SIZE)))
        .collect();
    let area: u32 = padded.iter().map(|size| size.element_product()).sum();
    let widest = padded.iter().map(|size| size.x).max().unwrap_or(0);
    // A quarter wider than a square, since shelves waste some space.
    let width = (area.isqrt() * 5 / 4)
        .max(widest)
        .next_multiple_of(TILE_SIZE)
        .min(MAX_ATLAS_SIZE);

    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order.sort_by_key(|face| Reverse(padded[*face].y));
    let mut rectangles = vec![Vec4::ZERO; sizes.len()];
    let mut cursor = UVec2::ZERO;
    let mut height = 0;
    for face in order {
        let slot = padded[face];
        if cursor.x + slot.x > width {
            cursor = UVec2::new(0, height);
        }
        if cursor.y + slot.y <= MAX_ATLAS_SIZE {
            rectangles[face] = Vec4::from((cursor.as_vec2(), sizes[face].as_vec2()));
            cursor.x += slot.x;
            height = height.max(cursor.y + slot.y);
        }
    }
    (UVec2::new(width, height), rectangles)
}
