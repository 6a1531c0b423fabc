//! A shape's triangles, computed a patch at a time and kept.

use crate::grid::{FACES, Grid};
use crate::{Heights, Shape};
use glam::Vec3;
use rayon::prelude::*;
use std::sync::{Arc, OnceLock};

/// Cells along a patch's edge.
const PATCH: usize = 32;
/// The resolution of the sample that fixes the height range, whatever the planet's own is.
const COARSE: u32 = 25;

/// A square of the grid: the unit of computing, culling and drawing.
#[derive(Debug)]
pub struct Patch {
    /// Row by row, relative to the planet's centre.
    pub positions: Vec<Vec3>,
    /// Vertices in a row.
    pub width: usize,
    /// The least and greatest distance of a vertex from the centre.
    pub radii: (f32, f32),
}

impl Patch {
    /// Anticlockwise from outside. The two triangles of a cell start at different corners.
    fn cell(&self, column: usize, row: usize) -> [[usize; 3]; 2] {
        let low = row * self.width + column;
        let high = low + self.width;
        match (row + column) % 2 {
            0 => [[low + 1, high + 1, low], [high, low, high + 1]],
            _ => [[low, low + 1, high], [high + 1, high, low + 1]],
        }
    }

    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        let rows = self.positions.len() / self.width;
        (0..rows - 1).flat_map(move |row| (0..self.width - 1).flat_map(move |column| self.cell(column, row)))
    }
}

/// Positions are relative to the planet's centre.
#[derive(Debug)]
pub struct Terrain {
    shape: Shape,
    grid: Grid,
    heights: Heights,
    range: OnceLock<(f32, f32)>,
    patches: Vec<OnceLock<Arc<Patch>>>,
}

impl Terrain {
    /// Computes nothing yet.
    pub fn new(shape: &Shape) -> Self {
        let grid = Grid::new(shape.resolution);
        let across = grid.cells().div_ceil(PATCH);
        let patches = (0..6 * across * across).map(|_| OnceLock::new()).collect();
        Self { shape: shape.clone(), grid, heights: Heights::new(shape), range: OnceLock::new(), patches }
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Counted once where faces and patches meet.
    pub fn vertex_count(&self) -> usize {
        self.triangle_count() / 2 + 2
    }

    pub fn triangle_count(&self) -> usize {
        12 * self.grid.cells() * self.grid.cells()
    }

    /// The radii of the lowest and highest ground in a fixed coarse sample. Colours span this.
    pub fn height_range(&self) -> (f32, f32) {
        *self.range.get_or_init(|| {
            let (grid, n) = (Grid::new(COARSE), COARSE as usize);
            let directions = (0..6 * n * n).map(|i| grid.direction(i / (n * n), i % n, i / n % n));
            extremes(&self.heights.radii(&directions.collect()))
        })
    }

    /// No ground lies further from the centre than this.
    pub fn ceiling(&self) -> f32 {
        self.heights.ceiling
    }

    /// Every patch, computed on all cores. `None` if `cancelled` said so on the way.
    pub fn patches(&self, cancelled: &(dyn Fn() -> bool + Sync)) -> Option<Vec<Arc<Patch>>> {
        (0..self.patches.len()).into_par_iter().map(|i| (!cancelled()).then(|| self.patch(i).clone())).collect()
    }

    /// The share of the patches computed so far.
    pub fn progress(&self) -> f32 {
        self.patches.iter().filter(|patch| patch.get().is_some()).count() as f32 / self.patches.len() as f32
    }

    fn patch(&self, index: usize) -> &Arc<Patch> {
        self.patches[index].get_or_init(|| {
            let across = self.grid.cells().div_ceil(PATCH);
            let lines = |patch: usize| patch * PATCH..((patch + 1) * PATCH).min(self.grid.cells()) + 1;
            let (face, columns, rows) =
                (index / (across * across), lines(index % across), lines(index / across % across));
            let mut positions = Vec::with_capacity(columns.len() * rows.len());
            for v in rows {
                positions.extend(columns.clone().map(|u| self.grid.direction(face, u, v)));
            }
            let radii = self.heights.radii(&positions.iter().copied().collect());
            positions.iter_mut().zip(&radii).for_each(|(position, radius)| *position *= radius);
            Arc::new(Patch { positions, width: columns.len(), radii: extremes(&radii) })
        })
    }

    fn cell(&self, face: usize, u: usize, v: usize) -> [[Vec3; 3]; 2] {
        let across = self.grid.cells().div_ceil(PATCH);
        let patch = self.patch((face * across + v / PATCH) * across + u / PATCH);
        patch.cell(u % PATCH, v % PATCH).map(|corners| corners.map(|corner| patch.positions[corner]))
    }

    /// The distance from the centre to the drawn triangle under a point, and that triangle's normal.
    pub fn ground(&self, point: Vec3) -> (f32, Vec3) {
        let direction = point.normalize_or(Vec3::Y);
        let (face, u, v) = self.grid.locate(direction);
        let [first, second] = self.cell(face, u, v);
        // The first triangle's far edge is the cell's diagonal.
        let on_first = first[1].cross(first[2] - first[1]).dot(direction) >= 0.0;
        let [a, b, c] = if on_first { first } else { second };
        let normal = (b - a).cross(c - a).normalize_or(direction);
        (normal.dot(a) / normal.dot(direction).max(1e-9), normal)
    }

    /// Visits every triangle that a ball might touch.
    pub fn triangles_near(&self, center: Vec3, radius: f32, mut visit: impl FnMut([Vec3; 3])) {
        for (index, face) in FACES.iter().enumerate() {
            let Some(columns) = self.grid.span(face.out, face.u, center, radius) else { continue };
            let Some(rows) = self.grid.span(face.out, face.v, center, radius) else { continue };
            for v in rows.0..=rows.1 {
                for u in columns.0..=columns.1 {
                    self.cell(index, u, v).into_iter().for_each(&mut visit);
                }
            }
        }
    }
}

fn extremes(values: &[f32]) -> (f32, f32) {
    values.iter().fold((f32::MAX, f32::MIN), |(low, high), value| (low.min(*value), high.max(*value)))
}
