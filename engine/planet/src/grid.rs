//! The equal-angle cube sphere: from grid points to directions, and back.

use glam::{Vec2, Vec3};
use std::f32::consts::SQRT_2;
use std::f64::consts::FRAC_PI_4;

/// Up to this, a sphere's radius over its distance is near enough to the angle that it spans.
const MAX_QUICK_ANGLE: f32 = 0.3;

/// One side of the cube. Seen from outside, `u` runs right and `v` up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub normal: Vec3,
    pub u: Vec3,
    pub v: Vec3,
}

pub(crate) const FACES: [Face; 6] = [
    Face {
        normal: Vec3::X,
        u: Vec3::Y,
        v: Vec3::Z,
    },
    Face {
        normal: Vec3::NEG_X,
        u: Vec3::Z,
        v: Vec3::Y,
    },
    Face {
        normal: Vec3::Y,
        u: Vec3::Z,
        v: Vec3::X,
    },
    Face {
        normal: Vec3::NEG_Y,
        u: Vec3::X,
        v: Vec3::Z,
    },
    Face {
        normal: Vec3::Z,
        u: Vec3::X,
        v: Vec3::Y,
    },
    Face {
        normal: Vec3::NEG_Z,
        u: Vec3::Y,
        v: Vec3::X,
    },
];

/// A vertex of the grid, or the cell whose lowest corner is that vertex.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridPoint {
    /// In the order +X, -X, +Y, -Y, +Z, -Z.
    pub face: usize,
    pub u: usize,
    pub v: usize,
}

/// A range of cells along one axis of a face. It includes both ends.
#[derive(Clone, Copy)]
pub(crate) struct CellRange {
    pub first: usize,
    pub last: usize,
}

#[derive(Debug)]
pub(crate) struct Grid {
    /// Where each grid line crosses the cube, from -1 to 1, spaced by equal angles.
    lines: Vec<f32>,
}

impl Grid {
    pub fn new(resolution: u32) -> Self {
        let resolution = resolution.max(2);
        let cells = f64::from(resolution - 1);
        let lines = (0..resolution)
            .map(|index| libm::tan((2.0 * f64::from(index) / cells - 1.0) * FRAC_PI_4) as f32)
            .collect();
        Self { lines }
    }

    /// Cells along an edge.
    pub fn cells(&self) -> usize {
        self.lines.len() - 1
    }

    /// Every vertex, face by face and row by row. One on a seam comes once for each of its faces.
    pub fn points(&self) -> impl Iterator<Item = GridPoint> + use<> {
        let side = self.lines.len();
        (0..FACES.len() * side * side).map(move |index| GridPoint {
            face: index / side / side,
            u: index % side,
            v: index / side % side,
        })
    }

    /// A vertex's position in [`Self::points`].
    pub fn index_of(&self, point: GridPoint) -> usize {
        let side = self.lines.len();
        (point.face * side + point.v) * side + point.u
    }

    /// At a seam, both faces give exactly the same bits, so the terrain has no cracks.
    pub fn direction(&self, point: GridPoint) -> Vec3 {
        let face = &FACES[point.face];
        (face.normal + face.u * self.lines[point.u] + face.v * self.lines[point.v]).normalize()
    }

    /// The same vertex on each face that has it: one face, two on an edge, or three at a corner.
    pub fn coincident_points(&self, point: GridPoint) -> impl Iterator<Item = GridPoint> + use<> {
        let cells = self.cells() as f32;
        let home = &FACES[point.face];
        // Whole-number coordinates on a cube that runs from 0 to `cells`.
        let lattice =
            home.normal.max(Vec3::ZERO) * cells + home.u * point.u as f32 + home.v * point.v as f32;
        FACES
            .iter()
            .enumerate()
            .filter(move |(_, face)| lattice.dot(face.normal) == face.normal.max_element() * cells)
            .map(move |(index, face)| GridPoint {
                face: index,
                u: lattice.dot(face.u) as usize,
                v: lattice.dot(face.v) as usize,
            })
    }

