//! A square piece of terrain, which is computed, culled and drawn as a unit.

use crate::globe::Bounds;
use crate::grid::GridPoint;
use crate::radius_range::RadiusRange;
use crate::samples::Surface;
use glam::Vec3;

/// How far under the ground the water of a dry vertex counts as lying, in metres.
pub const DRY_DEPTH: f32 = 0.3;

#[derive(Debug)]
pub struct Patch {
    /// Row by row, relative to the planet's centre.
    pub positions: Vec<Vec3>,
    /// One for each position, or none if all are bare ground.
    pub surfaces: Vec<Surface>,
    /// Vertices in a row.
    pub width: usize,
    /// The least and greatest distance of a vertex from the centre.
    pub radii: RadiusRange,
    /// The grid point of its first vertex.
    pub origin: GridPoint,
    /// Of its directions.
    pub(crate) bounds: Bounds,
}

impl Patch {
    pub fn surface(&self, index: usize) -> Surface {
        self.surfaces.get(index).copied().unwrap_or_default()
    }

    /// The metres of lake or river over a vertex; negative if it is dry. The water's surface is the
    /// patch's own triangles, lifted by these depths.
    pub fn water_depth(&self, index: usize) -> f32 {
        (self.surface(index).water_radius - self.positions[index].length()).max(-DRY_DEPTH)
    }

    /// A vertex, lifted to `depth` metres under the surface of the inland water.
    pub fn water_position(&self, index: usize, depth: f32) -> Vec3 {
        let position = self.positions[index];
        position * (1.0 + (self.water_depth(index) - depth) / position.length())
    }

    /// The grid point of one of its vertices.
    pub fn grid_point(&self, index: usize) -> GridPoint {
        GridPoint {
            face: self.origin.face,
            u: self.origin.u + index % self.width,
            v: self.origin.v + index / self.width,
        }
    }

    /// A cell's two triangles, anticlockwise from outside. The diagonal alternates in a
    /// checkerboard, and is the edge opposite each triangle's first corner.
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
