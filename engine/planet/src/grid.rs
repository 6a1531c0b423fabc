//! The six cube faces pushed out to a sphere: from grid indices to directions and back.

use glam::{Vec2, Vec3};

/// One side of the cube. Seen from outside, `u` runs right and `v` up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub out: Vec3,
    pub u: Vec3,
    pub v: Vec3,
}

pub(crate) const FACES: [Face; 6] = [
    Face {
        out: Vec3::X,
        u: Vec3::Y,
        v: Vec3::Z,
    },
    Face {
        out: Vec3::NEG_X,
        u: Vec3::Z,
        v: Vec3::Y,
    },
    Face {
        out: Vec3::Y,
        u: Vec3::Z,
        v: Vec3::X,
    },
    Face {
        out: Vec3::NEG_Y,
        u: Vec3::X,
        v: Vec3::Z,
    },
    Face {
        out: Vec3::Z,
        u: Vec3::X,
        v: Vec3::Y,
    },
    Face {
        out: Vec3::NEG_Z,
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

#[derive(Debug)]
pub(crate) struct Grid {
    /// Where each grid line crosses the cube, from -1 to 1, spaced by equal angles.
    lines: Vec<f32>,
}

impl Grid {
    pub fn new(resolution: u32) -> Self {
        let cells = f64::from(resolution.max(2) - 1);
        let line = |index: u32| {
            libm::tan((2.0 * f64::from(index) / cells - 1.0) * std::f64::consts::FRAC_PI_4) as f32
        };
        Self {
            lines: (0..resolution.max(2)).map(line).collect(),
        }
    }

    /// Cells along an edge.
    pub fn cells(&self) -> usize {
        self.lines.len() - 1
    }

    /// The same bits from both faces at a seam, which is what welds them.
    pub fn direction(&self, face: usize, u: usize, v: usize) -> Vec3 {
        let face = &FACES[face];
        (face.out + face.u * self.lines[u] + face.v * self.lines[v]).normalize()
    }

    /// Every face that holds a vertex, with its place there: one, two at an edge, or three at a corner.
    pub fn copies(
        &self,
        face: usize,
        u: usize,
        v: usize,
    ) -> impl Iterator<Item = (usize, usize, usize)> + use<> {
        let own = &FACES[face];
        let cells = self.cells() as f32;
        let lattice = own.out.max(Vec3::ZERO) * cells + own.u * u as f32 + own.v * v as f32;
        let holding = FACES
            .iter()
            .enumerate()
            .filter(move |(_, face)| lattice.dot(face.out) == face.out.max_element() * cells);
        holding.map(move |(index, face)| {
            (
                index,
                lattice.dot(face.u) as usize,
                lattice.dot(face.v) as usize,
            )
        })
    }

    /// The face and cell under a direction.
    #[inline]
    pub fn locate(&self, direction: Vec3) -> (usize, usize, usize) {
        let size = direction.abs();
        let axis = (2 * usize::from(size.z > size.x.max(size.y))).max(usize::from(size.y > size.x));
        let index = axis * 2 + usize::from(direction.to_array()[axis] < 0.0);
        let face = &FACES[index];
        let across = Vec2::new(direction.dot(face.u), direction.dot(face.v)) / size.max_element();
        (index, self.cell_at(across.x), self.cell_at(across.y))
    }

    #[inline]
    fn cell_at(&self, across: f32) -> usize {
        // An approximate arc tangent is nearly always right, and the lines themselves settle it.
        let square = across * across;
        let turned =
            across * (1.272_24 + square * (-0.408_93 + square * (0.186_23 - 0.049_64 * square)));
        let mut cell = (((turned + 1.0) * 0.5 * self.cells() as i32 as f32) as u32 as usize)
            .min(self.cells() - 1);
        while cell > 0 && self.lines[cell] > across {
            cell -= 1;
        }
        while cell + 1 < self.cells() && self.lines[cell + 1] <= across {
            cell += 1;
        }
        cell
    }

    /// The first and last cell along `along` that a ball can touch, if it can touch the face.
    pub fn span(
        &self,
        out: Vec3,
        along: Vec3,
        center: Vec3,
        radius: f32,
    ) -> Option<(usize, usize)> {
        // Seen down the grid lines, the ball is a disc and the lines are rays from the origin.
        let flat = Vec2::new(center.dot(out), center.dot(along));
        if flat.x + radius * std::f32::consts::SQRT_2 < flat.y.abs() {
            return None;
        }
        let distance = flat.length();
        if radius * 1.05 >= distance {
            return Some((0, self.cells() - 1));
        }

        // The two rays that graze the disc. One that points away from the face is past its edge.
        let side = flat.perp() * (radius + 1e-5 * distance);
        let ahead = flat * (distance * distance - radius * radius).sqrt();
        let crossing = |ray: Vec2, past: f32| if ray.x > 0.0 { ray.y / ray.x } else { past };
        let low = crossing(ahead - side, -2.0);
        let high = crossing(ahead + side, 2.0);
        (low <= 1.0 && high >= -1.0)
            .then(|| (self.cell_at(low.max(-1.0)), self.cell_at(high.min(1.0))))
    }
}
