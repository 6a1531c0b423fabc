//! The grids that paint lies on: six faces for each paintable box and planet.

use crate::{Cuboid, Level, Solid};
use glam::{UVec2, UVec3, Vec2, Vec3};
use std::sync::Arc;

const CELLS_PER_METRE: f32 = 3.0;
/// Along one side. A larger solid gets coarser cells.
const MOST_CELLS: f32 = 1024.0;
/// In the whole level. Solids past this take no paint.
const MOST_IN_ALL: u32 = 24_000_000;
/// A face that looks up more squarely than this is floor, and scores.
const FLOOR_COS: f32 = 0.7;

/// A planet is painted as the cube round it, seen from its centre.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub solid: Solid,
    /// Along each axis.
    pub cells: UVec3,
    /// A box's half size, or a planet's radius.
    pub(super) half: Vec3,
    /// A box's face that is floor, with each of its cells that no other box stands on.
    floor: Option<(usize, Arc<Vec<bool>>)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheets {
    /// In the order of their solids.
    pub all: Vec<Sheet>,
    /// The square metres that can score.
    pub area: f32,
}

/// Faces are numbered by axis, with the positive side first. These are the two axes that one runs along.
pub(super) fn sides(face: usize) -> [usize; 2] {
    [(face / 2 + 1) % 3, (face / 2 + 2) % 3]
}

/// A vector along a face's two sides, and out of it.
pub(super) fn on_face(face: usize, vector: Vec3) -> Vec3 {
    let [u, v] = sides(face);
    Vec3::new(
        vector[u],
        vector[v],
        if face.is_multiple_of(2) {
            vector[face / 2]
        } else {
            -vector[face / 2]
        },
    )
}

pub(super) fn face_toward(local: Vec3) -> usize {
    let axis = local.abs().max_position();
    2 * axis + usize::from(local[axis] < 0.0)
}

impl Sheet {
    pub fn size(&self, face: usize) -> UVec2 {
        sides(face).map(|side| self.cells[side]).into()
    }

    /// The middle of a cell, on the cube from -1 to 1.
    pub fn on_cube(&self, face: usize, cell: UVec2) -> Vec3 {
        let mut point = Vec3::splat(if face.is_multiple_of(2) { 1.0 } else { -1.0 });
        let [u, v] = sides(face);
        let place = (cell.as_vec2() + 0.5) / self.size(face).as_vec2() * 2.0 - 1.0;
        (point[u], point[v]) = place.into();
        point
    }

    /// The cell at a place from -1 to 1 on a face, or the nearest.
    pub(super) fn cell_at(&self, face: usize, place: Vec2) -> UVec2 {
        ((place * 0.5 + 0.5) * self.size(face).as_vec2())
            .as_uvec2()
            .min(self.size(face) - 1)
    }

    /// The square millimetres that a cell scores.
    pub(super) fn weight(&self, face: usize, cell: UVec2) -> i64 {
        let [u, v] = sides(face).map(|side| 2.0 * self.half[side] / self.cells[side] as f32);
        let share = match (&self.floor, self.solid) {
            (_, Solid::Planet(_)) => {
                let distance = self.on_cube(face, cell).length();
                1.0 / (distance * distance * distance)
            }
            (Some((floor, open)), _) => {
                f32::from(*floor == face && open[(cell.y * self.size(face).x + cell.x) as usize])
            }
            (None, _) => 0.0,
        };
        (u * v * share * 1e6) as i64
    }

    fn of(solid: Solid, half: Vec3) -> Self {
        Self {
            solid,
            half,
            cells: (2.0 * half * CELLS_PER_METRE)
                .ceil()
                .clamp(Vec3::ONE, Vec3::splat(MOST_CELLS))
                .as_uvec3(),
            floor: None,
        }
    }

    fn find_floor(&mut self, level: &Level, home: &Cuboid) {
        let up = level.up(home.center);
        let face = face_toward(home.rotation.conjugate() * up);
        if (home.rotation.conjugate() * up).abs().max_element() < FLOOR_COS {
            return;
        }
        let size = self.size(face);
        let mut open = vec![true; size.element_product() as usize];
        let still = level.solids_near(home, 0.1).into_iter().filter(|other| {
            *other != self.solid && level.top_speed(*other) + level.top_speed(self.solid) == 0.0
        });
        for other in still
            .filter(|other| level.triangles(*other).is_none())
            .filter_map(|other| level.cuboid(other, 0.0))
        {
            let [low, high] = [-1.0, 1.0]
                .map(|sign| (home.to_local(other.center) + sign * other.half.length()) / self.half);
            let [low, high] = [low, high]
                .map(|corner| self.cell_at(face, sides(face).map(|side| corner[side]).into()));
            for cell in
                (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| UVec2::new(x, y)))
            {
                let over = home.to_world(self.on_cube(face, cell) * self.half) + up * 0.05;
                open[(cell.y * size.x + cell.x) as usize] &=
                    other.to_local(over).abs().cmpgt(other.half).any();
            }
        }
        self.floor = Some((face, Arc::new(open)));
    }
}

impl Sheets {
    pub(crate) fn new(level: &Level) -> Self {
        let layout = level.layout();
        let blocks = layout
            .blocks
            .iter()
            .enumerate()
            .filter(|(_, block)| block.paintable && !block.scenery);
        let planets = layout
            .planets
            .iter()
            .zip(level.planets())
            .enumerate()
            .filter(|(_, (placed, _))| placed.paintable);
        let planets = planets.map(|(index, (_, globe))| {
            Sheet::of(
                Solid::Planet(index),
                Vec3::splat(globe.terrain.flooding(0.6).max(globe.sea)),
            )
        });
        let mut sheets = Self::default();
        let mut cells = 0;
        for mut sheet in blocks
            .map(|(index, block)| Sheet::of(Solid::Block(index), block.size / 2.0))
            .chain(planets)
        {
            cells += (0..6)
                .map(|face| {
                    sheet
                        .size(face)
                        .map(|side| side.next_multiple_of(super::TILE))
                        .element_product()
                })
                .sum::<u32>();
            if cells > MOST_IN_ALL {
                break;
            }
            if let Solid::Block(index) = sheet.solid {
                sheet.find_floor(level, &layout.blocks[index].home());
            }
            sheets.area += match (&sheet.floor, sheet.solid) {
                (_, Solid::Planet(index)) => {
                    4.0 * std::f32::consts::PI
                        * sheet.half.x
                        * sheet.half.x
                        * (1.0 - layout.planets[index].planet.sea.level)
                }
                (Some((face, open)), _) => {
                    let [u, v] = sides(*face).map(|side| 2.0 * sheet.half[side]);
                    u * v * open.iter().filter(|open| **open).count() as f32 / open.len() as f32
                }
                (None, _) => 0.0,
            };
            sheets.all.push(sheet);
        }
        sheets
    }

    pub fn index_of(&self, solid: Solid) -> Option<usize> {
        self.all
            .binary_search_by_key(&solid, |sheet| sheet.solid)
            .ok()
    }
}
