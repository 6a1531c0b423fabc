//! A shape's triangles, computed a patch at a time on first use, and queries on them.

use crate::globe::{Bounds, direction_of};
use crate::grid::{CellRange, FACES, Grid, GridPoint};
use crate::ground_field::{Change, GroundField};
use crate::layered_ground::HEIGHT_RANGE_RESOLUTION;
use crate::patch::Patch;
use crate::radius_range::RadiusRange;
use crate::samples::Surface;
use crate::sampling::fibonacci_sphere;
use crate::shape::Shape;
use glam::Vec3;
use rayon::prelude::*;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// The share of a planet's surface that lies under the radius of typical ground.
const TYPICAL_GROUND_SHARE: f32 = 0.4;

/// Cells along a patch's edge.
const PATCH_CELLS: usize = 32;
/// The directions in the sample that measures how much is flooded.
const COVERAGE_SAMPLES: u32 = 50_000;

/// Where a ray from the planet's centre meets the terrain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroundPoint {
    /// Metres from the centre.
    pub radius: f32,
    /// The normal of the triangle there.
    pub normal: Vec3,
}

/// Positions are relative to the planet's centre.
#[derive(Debug)]
pub struct Terrain {
    field: GroundField,
    grid: Grid,
    has_inland_water: bool,
    height_range: OnceLock<RadiusRange>,
    /// Face by face, and row by row.
    patches: Vec<OnceLock<Arc<Patch>>>,
}

impl Terrain {
    /// This computes no patches and no erosion, so it is cheap. `sea_level` is the share of the
    /// layers' ground that the sea covers.
    pub fn new(shape: &Shape, sea_level: f32) -> Self {
        Self::of(GroundField::new(shape, sea_level))
    }

    fn of(field: GroundField) -> Self {
        let grid = Grid::new(field.shape.resolution);
        let per_edge = grid.cells().div_ceil(PATCH_CELLS);
        Self {
            has_inland_water: field.shape.has_inland_water(),
            field,
            grid,
            height_range: OnceLock::new(),
            patches: vec![OnceLock::new(); FACES.len() * per_edge * per_edge],
        }
    }

    /// The same as [`Self::new`] gives, but it shares every patch of this one that the edit leaves alone.
    pub fn edited(&self, shape: &Shape, sea_level: f32) -> Self {
        self.with_change(self.field.edited(shape, sea_level, false))
    }

    /// A quick look at an edit to the stamps or paths, with the erosion and rivers of before.
    /// `None` if more than those has changed.
    pub fn drafted(&self, shape: &Shape) -> Option<Self> {
        self.field
            .can_draft(shape)
            .then(|| self.with_change(self.field.edited(shape, self.sea_level(), true)))
    }

    pub fn is_draft(&self) -> bool {
        self.field.is_draft()
    }

    fn with_change(&self, (field, change): (GroundField, Change)) -> Self {
        let mut terrain = Self::of(field);
        if let Change::Within(changed) = change
            && terrain.shape().smooth == self.shape().smooth
        {
            let is_touched = self.touched_patches(&changed);
            for (index, patch) in self.patches.iter().enumerate() {
                if !is_touched[index] {
                    terrain.patches[index] = patch.clone();
                }
            }
        }
        terrain
    }

    /// For each patch, whether a change within some bounds may alter it.
    fn touched_patches(&self, changed: &[Bounds]) -> Vec<bool> {
        // A vertex's normal depends on its neighbours.
        let margin = 2.0 / self.grid.cells() as f32;
        let mut is_touched = vec![false; self.patches.len()];
        for change in changed {
            let change = change.grown(margin);
            self.patches_near(change.center, change.radius, |index| {
                let patch = self.patches[index].get();
                is_touched[index] |= patch.is_none_or(|patch| change.overlaps(&patch.bounds));
            });
        }
        is_touched
    }

    pub fn shape(&self) -> &Shape {
        &self.field.shape
    }

    pub fn sea_level(&self) -> f32 {
        self.field.sea_level
    }

    /// 0 if there is no sea.
    pub fn sea_radius(&self) -> f32 {
        self.field.sea_radius
    }

