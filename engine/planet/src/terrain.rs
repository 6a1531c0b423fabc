//! A shape's triangles, computed a patch at a time and kept.

use crate::grid::{FACES, Grid, GridPoint};
use crate::{Heights, Layer, Shape};
use glam::Vec3;
use rayon::prelude::*;
use std::sync::{Arc, OnceLock};

/// Cells along a patch's edge.
const PATCH: usize = 32;
/// The resolution of the sample that fixes the height range, whatever the planet's own is.
const COARSE: u32 = 25;

/// The directions in the fixed sample that sets the sea level.
const SEA_SAMPLES: u32 = 6000;

/// Directions spread evenly over the sphere, from +Y down to -Y.
pub fn spread_directions(count: u32) -> impl Iterator<Item = Vec3> + Clone {
    (0..count).map(move |index| {
        let y = 1.0 - (2 * index + 1) as f32 / count as f32;
        let round = (f64::from(index) * 2.399_963_229_728_653) % std::f64::consts::TAU;
        Vec3::new(libm::cos(round) as f32, 0.0, libm::sin(round) as f32) * (1.0 - y * y).sqrt()
            + Vec3::Y * y
    })
}

/// The whole ground as one closed surface, with each vertex once.
pub struct Welded {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

/// A square of the grid: the unit of computing, culling and drawing.
#[derive(Debug)]
pub struct Patch {
    /// Row by row, relative to the planet's centre.
    pub positions: Vec<Vec3>,
    /// Vertices in a row.
    pub width: usize,
    /// The least and greatest distance of a vertex from the centre.
    pub radii: (f32, f32),
    /// Its cube face, and the place of its first vertex there.
    pub origin: GridPoint,
}

impl Patch {
    /// The grid point of one of its vertices.
    pub fn grid_point(&self, index: usize) -> GridPoint {
        GridPoint {
            face: self.origin.face,
            u: self.origin.u + index % self.width,
            v: self.origin.v + index / self.width,
        }
    }

    /// Anticlockwise from outside. The two triangles of a cell start at different corners.
    #[inline]
    pub fn cell(&self, column: usize, row: usize) -> [[usize; 3]; 2] {
        let low = row * self.width + column;
        let high = low + self.width;
        let even = [[low + 1, high + 1, low], [high, low, high + 1]];
        let odd = [[low, low + 1, high], [high + 1, high, low + 1]];
        std::hint::select_unpredictable((row + column).is_multiple_of(2), even, odd)
    }

    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        let rows = self.positions.len() / self.width;
        (0..rows - 1)
            .flat_map(move |row| (0..self.width - 1).flat_map(move |column| self.cell(column, row)))
    }
}

/// Positions are relative to the planet's centre.
#[derive(Debug)]
pub struct Terrain {
    shape: Shape,
    grid: Grid,
    heights: Heights,
    range: OnceLock<(f32, f32)>,
    /// The radii of the sea's sample, from the lowest.
    ranked: OnceLock<Vec<f32>>,
    /// The noise that bends biomes' borders.
    wobble: Heights,
    patches: Vec<OnceLock<Arc<Patch>>>,
}

