//! A grid of cells over the whole sphere, in which every cell finds its neighbours at fixed offsets.
//!
//! Each cube face has a border of ghost cells, which repeat the cells across its seams.

use crate::grid::{FACES, Grid, angle_share, project};
use glam::{Vec2, Vec3};
use std::f64::consts::FRAC_PI_4;
use std::ops::Range;

/// Cells along the edge of a block.
const BLOCK: usize = 32;

#[derive(Debug)]
pub(super) struct CubeGrid {
    /// Along a face's edge, without the ghosts.
    pub cells: usize,
    /// From one row to the next.
    pub stride: usize,
    /// For a ghost, the cell that it repeats; for any other cell, itself.
    pub owners: Vec<u32>,
    ghosts: Vec<u32>,
    /// Where the middle of each column lies on the cube, from -1 to 1.
    middles: Vec<f32>,
    lines: Grid,
}

/// The four cells round a direction, with their bilinear weights.
pub(super) type Corners = [(usize, f32); 4];

impl CubeGrid {
    pub fn new(cells: usize) -> Self {
        let stride = cells + 2;
        let middle = |index: usize| {
            libm::tan(((2 * index + 1) as f64 / cells as f64 - 1.0) * FRAC_PI_4) as f32
        };
        let mut grid = Self {
            cells,
            stride,
            owners: (0..(FACES.len() * stride * stride) as u32).collect(),
            ghosts: Vec::new(),
            middles: (0..cells).map(middle).collect(),
            lines: Grid::new(cells as u32 + 1),
        };
        for face in 0..FACES.len() {
            grid.link_ghosts(face);
        }
        grid
    }

    fn link_ghosts(&mut self, face: usize) {
        let axes = &FACES[face];
        let inward = axes.normal * self.middles[self.cells - 1];
        let sides = [(0, 1, -1.0), (self.cells + 1, self.cells, 1.0)];
        let mut links = Vec::new();
        for (border, inside, sign) in sides {
            for (index, &middle) in self.middles.iter().enumerate() {
                let past_u = self.cell_at(inward + axes.u * sign + axes.v * middle);
                let past_v = self.cell_at(inward + axes.v * sign + axes.u * middle);
                links.push((self.index(face, border, index + 1), past_u));
                links.push((self.index(face, index + 1, border), past_v));
            }
            // Only three cells meet at a cube's corner, so the ghost there repeats the face's own.
            for (row, inside_row, _) in sides {
                links.push((
                    self.index(face, border, row),
                    self.index(face, inside, inside_row),
                ));
            }
        }
        for (ghost, owner) in links {
            self.owners[ghost] = owner as u32;
            self.ghosts.push(ghost as u32);
        }
    }

    /// The length of an array with a value for each cell and ghost.
    pub fn len(&self) -> usize {
        self.owners.len()
    }

    fn index(&self, face: usize, column: usize, row: usize) -> usize {
        (face * self.stride + row) * self.stride + column
    }

    /// The width of a typical cell on the unit sphere.
    pub fn cell_size(&self) -> f32 {
        1.45 / self.cells as f32
    }

    /// The cells of each row, without the ghosts.
    pub fn rows(&self) -> impl Iterator<Item = Range<usize>> {
        (0..FACES.len() * self.cells).map(|row| {
            let first = self.index(row / self.cells, 1, row % self.cells + 1);
            first..first + self.cells
        })
    }

    /// The cells in square blocks, each of which is quick to sample.
    pub fn blocks(&self) -> impl Iterator<Item = Vec<usize>> {
        let per_edge = self.cells / BLOCK;
        (0..FACES.len() * per_edge * per_edge).map(move |block| {
            let column = block % per_edge * BLOCK + 1;
            let row = block / per_edge % per_edge * BLOCK + 1;
            let first = self.index(block / per_edge / per_edge, column, row);
            (0..BLOCK * BLOCK)
                .map(|at| first + at / BLOCK * self.stride + at % BLOCK)
                .collect()
        })
    }

    /// The offsets of a cell's neighbours: four along the grid, then four diagonal.
    pub fn offsets(&self) -> [isize; 8] {
        let down = self.stride as isize;
        [1, -1, down, -down, down + 1, down - 1, -down + 1, -down - 1]
    }

