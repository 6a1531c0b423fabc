//! A capsule against one triangle of a planet or a model.

use super::{Contact, Solid};
use glam::Vec3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle {
    pub corners: [Vec3; 3],
    normal: Vec3,
}

impl Triangle {
    /// `None` if it has no area.
    pub fn new(corners: [Vec3; 3]) -> Option<Self> {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).try_normalize()?;
        Some(Self { corners, normal })
    }

    /// Either side is solid.
    pub fn contact(&self, solid: Solid, spine: [Vec3; 2], radius: f32) -> Contact {
        let heights = spine.map(|end| (end - self.corners[0]).dot(self.normal));
        let side = (heights[0] + heights[1]).signum();
        let face = self.normal * side;
        let nearer = usize::from(heights[1] * side < heights[0] * side);
        let height = heights[nearer] * side;
        let on_plane = match height < 0.0 {
            true => spine[0].lerp(spine[1], heights[0] / (heights[0] - heights[1])),
            false => spine[nearer] - face * height,
        };
        let edges = [0, 1, 2].map(|i| [self.corners[i], self.corners[(i + 1) % 3]]);
        let holds =
            |point: Vec3| edges.iter().all(|[from, to]| (to - from).cross(point - from).dot(self.normal) >= 0.0);
        if holds(on_plane) {
            return Contact { solid, point: on_plane, normal: face, face, gap: height - radius };
        }
        // A spine that crosses the plane beside the triangle can still have an end over it.
        let ends = [0, 1].map(|i| (spine[i], spine[i] - self.normal * heights[i]));
        let ends = ends.into_iter().filter(|(_, below)| height < 0.0 && holds(*below));
        let apart = |(on_spine, point): (Vec3, Vec3)| on_spine.distance_squared(point);
        let [first, rest @ ..] = edges.map(|edge| nearest_between(spine, edge));
        let (on_spine, point) =
            rest.into_iter().chain(ends).fold(first, |a, b| if apart(b) < apart(a) { b } else { a });
        let distance = on_spine.distance(point);
        let normal = if distance > 1e-6 { (on_spine - point) / distance } else { face };
        Contact { solid, point, normal, face: face * face.dot(normal).signum(), gap: distance - radius }
    }
}

/// The nearest point on each of two segments. The first may have no length.
fn nearest_between(first: [Vec3; 2], second: [Vec3; 2]) -> (Vec3, Vec3) {
    let (u, v, offset) = (first[1] - first[0], second[1] - second[0], first[0] - second[0]);
    let (uu, uv, vv) = (u.dot(u), u.dot(v), v.dot(v));
    let share = |top: f32, bottom: f32| if bottom > 1e-12 { (top / bottom).clamp(0.0, 1.0) } else { 0.0 };
    let s = share(uv * v.dot(offset) - vv * u.dot(offset), uu * vv - uv * uv);
    let t = share(uv * s + v.dot(offset), vv);
    let s = share(uv * t - u.dot(offset), uu);
    (first[0] + u * s, second[0] + v * t)
}
