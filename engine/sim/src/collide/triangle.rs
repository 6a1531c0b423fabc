//! A capsule against one triangle of a planet or a model.

use super::{Contact, Solid};
use glam::{Mat4, Vec3, Vec3A, Vec4};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle {
    pub corners: [Vec3; 3],
    normal: Vec3,
    /// From a point, relative to the first corner, to its distance outside each edge and its height.
    planes: Mat4,
}

impl Triangle {
    /// `None` if it has no area.
    pub fn new(corners: [Vec3; 3]) -> Option<Self> {
        let [a, b, c] = corners.map(Vec3A::from);
        let normal = (b - a).cross(c - a).try_normalize()?;
        let [first, far, last] = [b - a, c - b, a - c].map(|edge| edge.cross(normal));
        let rows = Mat4::from_cols(
            first.extend(0.0),
            far.extend(far.dot(a - b)),
            last.extend(0.0),
            normal.extend(0.0),
        );
        let [x, y, z, w] = rows.transpose().to_cols_array_2d().map(Vec4::from);
        let scale = (x * x + y * y + z * z)
            .max(Vec4::splat(1e-30))
            .sqrt()
            .recip();
        Some(Self {
            corners,
            normal: normal.into(),
            planes: Mat4::from_cols(x * scale, y * scale, z * scale, w * scale),
        })
    }

    /// How far a height over it may be off, which grows with the distance to its corners.
    pub fn rounding_error(&self) -> f32 {
        self.corners[0].abs().dot(self.normal.abs()) * 4e-7
    }

    /// No point of a segment, moved anywhere up to `sweep`, is nearer than this. It is far cheaper than a contact.
    pub fn distance_at_least(&self, spine: [Vec3; 2], sweep: Vec3) -> f32 {
        let low = self.planes * (spine[0] - self.corners[0]).extend(1.0);
        let high = self.planes * (spine[1] - self.corners[0]).extend(1.0);
        let moved = self.planes * sweep.extend(0.0);
        let least = low.min(high) + moved.min(Vec4::ZERO);
        let most = low.max(high).w + moved.w.max(0.0);
        let beside = least.with_w(0.0).max_element();
        let over = least.w.max(-most).max(0.0);
        (beside * beside + over * over).sqrt() - 1e-3
    }

    /// Either side is solid.
    pub fn contact(&self, solid: Solid, spine: [Vec3; 2], radius: f32) -> Contact {
        let heights = spine.map(|end| (end - self.corners[0]).dot(self.normal));
        let side = (heights[0] + heights[1]).signum();
        let face = self.normal * side;
        let nearer = usize::from(heights[1] * side < heights[0] * side);
        let height = heights[nearer] * side;
        let on_plane = if height < 0.0 {
            spine[0].lerp(spine[1], heights[0] / (heights[0] - heights[1]))
        } else {
            spine[nearer] - face * height
        };
        let holds = |point: Vec3| {
            (self.planes * (point - self.corners[0]).extend(1.0))
                .with_w(0.0)
                .max_element()
                <= 0.0
        };
        if holds(on_plane) {
            return Contact {
                solid,
                point: on_plane,
                normal: face,
                face,
                gap: height - radius,
            };
        }
        let [a, b, c] = self.corners;
        let nearer = |one: (Vec3, Vec3), other: (Vec3, Vec3)| {
            if other.0.distance_squared(other.1) < one.0.distance_squared(one.1) {
                other
            } else {
                one
            }
        };
        let mut nearest = nearer(
            nearer(
                nearest_between(spine, [a, b]),
                nearest_between(spine, [b, c]),
            ),
            nearest_between(spine, [c, a]),
        );
        // A spine that crosses the plane beside the triangle can still have an end over it.
        for end in (0..2).filter(|end| height < 0.0 && holds(spine[*end])) {
            nearest = nearer(
                nearest,
                (spine[end], spine[end] - self.normal * heights[end]),
            );
        }
        let (on_spine, point) = nearest;
        let distance = on_spine.distance(point);
        let normal = if distance > 1e-6 {
            (on_spine - point) / distance
        } else {
            face
        };
        Contact {
            solid,
            point,
            normal,
            face: face * face.dot(normal).signum(),
            gap: distance - radius,
        }
    }
}

/// The nearest point on each of two segments. The first may have no length.
#[inline(always)]
fn nearest_between(first: [Vec3; 2], second: [Vec3; 2]) -> (Vec3, Vec3) {
    let u = first[1] - first[0];
    let v = second[1] - second[0];
    let offset = first[0] - second[0];
    let uu = u.dot(u);
    let uv = u.dot(v);
    let vv = v.dot(v);
    let share = |top: f32, bottom: f32| {
        if bottom > 1e-12 {
            (top / bottom).clamp(0.0, 1.0)
        } else {
            0.0
        }
    };
    let s = share(uv * v.dot(offset) - vv * u.dot(offset), uu * vv - uv * uv);
    let t = share(uv * s + v.dot(offset), vv);
    let s = share(uv * t - u.dot(offset), uu);
    (first[0] + u * s, second[0] + v * t)
}