impl Terrain {
    /// Computes nothing yet.
    pub fn new(shape: &Shape) -> Self {
        let grid = Grid::new(shape.resolution);
        let across = grid.cells().div_ceil(PATCH);
        let patches = (0..6 * across * across).map(|_| OnceLock::new()).collect();
        let wobble = Layer {
            strength: 1.0,
            frequency: 2.6,
            octaves: 2,
            lacunarity: 3.1,
            persistence: 0.4,
            floor: 0.7,
            seed: u32::MAX,
            ..Layer::default()
        };
        let wobble = Heights::new(&Shape {
            radius: 1.0,
            seed: shape.seed,
            layers: vec![wobble],
            ..Shape::default()
        });
        Self {
            ranked: OnceLock::new(),
            wobble,
            shape: shape.clone(),
            grid,
            heights: Heights::new(shape),
            range: OnceLock::new(),
            patches,
        }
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
            let grid = Grid::new(COARSE);
            let n = COARSE as usize;
            let directions = (0..6 * n * n).map(|i| grid.direction(i / (n * n), i % n, i / n % n));
            extremes(&self.heights.radii(&directions.collect()))
        })
    }

    /// The radius under which this share of the surface lies, in a fixed sample.
    pub fn flooding(&self, share: f32) -> f32 {
        let ranked = self.ranked.get_or_init(|| {
            let mut radii = self
                .heights
                .radii(&spread_directions(SEA_SAMPLES).collect());
            radii.sort_by(f32::total_cmp);
            radii
        });
        let at = |rank: usize| ranked[rank.min(ranked.len() - 1)];
        let rank = (share * ranked.len() as f32) as usize;
        // A plain is flooded whole or not at all, and then deep enough to be seen.
        match rank {
            _ if share >= 1.0 => at(rank) + 1.0 + 0.2 * (at(rank) - at(0)),
            _ if at(rank + 20) == at(rank) || at(rank.saturating_sub(20)) == at(rank) => {
                at(rank) + 0.25
            }
            _ => at(rank),
        }
    }

    /// The share of the drawn surface that lies under a radius.
    pub fn share_under(&self, radius: f32) -> f32 {
        const COUNT: u32 = 50_000;
        spread_directions(COUNT)
            .filter(|direction| self.ground(*direction).0 < radius)
            .count() as f32
            / COUNT as f32
    }

    /// For each direction, a smooth noise from -1 to 1.
    pub fn wobbles(&self, directions: impl Iterator<Item = Vec3>) -> impl Iterator<Item = f32> {
        self.wobble
            .radii(&directions.collect())
            .into_iter()
            .map(|radius| ((radius - 1.0) * 2.5).clamp(-1.0, 1.0))
    }

    fn vertex(&self, face: usize, u: usize, v: usize) -> Vec3 {
        let across = self.grid.cells().div_ceil(PATCH);
        let [column, row] = [u, v].map(|line| (line / PATCH).min(across - 1));
        let patch = self.patch((face * across + row) * across + column);
        patch.positions[(v - row * PATCH) * patch.width + u - column * PATCH]
    }

    /// The smooth normal at a vertex. It is the same from each face that holds the vertex.
    pub fn normal(&self, GridPoint { face, u, v }: GridPoint) -> Vec3 {
        let last = self.grid.cells();
        let within = |(face, u, v): (usize, usize, usize)| {
            let along_u =
                self.vertex(face, (u + 1).min(last), v) - self.vertex(face, u.saturating_sub(1), v);
            along_u.cross(
                self.vertex(face, u, (v + 1).min(last)) - self.vertex(face, u, v.saturating_sub(1)),
            )
        };
        let inner = (1..last).contains(&u) && (1..last).contains(&v);
        if inner {
            within((face, u, v))
        } else {
            self.grid.copies(face, u, v).map(within).sum()
        }
        .normalize_or(Vec3::Y)
    }

    pub fn welded(&self) -> Welded {
        let patches = self.patches(&|| false).unwrap_or_default();
        let side = self.grid.cells() + 1;
        let slot = |(face, u, v): (usize, usize, usize)| (face * side + v) * side + u;
        let mut numbers = Vec::with_capacity(6 * side * side);
        let mut unique = Vec::new();
        for place in (0..6 * side * side)
            .map(|index| (index / side / side, index % side, index / side % side))
        {
            let first = self
                .grid
                .copies(place.0, place.1, place.2)
                .next()
                .filter(|first| *first != place);
            numbers.push(first.map_or(unique.len() as u32, |first| numbers[slot(first)]));
            unique.extend(first.is_none().then_some(place));
        }
        let of_patch = |patch: &Arc<Patch>| {
            let number = |index: usize| {
                numbers[slot((
                    patch.origin.face,
                    patch.origin.u + index % patch.width,
                    patch.origin.v + index / patch.width,
                ))]
            };
            patch
                .triangles()
                .map(|corners| corners.map(number))
                .collect::<Vec<_>>()
        };
        Welded {
            positions: unique
                .iter()
                .map(|&(face, u, v)| self.vertex(face, u, v))
                .collect(),
            normals: unique
                .par_iter()
                .map(|&(face, u, v)| self.normal(GridPoint { face, u, v }))
                .collect(),
            triangles: patches.iter().flat_map(of_patch).collect(),
        }
    }

    /// No ground lies further from the centre than this.
    pub fn ceiling(&self) -> f32 {
        self.heights.ceiling
    }

    /// Every patch, computed on all cores. `None` if `cancelled` said so on the way.
    pub fn patches(&self, cancelled: &(dyn Fn() -> bool + Sync)) -> Option<Vec<Arc<Patch>>> {
        (0..self.patches.len())
            .into_par_iter()
            .map(|i| (!cancelled()).then(|| self.patch(i).clone()))
            .collect()
    }

    /// The share of the patches computed so far.
    pub fn progress(&self) -> f32 {
        self.patches
            .iter()
            .filter(|patch| patch.get().is_some())
            .count() as f32
            / self.patches.len() as f32
    }

    #[inline]
    fn patch(&self, index: usize) -> &Arc<Patch> {
        self.patches[index].get_or_init(|| {
            let across = self.grid.cells().div_ceil(PATCH);
            let lines =
                |patch: usize| patch * PATCH..((patch + 1) * PATCH).min(self.grid.cells()) + 1;
            let face = index / (across * across);
            let columns = lines(index % across);
            let rows = lines(index / across % across);
            let origin = GridPoint {
                face,
                u: columns.start,
                v: rows.start,
            };
            let mut positions = Vec::with_capacity(columns.len() * rows.len());
            for v in rows {
                positions.extend(columns.clone().map(|u| self.grid.direction(face, u, v)));
            }
            let radii = self.heights.radii(&positions.iter().copied().collect());
            for (position, radius) in positions.iter_mut().zip(&radii) {
                *position *= radius;
            }
            Arc::new(Patch {
                positions,
                width: columns.len(),
                radii: extremes(&radii),
                origin,
            })
        })
    }

    #[inline(always)]
    fn cell(&self, face: usize, u: usize, v: usize) -> [[Vec3; 3]; 2] {
        let across = self.grid.cells().div_ceil(PATCH);
        let patch = self.patch((face * across + v / PATCH) * across + u / PATCH);
        let [[a, b, c], [d, e, f]] = patch.cell(u % PATCH, v % PATCH);
        let at = &patch.positions;
        [[at[a], at[b], at[c]], [at[d], at[e], at[f]]]
    }

    /// The distance from the centre to the drawn triangle under a point, and that triangle's normal.
    #[inline]
    pub fn ground(&self, point: Vec3) -> (f32, Vec3) {
        let toward = if point.length_squared() > 1e-12 {
            point
        } else {
            Vec3::Y
        };
        let (face, u, v) = self.grid.locate(toward);
        let triangles = self.cell(face, u, v);
        // The first triangle's far edge is the cell's diagonal.
        let [_, from, to] = triangles[0];
        let [a, b, c] = triangles[usize::from(from.cross(to - from).dot(toward) < 0.0)];
        let normal = (b - a).cross(c - a);
        let direction = toward.normalize_or(Vec3::Y);
        (
            normal.dot(a) / normal.dot(direction).max(1e-20),
            normal.normalize_or(direction),
        )
    }

    /// Visits every triangle that a ball might touch.
    pub fn triangles_near(&self, center: Vec3, radius: f32, mut visit: impl FnMut([Vec3; 3])) {
        for (index, face) in FACES.iter().enumerate() {
            let Some(columns) = self.grid.span(face.out, face.u, center, radius) else {
                continue;
            };
            let Some(rows) = self.grid.span(face.out, face.v, center, radius) else {
                continue;
            };
            for v in rows.0..=rows.1 {
                for u in columns.0..=columns.1 {
                    self.cell(index, u, v).into_iter().for_each(&mut visit);
                }
            }
        }
    }
}

fn extremes(values: &[f32]) -> (f32, f32) {
    values
        .iter()
        .fold((f32::MAX, f32::MIN), |(low, high), value| {
            (low.min(*value), high.max(*value))
        })
}