    pub fn neighbours(&self, cell: usize) -> [usize; 8] {
        self.offsets()
            .map(|offset| self.owners[cell.wrapping_add_signed(offset)] as usize)
    }

    pub fn direction(&self, cell: usize) -> Vec3 {
        let face = &FACES[cell / (self.stride * self.stride)];
        let u = self.middles[cell % self.stride - 1];
        let v = self.middles[cell / self.stride % self.stride - 1];
        (face.normal + face.u * u + face.v * v).normalize()
    }

    pub fn cell_at(&self, direction: Vec3) -> usize {
        let point = self.lines.locate(direction);
        self.index(point.face, point.u + 1, point.v + 1)
    }

    pub fn fill_ghosts<T: Copy>(&self, values: &mut [T]) {
        for &ghost in &self.ghosts {
            values[ghost as usize] = values[self.owners[ghost as usize] as usize];
        }
    }

    #[inline]
    pub fn corners(&self, direction: Vec3) -> Corners {
        let (face, on_face) = project(direction);
        let angles = Vec2::new(angle_share(on_face.x), angle_share(on_face.y));
        let position = (angles + 1.0) * (self.cells as f32 / 2.0) + 0.5;
        let (column, row) = (position.x as u32, position.y as u32);
        let first = self.index(face, column as usize, row as usize);
        let right = position.x - column as f32;
        let down = position.y - row as f32;
        let mut corners = [
            (first, (1.0 - right) * (1.0 - down)),
            (first + 1, right * (1.0 - down)),
            (first + self.stride, (1.0 - right) * down),
            (first + self.stride + 1, right * down),
        ];
        // At a cube's corner the three real cells share the ghost's weight, so that the faces agree.
        let is_at_edge = |line: u32| line == 0 || line as usize == self.cells;
        if is_at_edge(column) && is_at_edge(row) {
            let ghost = usize::from(column > 0) + 2 * usize::from(row > 0);
            let share = corners[ghost].1 / 3.0;
            corners = corners.map(|(cell, weight)| (cell, weight + share));
            corners[ghost].1 = 0.0;
        }
        corners
    }

    /// The ghosts of `values` must be filled.
    #[inline]
    pub fn interpolate(&self, values: &[f32], direction: Vec3) -> f32 {
        self.corners(direction)
            .iter()
            .map(|&(cell, weight)| values[cell] * weight)
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_a_neighbour_of_each_of_its_neighbours_across_every_seam() {
        for cells in [4, 32, 256] {
            let grid = CubeGrid::new(cells);
            let mut with_seven = 0;
            for cell in grid.rows().flatten() {
                let mut others = grid.neighbours(cell).to_vec();
                others.sort_unstable();
                others.dedup();
                others.retain(|&other| other != cell);
                assert!(others.len() >= 7);
                with_seven += usize::from(others.len() == 7);
                for other in others {
                    assert!(grid.neighbours(other).contains(&cell));
                    let distance = grid.direction(cell).distance(grid.direction(other));
                    assert!(distance < 2.0 * grid.cell_size());
                }
            }
            // Three at each of the cube's corners.
            assert_eq!(with_seven, 24);
        }
    }

    #[test]
    fn a_cell_is_found_from_its_direction() {
        let grid = CubeGrid::new(32);
        for cell in grid.rows().flatten() {
            assert_eq!(grid.cell_at(grid.direction(cell)), cell);
        }
    }

    #[test]
    fn interpolation_is_continuous_across_every_seam_up_to_the_corners() {
        let grid = CubeGrid::new(16);
        let mut rng = fastrand::Rng::with_seed(1);
        let mut values: Vec<f32> = (0..grid.len()).map(|_| rng.f32()).collect();
        grid.fill_ghosts(&mut values);
        for face in FACES {
            let sides = [face.u, -face.u, face.v, -face.v];
            for outward in sides {
                for step in -200..=200 {
                    let along = face.normal.cross(outward) * (step as f32 / 200.0);
                    let [inside, outside] = [0.9999, 1.0001].map(|reach| {
                        grid.interpolate(&values, face.normal + outward * reach + along)
                    });
                    assert!((inside - outside).abs() < 0.01, "{inside} and {outside}");
                    assert!((0.0..=1.0).contains(&inside));
                }
            }
        }
    }
}
