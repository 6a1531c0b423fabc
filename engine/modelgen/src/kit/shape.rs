//! A polygon mesh, and the edits that move, copy and paint it.

use super::material::Material;
use fastrand::Rng;
use glam::{Affine3A, Quat, Vec3};

#[derive(Clone, Default)]
pub struct Shape {
    pub(super) points: Vec<Point>,
    pub(super) faces: Vec<Face>,
}

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub position: Vec3,
    /// A factor on the sRGB colour of its faces.
    pub brightness: f32,
}

#[derive(Clone)]
pub(super) struct Face {
    /// Indices of points, anticlockwise from outside.
    pub corners: Vec<usize>,
    pub material: Material,
    /// It is shaded smoothly into neighbours that turn from it by less than this.
    pub crease_angle: f32,
    /// The number of the ring that it starts on, and its place round that ring.
    band: usize,
    side: usize,
}

/// Of an angle in degrees, with the same bits on every machine.
pub fn sin_cos(degrees: f32) -> (f32, f32) {
    libm::sincosf(degrees.to_radians())
}

impl Shape {
    /// A skin over rings of equally many points. A ring of one point closes it to a tip.
    pub(super) fn loft(material: Material, rings: &[Vec<Vec3>], crease_angle: f32) -> Self {
        let mut shape = Self::default();
        for (band, [low, high]) in rings.array_windows().enumerate() {
            let start = shape.points.len();
            let on_low = |side: usize| start + side % low.len();
            let on_high = |side: usize| start + low.len() + side % high.len();
            for side in 0..low.len().max(high.len()) {
                let next = side + 1;
                let mut corners = vec![on_low(side), on_low(next), on_high(next), on_high(side)];
                corners.dedup();
                shape.faces.push(Face {
                    corners,
                    material,
                    crease_angle,
                    band,
                    side,
                });
            }
            shape.add_points(low);
        }
        shape.add_points(&rings[rings.len() - 1]);
        shape
    }

    fn add_points(&mut self, positions: &[Vec3]) {
        self.points.extend(positions.iter().map(|&position| Point {
            position,
            brightness: 1.0,
        }));
    }

    /// Closes both ends of a loft whose rings have this many points.
    pub(super) fn cap(&mut self, sides: usize) {
        let count = self.points.len();
        let first = (0..sides).rev().collect();
        let last = (count - sides..count).collect();
        for corners in [first, last] {
            self.faces.push(Face {
                corners,
                ..self.faces[0]
            });
        }
    }

    /// Takes away the faces at one place round every ring.
    pub(super) fn open(&mut self, side: usize) {
        self.faces.retain(|face| face.side != side);
    }

    pub(super) fn append(&mut self, mut other: Self) {
        for corner in other.faces.iter_mut().flat_map(|face| &mut face.corners) {
            *corner += self.points.len();
        }
        self.points.append(&mut other.points);
        self.faces.append(&mut other.faces);
    }

    /// Moves every point.
    pub fn warp(&mut self, mut moved: impl FnMut(Vec3) -> Vec3) -> &mut Self {
        for point in &mut self.points {
            point.position = moved(point.position);
        }
        self
    }

    fn transform(&mut self, transform: Affine3A) -> &mut Self {
        if transform.matrix3.determinant() < 0.0 {
            for face in &mut self.faces {
                face.corners.reverse();
            }
        }
        self.warp(|point| transform.transform_point3(point))
    }

    pub fn shift(&mut self, offset: [f32; 3]) -> &mut Self {
        self.transform(Affine3A::from_translation(offset.into()))
    }

    /// About the origin, as are the rotations. A negative factor reflects it.
    pub fn scale(&mut self, factors: [f32; 3]) -> &mut Self {
        self.transform(Affine3A::from_scale(factors.into()))
    }

    /// About X: its front rises.
    pub fn pitch(&mut self, degrees: f32) -> &mut Self {
        self.transform(Affine3A::from_rotation_x(degrees.to_radians()))
    }

    /// About Y: its front turns toward -X.
    pub fn yaw(&mut self, degrees: f32) -> &mut Self {
        self.transform(Affine3A::from_rotation_y(degrees.to_radians()))
    }

    /// About Z: its top tips toward -X.
    pub fn roll(&mut self, degrees: f32) -> &mut Self {
        self.transform(Affine3A::from_rotation_z(degrees.to_radians()))
    }

    /// Turns its +Y to a direction.
    pub fn point(&mut self, direction: [f32; 3]) -> &mut Self {
        let rotation = Quat::from_rotation_arc(Vec3::Y, Vec3::from(direction).normalize());
        self.transform(Affine3A::from_quat(rotation))
    }

    /// Adds its reflection in X.
    pub fn mirror(&mut self) -> &mut Self {
        let mut copy = self.clone();
        copy.scale([-1.0, 1.0, 1.0]);
        self.append(copy);
        self
    }

    /// Makes it `count` copies, spread evenly round Y.
    pub fn radial(&mut self, count: u8) -> &mut Self {
        self.repeat(count, |copy| copy.yaw(360.0 / f32::from(count)))
    }

    /// Makes it `count` copies, each `step` from the last.
    pub fn row(&mut self, count: u8, step: [f32; 3]) -> &mut Self {
        self.repeat(count, |copy| copy.shift(step))
    }

    fn repeat(&mut self, count: u8, step: impl Fn(&mut Self) -> &mut Self) -> &mut Self {
        let mut copy = self.clone();
        for _ in 1..count {
            step(&mut copy);
            self.append(copy.clone());
        }
        self
    }

    /// Shades each face by itself, as a facet.
    pub fn flat(&mut self) -> &mut Self {
        for face in &mut self.faces {
            face.crease_angle = 0.0;
        }
        self
    }

    /// Breaks it into triangular facets, and moves each point at random by up to `amount` on each axis.
    pub fn roughen(&mut self, seed: u64, amount: [f32; 3]) -> &mut Self {
        for face in std::mem::take(&mut self.faces) {
            for &[second, third] in face.corners[1..].array_windows() {
                self.faces.push(Face {
                    corners: vec![face.corners[0], second, third],
                    ..face
                });
            }
        }
        let mut rng = Rng::with_seed(seed);
        let mut signed = || rng.f32() * 2.0 - 1.0;
        self.flat()
            .warp(|point| point + Vec3::from(amount.map(|limit| limit * signed())))
    }

    /// Paints the faces between one ring and the next. The first ring is 0.
    pub fn band(&mut self, band: usize, material: Material) -> &mut Self {
        self.paint(material, |face| face.band == band)
    }

    /// Paints every other side, from end to end.
    pub fn stripe(&mut self, material: Material) -> &mut Self {
        self.paint(material, |face| face.side % 2 == 0)
    }

    fn paint(&mut self, material: Material, is_painted: impl Fn(&Face) -> bool) -> &mut Self {
        for face in self.faces.iter_mut().filter(|face| is_painted(face)) {
            face.material = material;
        }
        self
    }

    /// Darkens it toward its lowest point, where it has this brightness. It stands in for ambient occlusion.
    pub fn darken_down(&mut self, darkest: f32) -> &mut Self {
        let heights = || self.points.iter().map(|point| point.position.y);
        let bottom = heights().fold(f32::MAX, f32::min);
        let top = heights().fold(f32::MIN, f32::max);
        for point in &mut self.points {
            let depth = (top - point.position.y) / (top - bottom);
            point.brightness *= 1.0 - (1.0 - darkest) * depth;
        }
        self
    }
}
