//! A shape's triangles, computed a patch at a time on first use, and queries on them.

use crate::grid::{FACES, Grid, GridPoint};
use crate::heights::HeightField;
use crate::layer::Layer;
use crate::patch::Patch;
use crate::radius_range::RadiusRange;
use crate::sampling::fibonacci_sphere;
use crate::shape::Shape;
use glam::Vec3;
use rayon::prelude::*;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// Cells along a patch's edge.
const PATCH_CELLS: usize = 32;
/// The resolution of the grid that measures the height range, whatever the planet's is.
const HEIGHT_RANGE_RESOLUTION: u32 = 25;

/// The directions in the fixed sample that sets the sea level.
const SEA_SAMPLES: u32 = 6000;
/// Where this many more samples have exactly the same height, the ground is a plain.
const PLAIN_SAMPLES: usize = 20;
/// Metres of water over a plain that is flooded.
const PLAIN_FLOOD_DEPTH: f32 = 0.25;
/// A sea that covers everything is this many metres over the highest sample, and this share of the
/// range of heights more, to cover the peaks between samples.
const FULL_FLOOD_DEPTH: f32 = 1.0;
const FULL_FLOOD_MARGIN: f32 = 0.2;
/// The directions in the sample that measures how much is flooded.
const COVERAGE_SAMPLES: u32 = 50_000;
/// Stretches the border noise to run from about -1 to 1.
const BORDER_NOISE_SCALE: f32 = 2.5;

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
    shape: Shape,
    grid: Grid,
    heights: HeightField,
    height_range: OnceLock<RadiusRange>,
    /// The radii of the sea's sample, from the lowest.
    sorted_radii: OnceLock<Vec<f32>>,
    /// The noise that bends the borders of biomes.
    border_field: HeightField,
    /// Face by face, and row by row.
    patches: Vec<OnceLock<Arc<Patch>>>,
}

impl Terrain {
    /// This computes no patches, so it is cheap.
    pub fn new(shape: &Shape) -> Self {
        let grid = Grid::new(shape.resolution);
        let per_edge = grid.cells().div_ceil(PATCH_CELLS);
        Self {
            shape: shape.clone(),
            grid,
            heights: HeightField::new(shape),
            height_range: OnceLock::new(),
            sorted_radii: OnceLock::new(),
            border_field: border_field(shape.seed),
            patches: vec![OnceLock::new(); FACES.len() * per_edge * per_edge],
        }
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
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

    /// The radii of the lowest and highest ground in a fixed coarse sample.
    pub fn height_range(&self) -> RadiusRange {
        *self.height_range.get_or_init(|| {
            let grid = Grid::new(HEIGHT_RANGE_RESOLUTION);
            let directions = grid.points().map(|point| grid.direction(point));
            RadiusRange::enclosing(&self.heights.radii(&directions.collect()))
        })
    }

    /// The radius of a sea that covers this share of the surface, in a fixed sample.
    pub fn radius_covering(&self, share: f32) -> f32 {
        let sorted = self.sorted_radii.get_or_init(|| {
            let mut radii = self.heights.radii(&fibonacci_sphere(SEA_SAMPLES).collect());
            radii.sort_by(f32::total_cmp);
            radii
        });
        let radius_at = |rank: usize| sorted[rank.min(sorted.len() - 1)];
        let rank = (share * sorted.len() as f32) as usize;
        let radius = radius_at(rank);
        if share >= 1.0 {
            return radius + FULL_FLOOD_DEPTH + FULL_FLOOD_MARGIN * (radius - sorted[0]);
        }
        // A sea exactly level with a plain would z-fight with it.
        let is_plain = radius_at(rank + PLAIN_SAMPLES) == radius
            || radius_at(rank.saturating_sub(PLAIN_SAMPLES)) == radius;
        if is_plain {
            radius + PLAIN_FLOOD_DEPTH
        } else {
            radius
        }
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
        let radii = self.border_field.radii(&points.collect());
        radii
            .into_iter()
            .map(|radius| ((radius - 1.0) * BORDER_NOISE_SCALE).clamp(-1.0, 1.0))
    }

    /// An upper bound on the distance from the centre to any ground.
    pub fn max_radius(&self) -> f32 {
        self.heights.max_radius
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

    #[inline]
    fn patches_per_edge(&self) -> usize {
        self.grid.cells().div_ceil(PATCH_CELLS)
    }

    #[inline]
    fn patch_at(&self, face: usize, column: usize, row: usize) -> &Patch {
        let per_edge = self.patches_per_edge();
        self.patch((face * per_edge + row) * per_edge + column)
    }

    #[inline]
    fn patch(&self, index: usize) -> &Arc<Patch> {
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
        let radii = self.heights.radii(&positions.iter().copied().collect());
        for (position, radius) in positions.iter_mut().zip(&radii) {
            *position *= radius;
        }
        Patch {
            positions,
            width: columns.len(),
            radii: RadiusRange::enclosing(&radii),
            origin,
        }
    }

    /// The grid lines of the `index`th patch along an edge. Neighbours share one line.
    fn lines_of_patch(&self, index: usize) -> Range<usize> {
        let last = ((index + 1) * PATCH_CELLS).min(self.grid.cells());
        index * PATCH_CELLS..last + 1
    }

    #[inline(always)]
    fn cell_triangles(&self, cell: GridPoint) -> [[Vec3; 3]; 2] {
        let patch = self.patch_at(cell.face, cell.u / PATCH_CELLS, cell.v / PATCH_CELLS);
        let [first, second] = patch.cell(cell.u % PATCH_CELLS, cell.v % PATCH_CELLS);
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
        for (face, axes) in FACES.iter().enumerate() {
            let Some(columns) = self
                .grid
                .cells_touching(axes.normal, axes.u, center, radius)
            else {
                continue;
            };
            let Some(rows) = self
                .grid
                .cells_touching(axes.normal, axes.v, center, radius)
            else {
                continue;
            };
            for v in rows.first..=rows.last {
                for u in columns.first..=columns.last {
                    let [first, second] = self.cell_triangles(GridPoint { face, u, v });
                    visit(first);
                    visit(second);
                }
            }
        }
    }
}

/// The border noise, as the heights of a planet of radius 1.
fn border_field(seed: u32) -> HeightField {
    let layer = Layer {
        strength: 1.0,
        frequency: 2.6,
        octaves: 2,
        lacunarity: 3.1,
        persistence: 0.4,
        floor: 0.7,
        seed: u32::MAX,
        ..Layer::default()
    };
    HeightField::new(&Shape {
        radius: 1.0,
        seed,
        layers: vec![layer],
        ..Shape::default()
    })
}
