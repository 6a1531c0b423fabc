//! The grids that paint lies on: six faces of cells for each paintable box and planet.
//!
//! A planet is painted as a cube map. Any other shape is projected onto the faces of its box, as
//! [`Primitive`] describes.

use crate::collision::Primitive;
use crate::cube_face::{face_axes, face_sign};
use apsis_movement::Solid;
use apsis_params::SharedVec;
use glam::{UVec2, UVec3, Vec2, Vec3};
use std::sync::Arc;

/// Cells along a side of a tile, the unit in which paint is stored and uploaded.
pub const TILE_SIZE: u32 = 16;
const CELLS_PER_METRE: f32 = 3.0;
/// A larger solid gets coarser cells.
const MAX_CELLS_PER_SIDE: f32 = 1024.0;
/// Stairs with up to this many steps to a cell get whole cells for each step, so that none spans two.
const MAX_ALIGNED_STEPS_PER_CELL: u32 = 3;
/// The weight of a cell whose surface lies square to its face. One on a slope is larger, and weighs more.
const FLAT_WEIGHT: u64 = 1024;

/// A rectangle of cells, with both corners in it.
#[derive(Clone, Copy)]
pub(crate) struct CellRange {
    pub first: UVec2,
    pub last: UVec2,
}

impl CellRange {
    pub fn intersection(self, other: Self) -> Self {
        Self {
            first: self.first.max(other.first),
            last: self.last.min(other.last),
        }
    }

    pub fn corners(self) -> [UVec2; 4] {
        [
            self.first,
            self.first.with_x(self.last.x),
            self.last.with_x(self.first.x),
            self.last,
        ]
    }

    /// Row by row.
    pub fn iter(self) -> impl Iterator<Item = UVec2> {
        (self.first.y..=self.last.y)
            .flat_map(move |y| (self.first.x..=self.last.x).map(move |x| UVec2::new(x, y)))
    }
}

/// A face with cells that look up. They are open, and score, where no other block stands on them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Floor {
    pub face: usize,
    /// Row by row.
    pub is_open: Arc<Vec<bool>>,
    /// The sum of the weights of the open cells.
    pub open_weight: u64,
}

