//! A capsule against one triangle.

use super::contact::{Contact, Solid};
use glam::{Mat4, Vec3, Vec3A, Vec4};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle {
    pub corners: [Vec3; 3],
    normal: Vec3,
    /// From a point, relative to the first corner, to its distance outside each edge and its height.
    planes: Mat4,
}

/// A point of a capsule's segment, and the point of the triangle that is nearest to it.
#[derive(Clone, Copy)]
struct ClosestPoints {
    on_segment: Vec3,
    on_triangle: Vec3,
}

impl ClosestPoints {
    fn distance_squared(self) -> f32 {
        self.on_segment.distance_squared(self.on_triangle)
    }

    fn or_closer(self, other: Self) -> Self {
        if other.distance_squared() < self.distance_squared() {
            other
        } else {
            self
        }
    }
}

impl Triangle {
    /// `None` if it has no area.
    pub fn new(corners: [Vec3; 3]) -> Option<Self> {
        let [a, b, c] = corners.map(Vec3A::from);
        let normal = (b - a).cross(c - a).try_normalize()?;
        let [out_of_ab, out_of_bc, out_of_ca] =
            [b - a, c - b, a - c].map(|edge| edge.cross(normal));
        let rows = Mat4::from_cols(
            out_of_ab.extend(0.0),
            out_of_bc.extend(out_of_bc.dot(a - b)),
            out_of_ca.extend(0.0),
            normal.extend(0.0),
        );
        let Mat4 {
            x_axis,
            y_axis,
            z_axis,
            w_axis,
        } = rows.transpose();
        let lengths_squared = x_axis * x_axis + y_axis * y_axis + z_axis * z_axis;
        let scale = lengths_squared.max(Vec4::splat(1e-30)).sqrt().recip();
        Some(Self {
            corners,
            normal: normal.into(),
            planes: Mat4::from_cols(
                x_axis * scale,
                y_axis * scale,
                z_axis * scale,
                w_axis * scale,
            ),
        })
    }

    /// How far a height over it may be off, which grows with the distance to its corners.
    pub fn rounding_error(&self) -> f32 {
        self.corners[0].abs().dot(self.normal.abs()) * 4e-7
    }

    /// A point's distance outside each edge in x, y and z, and its height in w.
    fn plane_distances(&self, point: Vec3) -> Vec4 {
        self.planes * (point - self.corners[0]).extend(1.0)
    }

    /// Whether a point lies straight over or under it.
    fn covers(&self, point: Vec3) -> bool {
        self.plane_distances(point).with_w(0.0).max_element() <= 0.0
    }

    /// No point of a segment, moved anywhere up to `sweep`, is nearer than this. It is far cheaper
    /// than a contact.
    pub fn distance_lower_bound(&self, segment: [Vec3; 2], sweep: Vec3) -> f32 {
        let start = self.plane_distances(segment[0]);
        let end = self.plane_distances(segment[1]);
        let swept = self.planes * sweep.extend(0.0);
        let least = start.min(end) + swept.min(Vec4::ZERO);
        let highest = start.max(end).w + swept.w.max(0.0);
        let beside = least.with_w(0.0).max_element();
        let over = least.w.max(-highest).max(0.0);
        (beside * beside + over * over).sqrt() - 1e-3
    }

    /// Either side is solid.
    pub fn contact(&self, solid: Solid, segment: [Vec3; 2], radius: f32) -> Contact {
        let heights = segment.map(|end| (end - self.corners[0]).dot(self.normal));
        let side = (heights[0] + heights[1]).signum();
        let face_normal = self.normal * side;
        let lower_end = usize::from(heights[1] * side < heights[0] * side);
        let height = heights[lower_end] * side;
        let crosses_plane = height < 0.0;
        let on_plane = if crosses_plane {
            segment[0].lerp(segment[1], heights[0] / (heights[0] - heights[1]))
        } else {
            segment[lower_end] - face_normal * height
        };
        if self.covers(on_plane) {
            return Contact {
                solid,
                point: on_plane,
                normal: face_normal,
                face_normal,
                gap: height - radius,
            };
        }

        let [a, b, c] = self.corners;
        let mut closest = closest_to_edge(segment, [a, b])
            .or_closer(closest_to_edge(segment, [b, c]))
            .or_closer(closest_to_edge(segment, [c, a]));
        // A segment that crosses the plane beside the triangle can still have an end over it.
        for (end, end_height) in segment.into_iter().zip(heights) {
            if crosses_plane && self.covers(end) {
                closest = closest.or_closer(ClosestPoints {
                    on_segment: end,
                    on_triangle: end - self.normal * end_height,
                });
            }
        }
        let distance = closest.on_segment.distance(closest.on_triangle);
        let normal = if distance > 1e-6 {
            (closest.on_segment - closest.on_triangle) / distance
        } else {
            face_normal
        };
        Contact {
            solid,
            point: closest.on_triangle,
            normal,
            face_normal: face_normal * face_normal.dot(normal).signum(),
            gap: distance - radius,
        }
    }
}

/// The closest points of two line segments. The first may have no length.
#[inline(always)]
fn closest_to_edge(segment: [Vec3; 2], edge: [Vec3; 2]) -> ClosestPoints {
    let u = segment[1] - segment[0];
    let v = edge[1] - edge[0];
    let offset = segment[0] - edge[0];
    let uu = u.dot(u);
    let uv = u.dot(v);
    let vv = v.dot(v);
    let clamped_ratio = |top: f32, bottom: f32| {
        if bottom > 1e-12 {
            (top / bottom).clamp(0.0, 1.0)
        } else {
            0.0
        }
    };
    let first_guess = clamped_ratio(uv * v.dot(offset) - vv * u.dot(offset), uu * vv - uv * uv);
    let along_edge = clamped_ratio(uv * first_guess + v.dot(offset), vv);
    let along_segment = clamped_ratio(uv * along_edge - u.dot(offset), uu);
    ClosestPoints {
        on_segment: segment[0] + u * along_segment,
        on_triangle: edge[0] + v * along_edge,
    }
}
