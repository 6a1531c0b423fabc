//! The world's paint, packed into one texture.

use apsis_scene::Canvas;
use apsis_sim::{Paint, Sheets, TILE};
use glam::{UVec2, Vec4};
use std::sync::Arc;

/// The longest side that every adapter's textures may have.
const WIDEST: u32 = 8192;

/// Faces go onto shelves, the tallest first.
pub(crate) fn canvas(sheets: &Sheets, paint: &Paint) -> Canvas {
    let sizes: Vec<_> = sheets
        .all
        .iter()
        .flat_map(|sheet| (0..6).map(|face| sheet.size(face)))
        .collect();
    let room = |face: usize| sizes[face].map(|side| side.next_multiple_of(TILE));
    let mut order: Vec<_> = (0..sizes.len()).collect();
    order.sort_by_key(|face| std::cmp::Reverse(room(*face).y));
    let (area, widest) = order.iter().fold((0, 0), |(area, widest), face| {
        (
            area + room(*face).element_product(),
            room(*face).x.max(widest),
        )
    });
    let width = (area.isqrt() * 5 / 4)
        .max(widest)
        .next_multiple_of(TILE)
        .min(WIDEST);

    let mut faces = vec![Vec4::ZERO; sizes.len()];
    let mut next = UVec2::ZERO;
    let mut height = 0;
    for face in order {
        if next.x + room(face).x > width {
            next = UVec2::new(0, height);
        }
        if next.y + room(face).y <= WIDEST {
            faces[face] = (
                next.as_vec2(),
                sizes[face].as_vec2().x,
                sizes[face].as_vec2().y,
            )
                .into();
            next.x += room(face).x;
            height = height.max(next.y + room(face).y);
        }
    }
    let tiles = paint.tiles.iter().filter_map(|(place, tile)| {
        let face = faces
            .get(usize::from(place.sheet) * 6 + usize::from(place.face))
            .filter(|face| face.z > 0.0)?;
        Some((
            UVec2::new(face.x as u32, face.y as u32)
                + UVec2::new(place.column.into(), place.row.into()) * TILE,
            tile.clone(),
        ))
    });
    Canvas {
        size: UVec2::new(width, height),
        tiles: tiles.collect(),
        faces: Arc::new(faces),
    }
}
