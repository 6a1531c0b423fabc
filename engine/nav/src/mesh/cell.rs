//! A flat, convex piece of a solid's surface: a triangle or a parallelogram.

use glam::Vec3;
use parry3d::bounding_volume::Aabb;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    /// Anticlockwise about the normal. A triangle repeats its last.
    corners: [Vec3; 4],
    pub normal: Vec3,
}

impl Cell {
    /// `None` if it has no area.
    pub fn triangle([a, b, c]: [Vec3; 3]) -> Option<Self> {
        Self::new([a, b, c, c])
    }

    /// It reaches `u` and `v` each way from its centre, and faces along `u × v`.
    pub fn parallelogram(center: Vec3, u: Vec3, v: Vec3) -> Option<Self> {
        Some(Self {
            corners: [
                center - u - v,
                center + u - v,
                center + u + v,
                center - u + v,
            ],
            normal: u.cross(v).try_normalize()?,
        })
    }

    /// A square, `size` metres to a side.
    pub fn square(center: Vec3, normal: Vec3, size: f32) -> Self {
        let u = normal.any_orthonormal_vector() * (size / 2.0);
        let v = normal.cross(u);
        Self {
            corners: [
                center - u - v,
                center + u - v,
                center + u + v,
                center - u + v,
            ],
            normal,
        }
    }

    fn new(corners: [Vec3; 4]) -> Option<Self> {
        let [a, b, c, _] = corners;
        Some(Self {
            corners,
            normal: (b - a).cross(c - a).try_normalize()?,
        })
    }

    fn is_triangle(&self) -> bool {
        self.corners[2] == self.corners[3]
    }

    pub fn corners(&self) -> &[Vec3] {
        &self.corners[..if self.is_triangle() { 3 } else { 4 }]
    }

    pub fn sides(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let corners = self.corners();
        (0..corners.len()).map(|index| [corners[index], corners[(index + 1) % corners.len()]])
    }

    /// Its other side.
    pub fn flipped(&self) -> Self {
        let [a, b, c, d] = self.corners;
        Self {
            corners: if self.is_triangle() {
                [a, c, b, b]
            } else {
                [a, d, c, b]
            },
            normal: -self.normal,
        }
    }

    pub fn center(&self) -> Vec3 {
        let corners = self.corners();
        corners.iter().sum::<Vec3>() / corners.len() as f32
    }

    /// Of a sphere round its centre that holds it.
    pub fn radius(&self) -> f32 {
        let center = self.center();
        self.corners
            .iter()
            .map(|corner| corner.distance(center))
            .fold(0.0, f32::max)
    }

    /// The length of its longest side.
    pub fn size(&self) -> f32 {
        self.sides()
            .map(|[from, to]| from.distance(to))
            .fold(0.0, f32::max)
    }

    pub fn area(&self) -> f32 {
        let [a, b, c, d] = self.corners;
        (c - a).cross(d - b).length() / 2.0
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::from_points(self.corners)
    }

    /// Cuts it across its longest side.
    pub fn halves(&self) -> [Self; 2] {
        let [a, b, c, d] = self.corners;
        let with = |corners| Self {
            corners,
            normal: self.normal,
        };
        if !self.is_triangle() {
            let [a, b, c, d] = if a.distance(b) >= b.distance(c) {
                [a, b, c, d]
            } else {
                [b, c, d, a]
            };
            let [near, far] = [a.midpoint(b), d.midpoint(c)];
            return [with([a, near, far, d]), with([near, b, c, far])];
        }
        let mut longest = [a, b, c];
        for turned in [[b, c, a], [c, a, b]] {
            if turned[0].distance(turned[1]) > longest[0].distance(longest[1]) {
                longest = turned;
            }
        }
        let [a, b, c] = longest;
        let middle = a.midpoint(b);
        [with([a, middle, c, c]), with([middle, b, c, c])]
    }

    /// Cuts it into cells of at most `size` metres, which for a parallelogram are all alike.
    pub fn tile(&self, size: f32, tiles: &mut Vec<Self>) {
        if self.size() <= size {
            tiles.push(*self);
        } else if self.is_triangle() {
            for half in self.halves() {
                half.tile(size, tiles);
            }
        } else {
            let [a, b, _, d] = self.corners;
            let [columns, rows] = [b, d].map(|corner| (a.distance(corner) / size).ceil().max(1.0));
            let [along, across] = [(b - a) / columns, (d - a) / rows];
            for row in 0..rows as u32 {
                for column in 0..columns as u32 {
                    let center = a + along * (column as f32 + 0.5) + across * (row as f32 + 0.5);
                    tiles.extend(Self::parallelogram(center, along / 2.0, across / 2.0));
                }
            }
        }
    }

    pub fn nearest_point(&self, point: Vec3) -> Vec3 {
        let mut nearest = point - self.normal * (point - self.corners[0]).dot(self.normal);
        let mut least = f32::MAX;
        for [from, to] in self.sides() {
            let side = to - from;
            if side.cross(point - from).dot(self.normal) >= 0.0 {
                continue;
            }
            let on_side =
                from + side * ((point - from).dot(side) / side.length_squared()).clamp(0.0, 1.0);
            let distance = on_side.distance_squared(point);
            if distance < least {
                least = distance;
                nearest = on_side;
            }
        }
        nearest
    }
}