    /// The ground between the vertices too, and its rivers and climate.
    pub fn field(&self) -> &GroundField {
        &self.field
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    /// A vertex where faces or patches meet is counted once.
    pub fn vertex_count(&self) -> usize {
        // Euler's formula for a closed mesh of triangles.
        self.triangle_count() / 2 + 2
    }

    pub fn triangle_count(&self) -> usize {
        2 * FACES.len() * self.grid.cells() * self.grid.cells()
    }

    /// The radii of the lowest and highest ground before erosion, in a fixed coarse sample and at
    /// the stamps.
    pub fn height_range(&self) -> RadiusRange {
        if !self.shape().has_hand_work() {
            return self.layers_height_range();
        }
        *self.height_range.get_or_init(|| {
            let grid = Grid::new(HEIGHT_RANGE_RESOLUTION);
            let directions: Vec<Vec3> = grid.points().map(|point| grid.direction(point)).collect();
            let mut radii = Vec::new();
            for rows in directions.chunks(5 * HEIGHT_RANGE_RESOLUTION as usize) {
                radii.extend(self.field.sample_bedrock(rows.to_vec()).radii);
            }
            for stamp in &self.shape().stamps {
                radii.extend(
                    self.field
                        .sample_bedrock(vec![direction_of(stamp.at)])
                        .radii,
                );
            }
            RadiusRange::enclosing(&radii)
        })
    }

    /// The same of the layers alone, which hand work does not change.
    pub fn layers_height_range(&self) -> RadiusRange {
        self.field.layers().height_range()
    }

    /// The radius of typical ground.
    pub fn typical_radius(&self) -> f32 {
        self.radius_covering(TYPICAL_GROUND_SHARE)
    }

    /// That of typical ground or of the sea, whichever is higher. Air, clouds and rings are measured from it.
    pub fn surface_radius(&self) -> f32 {
        self.typical_radius().max(self.sea_radius())
    }

    /// The radius under which this share of the layers' ground lies, in a fixed sample.
    pub fn radius_covering(&self, share: f32) -> f32 {
        self.field.layers().radius_covering(share)
    }

    /// The share of the triangulated surface that lies under a radius.
    pub fn share_under(&self, radius: f32) -> f32 {
        let under = fibonacci_sphere(COVERAGE_SAMPLES)
            .filter(|direction| self.ground(*direction).radius < radius)
            .count();
        under as f32 / COVERAGE_SAMPLES as f32
    }

    /// For each point, a smooth noise from -1 to 1. It bends the borders of biomes and clumps scenery.
    pub fn border_noise(&self, points: impl Iterator<Item = Vec3>) -> impl Iterator<Item = f32> {
        self.field.layers().border_noise(points)
    }

    /// An upper bound on the distance from the centre to any ground.
    pub fn max_radius(&self) -> f32 {
        self.field.max_radius
    }

    pub(crate) fn vertex(&self, point: GridPoint) -> Vec3 {
        // The last line of vertices belongs to the last patch.
        let last_patch = self.patches_per_edge() - 1;
        let column = (point.u / PATCH_CELLS).min(last_patch);
        let row = (point.v / PATCH_CELLS).min(last_patch);
        let patch = self.patch_at(point.face, column, row);
        patch.positions[(point.v - patch.origin.v) * patch.width + point.u - patch.origin.u]
    }

    /// The smooth normal at a vertex. It is the same from each face that has the vertex.
    pub fn normal(&self, point: GridPoint) -> Vec3 {
        let interior = 1..self.grid.cells();
        let normal = if interior.contains(&point.u) && interior.contains(&point.v) {
            self.normal_within_face(point)
        } else {
            let points = self.grid.coincident_points(point);
            points.map(|point| self.normal_within_face(point)).sum()
        };
        normal.normalize_or(Vec3::Y)
    }

    /// A normal by finite differences that stay on one face. It is not normalised.
    fn normal_within_face(&self, GridPoint { face, u, v }: GridPoint) -> Vec3 {
        let last = self.grid.cells();
        let vertex = |u, v| self.vertex(GridPoint { face, u, v });
        let along_u = vertex((u + 1).min(last), v) - vertex(u.saturating_sub(1), v);
        let along_v = vertex(u, (v + 1).min(last)) - vertex(u, v.saturating_sub(1));
        along_u.cross(along_v)
    }

    /// Every patch, computed on all cores. `None` if it was cancelled.
    pub fn patches(&self, cancelled: &(dyn Fn() -> bool + Sync)) -> Option<Vec<Arc<Patch>>> {
        (0..self.patches.len())
            .into_par_iter()
            .map(|index| {
                if cancelled() {
                    None
                } else {
                    Some(self.patch(index).clone())
                }
            })
            .collect()
    }

    /// The share of the patches computed so far.
    pub fn progress(&self) -> f32 {
        let computed = self
            .patches
            .iter()
            .filter(|patch| patch.get().is_some())
            .count();
        computed as f32 / self.patches.len() as f32
    }

    pub fn patch_count(&self) -> usize {
        self.patches.len()
    }

    /// A patch, if it has been computed.
    pub fn computed_patch(&self, index: usize) -> Option<&Arc<Patch>> {
        self.patches.get(index)?.get()
    }

    /// The index of the patch that a direction passes through.
    pub(crate) fn patch_index(&self, direction: Vec3) -> usize {
        let cell = self.grid.locate(direction);
        self.index_of_patch(cell.face, cell.u / PATCH_CELLS, cell.v / PATCH_CELLS)
    }

    /// Visits the index of every patch that a sphere might be over.
    #[inline]
    pub(crate) fn patches_near(&self, center: Vec3, radius: f32, mut visit: impl FnMut(usize)) {
        let mut visit_cells = |face: usize, columns: CellRange, rows: CellRange| {
            for row in rows.first / PATCH_CELLS..=rows.last / PATCH_CELLS {
                for column in columns.first / PATCH_CELLS..=columns.last / PATCH_CELLS {
                    visit(self.index_of_patch(face, column, row));
                }
            }
        };
        match self.grid.cells_within_one_face(center, radius) {
            Some((face, columns, rows)) => visit_cells(face, columns, rows),
            None => self.cells_near(center, radius, visit_cells),
        }
    }

    #[inline]
    fn index_of_patch(&self, face: usize, column: usize, row: usize) -> usize {
        let per_edge = self.patches_per_edge();
        (face * per_edge + row) * per_edge + column
    }

    #[inline]
    fn patches_per_edge(&self) -> usize {
        self.grid.cells().div_ceil(PATCH_CELLS)
    }

    #[inline]
    fn patch_at(&self, face: usize, column: usize, row: usize) -> &Patch {
        self.patch(self.index_of_patch(face, column, row))
    }

    #[inline]
    pub(crate) fn patch(&self, index: usize) -> &Arc<Patch> {
        self.patches[index].get_or_init(|| Arc::new(self.compute_patch(index)))
    }

    fn compute_patch(&self, index: usize) -> Patch {
        let per_edge = self.patches_per_edge();
        let face = index / (per_edge * per_edge);
        let columns = self.lines_of_patch(index % per_edge);
        let rows = self.lines_of_patch(index / per_edge % per_edge);
        let origin = GridPoint {
            face,
            u: columns.start,
            v: rows.start,
        };
        let mut positions = Vec::with_capacity(columns.len() * rows.len());
        for v in rows {
            positions.extend(
                columns
                    .clone()
                    .map(|u| self.grid.direction(GridPoint { face, u, v })),
            );
        }
        let mut samples = self.field.sample(positions);
        for (position, radius) in samples.directions.iter_mut().zip(&samples.radii) {
            *position *= radius;
        }
        if samples.surfaces.iter().all(Surface::is_bare) {
            samples.surfaces = Vec::new();
        }
        Patch {
            positions: samples.directions,
            surfaces: samples.surfaces,
            width: columns.len(),
            radii: RadiusRange::enclosing(&samples.radii),
            origin,
            bounds: samples.bounds,
        }
    }

    /// The grid lines of the `index`th patch along an edge. Neighbours share one line.
    fn lines_of_patch(&self, index: usize) -> Range<usize> {
        let last = ((index + 1) * PATCH_CELLS).min(self.grid.cells());
        index * PATCH_CELLS..last + 1
    }

    /// A cell's patch, and its two triangles there.
    #[inline(always)]
    pub(crate) fn cell(&self, cell: GridPoint) -> (&Patch, [[usize; 3]; 2]) {
        let patch = self.patch_at(cell.face, cell.u / PATCH_CELLS, cell.v / PATCH_CELLS);
        (
            patch,
            patch.cell(cell.u % PATCH_CELLS, cell.v % PATCH_CELLS),
        )
    }

    #[inline(always)]
    fn cell_triangles(&self, cell: GridPoint) -> [[Vec3; 3]; 2] {
        let (patch, [first, second]) = self.cell(cell);
        // Written out, since `array::map` is not reliably inlined and this is collision's inner loop.
        let points = &patch.positions;
        [
            [points[first[0]], points[first[1]], points[first[2]]],
            [points[second[0]], points[second[1]], points[second[2]]],
        ]
    }

    /// The ground under a point.
    #[inline]
    pub fn ground(&self, point: Vec3) -> GroundPoint {
        let ray = if point.length_squared() > 1e-12 {
            point
        } else {
            Vec3::Y
        };
        let triangles = self.cell_triangles(self.grid.locate(ray));
        // The side of the cell's diagonal that the ray passes on picks the triangle.
        let [_, from, to] = triangles[0];
        let [a, b, c] = triangles[usize::from(from.cross(to - from).dot(ray) < 0.0)];
        let normal = (b - a).cross(c - a);
        let direction = ray.normalize_or(Vec3::Y);
        let distance = normal.dot(a) / normal.dot(direction).max(1e-20);
        GroundPoint {
            radius: distance,
            normal: normal.normalize_or(direction),
        }
    }

    /// Visits every triangle that a sphere might touch.
    pub fn triangles_near(&self, center: Vec3, radius: f32, mut visit: impl FnMut([Vec3; 3])) {
        self.cells_near(center, radius, |face, columns, rows| {
            for v in rows.first..=rows.last {
                for u in columns.first..=columns.last {
                    let [first, second] = self.cell_triangles(GridPoint { face, u, v });
                    visit(first);
                    visit(second);
                }
            }
        });
    }

    /// Visits each face that a sphere might touch, with the columns and the rows that it might.
    #[inline(always)]
    pub(crate) fn cells_near(
        &self,
        center: Vec3,
        radius: f32,
        mut visit: impl FnMut(usize, CellRange, CellRange),
    ) {
        for (face, axes) in FACES.iter().enumerate() {
            if let Some(columns) = self
                .grid
                .cells_touching(axes.normal, axes.u, center, radius)
                && let Some(rows) = self
                    .grid
                    .cells_touching(axes.normal, axes.v, center, radius)
            {
                visit(face, columns, rows);
            }
        }
    }

    /// Whether it may have rivers or lakes.
    #[inline]
    pub fn has_inland_water(&self) -> bool {
        self.has_inland_water
    }
}