    /// The cell that a direction passes through.
    #[inline]
    pub fn locate(&self, direction: Vec3) -> GridPoint {
        let (face, on_face) = project(direction);
        GridPoint {
            face,
            u: self.cell_at(on_face.x),
            v: self.cell_at(on_face.y),
        }
    }

    /// The cell at a coordinate on the cube, from -1 to 1.
    #[inline]
    fn cell_at(&self, coordinate: f32) -> usize {
        // A polynomial arc tangent nearly always gives the right cell, and the loops correct the rest.
        let angle = angle_share(coordinate);
        // Conversions through 32 bits are single instructions.
        let estimate = ((angle + 1.0) * 0.5 * self.cells() as i32 as f32) as u32 as usize;
        let mut cell = estimate.min(self.cells() - 1);
        while cell > 0 && self.lines[cell] > coordinate {
            cell -= 1;
        }
        while cell + 1 < self.cells() && self.lines[cell + 1] <= coordinate {
            cell += 1;
        }
        cell
    }

    /// A face, with columns and rows that hold all that a sphere can touch, if that is clear of the
    /// face's edges. It is quicker and less tight than [`Self::cells_touching`].
    #[inline]
    pub fn cells_within_one_face(
        &self,
        center: Vec3,
        radius: f32,
    ) -> Option<(usize, CellRange, CellRange)> {
        let angle = radius / center.length();
        if angle.is_nan() || angle > MAX_QUICK_ANGLE {
            return None;
        }
        // Grid lines are nowhere closer than 1 / cells radians.
        let margin = (angle * self.cells() as i32 as f32) as u32 as usize + 1;
        let cell = self.locate(center);
        let around = |line: usize| {
            let range = CellRange {
                first: line.checked_sub(margin)?,
                last: line + margin,
            };
            (range.last < self.cells()).then_some(range)
        };
        Some((cell.face, around(cell.u)?, around(cell.v)?))
    }

    /// The cells along one axis of a face that a sphere can touch, if it can touch the face.
    pub fn cells_touching(
        &self,
        normal: Vec3,
        axis: Vec3,
        center: Vec3,
        radius: f32,
    ) -> Option<CellRange> {
        // Seen along the grid lines, the sphere is a disc and the lines are rays from the origin.
        let disc = Vec2::new(center.dot(normal), center.dot(axis));
        if disc.x + radius * SQRT_2 < disc.y.abs() {
            return None;
        }
        let distance = disc.length();
        if radius * 1.05 >= distance {
            return Some(CellRange {
                first: 0,
                last: self.cells() - 1,
            });
        }

        // The two tangents to the disc. One that points away from the face counts as beyond its edge.
        let side = disc.perp() * (radius + 1e-5 * distance);
        let ahead = disc * (distance * distance - radius * radius).sqrt();
        let crossing = |ray: Vec2, beyond: f32| if ray.x > 0.0 { ray.y / ray.x } else { beyond };
        let low = crossing(ahead - side, -2.0);
        let high = crossing(ahead + side, 2.0);
        if low <= 1.0 && high >= -1.0 {
            Some(CellRange {
                first: self.cell_at(low.max(-1.0)),
                last: self.cell_at(high.min(1.0)),
            })
        } else {
            None
        }
    }
}

/// The face that a direction passes through, and where, from -1 to 1 along its axes.
#[inline]
pub(crate) fn project(direction: Vec3) -> (usize, Vec2) {
    // The largest axis, found without branches, since they would be mispredicted.
    let size = direction.abs();
    let axis = (2 * usize::from(size.z > size.x.max(size.y))).max(usize::from(size.y > size.x));
    let index = axis * 2 + usize::from(direction.to_array()[axis] < 0.0);
    let face = &FACES[index];
    let on_face = Vec2::new(direction.dot(face.u), direction.dot(face.v)) / size.max_element();
    (index, on_face)
}

/// The arc tangent of a coordinate on the cube, as a share of 45 degrees, to within 0.0002.
#[inline]
pub(crate) fn angle_share(coordinate: f32) -> f32 {
    let square = coordinate * coordinate;
    coordinate * (1.272_24 + square * (-0.408_93 + square * (0.186_23 - 0.049_64 * square)))
}