impl Floor {
    pub fn closed(face: usize, size: UVec2) -> Self {
        Self {
            face,
            is_open: Arc::new(vec![false; size.element_product() as usize]),
            open_weight: 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PaintSurface {
    pub solid: Solid,
    /// Along each axis.
    pub cells: UVec3,
    /// A box's, or a planet's radius.
    pub(crate) half_extents: Vec3,
    pub(crate) primitive: Primitive,
    /// A box has one at most.
    pub(crate) floors: Vec<Floor>,
    /// The square metres that can score.
    pub(crate) area: f32,
}

impl PaintSurface {
    pub(crate) fn new(solid: Solid, primitive: Primitive, half_extents: Vec3) -> Self {
        let cells = (2.0 * half_extents * CELLS_PER_METRE)
            .ceil()
            .clamp(Vec3::ONE, Vec3::splat(MAX_CELLS_PER_SIDE));
        let mut cells = cells.as_uvec3();
        if let Primitive::Stairs(steps) = primitive {
            for axis in [1, 2] {
                let aligned = cells[axis].next_multiple_of(steps);
                if steps <= MAX_ALIGNED_STEPS_PER_CELL * cells[axis]
                    && aligned <= MAX_CELLS_PER_SIDE as u32
                {
                    cells[axis] = aligned;
                }
            }
        }
        Self {
            solid,
            cells,
            half_extents,
            primitive,
            floors: Vec::new(),
            area: 0.0,
        }
    }

    pub(crate) fn set_floors(&mut self, floors: Vec<Floor>) {
        self.area = 0.0;
        for floor in &floors {
            let [width, depth] = face_axes(floor.face).map(|axis| 2.0 * self.half_extents[axis]);
            let open_cells = floor.open_weight as f32 / FLAT_WEIGHT as f32;
            self.area += width * depth * open_cells / floor.is_open.len() as f32;
        }
        self.floors = floors;
    }

    /// A face's columns and rows.
    pub fn size(&self, face: usize) -> UVec2 {
        face_axes(face).map(|axis| self.cells[axis]).into()
    }

    pub(crate) fn all_cells(&self, face: usize) -> CellRange {
        CellRange {
            first: UVec2::ZERO,
            last: self.size(face) - 1,
        }
    }

    /// Its cells, with each face rounded up to whole tiles.
    pub(crate) fn padded_cell_count(&self) -> u32 {
        (0..6)
            .map(|face| {
                self.size(face)
                    .map(|side| side.next_multiple_of(TILE_SIZE))
                    .element_product()
            })
            .sum()
    }

    /// From -1 to 1 along each side of its face.
    pub(crate) fn cell_center(&self, face: usize, cell: UVec2) -> Vec2 {
        (cell.as_vec2() + 0.5) / self.size(face).as_vec2() * 2.0 - 1.0
    }

    /// Where the middle of a block's cell is on its surface, in the frame of its box.
    pub fn cell_position(&self, face: usize, cell: UVec2) -> Vec3 {
        self.primitive
            .unproject(self.half_extents, face, self.cell_center(face, cell))
    }

    /// The area of a block's cell, where [`FLAT_WEIGHT`] is that of the cell as its face has it.
    pub(crate) fn cell_weight(&self, face: usize, cell: UVec2) -> u64 {
        if self.primitive == Primitive::Box {
            return FLAT_WEIGHT;
        }
        self.primitive
            .surface_at(self.half_extents, face, self.cell_center(face, cell))
            .map_or(0, |point| {
                (FLAT_WEIGHT as f32 / point.normal[face / 2].abs()).round() as u64
            })
    }

    /// The middle of a cell, on the cube from -1 to 1.
    pub fn cube_point(&self, face: usize, cell: UVec2) -> Vec3 {
        let [u, v] = face_axes(face);
        let uv = self.cell_center(face, cell);
        let mut point = Vec3::splat(face_sign(face));
        point[u] = uv.x;
        point[v] = uv.y;
        point
    }

    /// The cell at a place from -1 to 1 on a face, or the nearest.
    pub(crate) fn cell_at(&self, face: usize, uv: Vec2) -> UVec2 {
        ((uv * 0.5 + 0.5) * self.size(face).as_vec2())
            .as_uvec2()
            .min(self.size(face) - 1)
    }

    /// The square millimetres that a cell scores.
    pub(crate) fn cell_score(&self, face: usize, cell: UVec2) -> i64 {
        let [width, depth] =
            face_axes(face).map(|axis| 2.0 * self.half_extents[axis] / self.cells[axis] as f32);
        let share = if let Solid::Planet(_) = self.solid {
            // The solid angle of a cube map's cell falls with the cube of its distance.
            let distance = self.cube_point(face, cell).length();
            1.0 / (distance * distance * distance)
        } else if let Some(floor) = self.floors.iter().find(|floor| floor.face == face)
            && floor.is_open[(cell.y * self.size(face).x + cell.x) as usize]
        {
            self.cell_weight(face, cell) as f32 / FLAT_WEIGHT as f32
        } else {
            0.0
        };
        (width * depth * share * 1e6) as i64
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PaintSurfaces {
    /// In the order of their solids.
    pub all: SharedVec<PaintSurface>,
    /// The square metres that can score.
    pub area: f32,
    /// Padded to tiles, and with those of the first solid that did not fit.
    pub(crate) total_cells: u32,
}

impl PaintSurfaces {
    pub(crate) fn new(all: SharedVec<PaintSurface>, total_cells: u32) -> Self {
        Self {
            area: total_area(&all),
            all,
            total_cells,
        }
    }

    /// Sums the area again, unless no surface's has changed.
    pub(crate) fn update_area(&mut self, before: &Self) {
        if self
            .all
            .differences(&before.all, |a, b| a.area != b.area)
            .next()
            .is_some()
        {
            self.area = total_area(&self.all);
        }
    }

    pub fn index_of(&self, solid: Solid) -> Option<usize> {
        self.all
            .binary_search_by_key(&solid, |surface| surface.solid)
    }
}

fn total_area(surfaces: &SharedVec<PaintSurface>) -> f32 {
    surfaces.iter().fold(0.0, |sum, surface| sum + surface.area)
}
