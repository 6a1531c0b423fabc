//! Queries on what lies on a terrain: inland water, ice and lava.

use crate::grid::GridPoint;
use crate::patch::Patch;
use crate::samples::Surface;
use crate::terrain::Terrain;
use glam::Vec3;

impl Terrain {
    /// The patch under a point, and the corners of the triangle there.
    fn triangle_under(&self, point: Vec3) -> (&Patch, [usize; 3]) {
        let (patch, triangles) = self.cell(self.grid().locate(point));
        let [_, from, to] = triangles[0].map(|corner| patch.positions[corner]);
        (
            patch,
            triangles[usize::from(from.cross(to - from).dot(point) < 0.0)],
        )
    }

    /// What lies at the vertex nearest to the ground under a point.
    pub fn surface(&self, point: Vec3) -> Surface {
        let direction = point.normalize_or(Vec3::Y);
        let (patch, corners) = self.triangle_under(direction);
        let mut nearest = corners[0];
        let distance = |corner: usize| {
            patch.positions[corner]
                .normalize()
                .distance_squared(direction)
        };
        for corner in corners {
            if distance(corner) < distance(nearest) {
                nearest = corner;
            }
        }
        patch.surface(nearest)
    }

    /// The radius of the water under a point, as it is drawn: a lake's, a river's or the sea's. Where
    /// the ground is dry it is less than the ground's, and it may be 0.
    #[inline]
    pub fn water_radius(&self, point: Vec3) -> f32 {
        if self.has_inland_water() {
            self.inland_water_radius(point).max(self.sea_radius())
        } else {
            self.sea_radius()
        }
    }

    fn inland_water_radius(&self, point: Vec3) -> f32 {
        let direction = point.normalize_or(Vec3::Y);
        let (patch, corners) = self.triangle_under(direction);
        if corners
            .iter()
            .all(|&corner| patch.water_depth(corner) <= 0.0)
        {
            return 0.0;
        }
        let [a, b, c] = corners.map(|corner| patch.water_position(corner, 0.0));
        let normal = (b - a).cross(c - a);
        normal.dot(a) / normal.dot(direction).max(1e-20)
    }

    /// Visits the triangles that lie `depth` metres under the surface of lakes and rivers that are
    /// deeper than that, if a sphere might touch them.
    pub fn water_triangles_near(
        &self,
        center: Vec3,
        radius: f32,
        depth: f32,
        mut visit: impl FnMut([Vec3; 3]),
    ) {
        if !self.has_inland_water() {
            return;
        }
        self.cells_near(center, radius, |face, columns, rows| {
            for v in rows.first..=rows.last {
                for u in columns.first..=columns.last {
                    let (patch, triangles) = self.cell(GridPoint { face, u, v });
                    let is_deep = |corners: &[usize; 3]| {
                        corners
                            .iter()
                            .any(|&corner| patch.water_depth(corner) > depth)
                    };
                    for corners in triangles.into_iter().filter(is_deep) {
                        visit(corners.map(|corner| patch.water_position(corner, depth)));
                    }
                }
            }
        });
    }
}
