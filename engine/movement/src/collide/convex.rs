//! A wedge, an elliptic cylinder or an ellipsoid that fills a box, against a capsule or a ray.
//!
//! The sums are in `f64`. A slope or a curve cannot be cut down to its near part as a huge box is,
//! and the normal needs to be free of noise, which would make a standing body creep.

use super::contact::{Contact, RayIntersection, Solid};
use super::cuboid::PreciseCuboid;
use super::ray_span::RaySpan;
use glam::{DVec3, Vec3, dvec3};

const MAX_ELLIPSOID_STEPS: u32 = 32;
const MAX_SEGMENT_STEPS: u32 = 64;
/// Metres by which a nearest point may be off.
const TOLERANCE: f64 = 1e-9;
/// A segment within these metres of the shape is inside it.
const TOUCHING: f64 = 1e-5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConvexKind {
    /// It rises toward -Z.
    Wedge,
    /// Along Y.
    Cylinder,
    Ellipsoid,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Convex {
    pub kind: ConvexKind,
    pub bounds: PreciseCuboid,
}

impl Convex {
    /// The contact with a capsule, however far apart.
    pub fn contact(&self, solid: Solid, segment: [Vec3; 2], radius: f32, up: Vec3) -> Contact {
        let [start, end] = segment.map(|point| self.bounds.to_local(point));
        let on_segment = self.nearest_on_segment(start, end);
        let mut point = self.nearest_point(on_segment);
        let (mut normal, mut distance) = (on_segment - point).normalize_and_length();
        if distance <= TOUCHING {
            let local_up = self.bounds.rotation.conjugate() * up.as_dvec3();
            normal = self.shallowest_exit(start, end, local_up);
            distance = -self.depth_along(normal, start, end);
            point += normal * (self.support(normal) - point.dot(normal));
        }
        let normal = (self.bounds.rotation * normal).as_vec3();
        Contact {
            solid,
            point: self.bounds.to_world(point),
            normal,
            face_normal: normal,
            gap: distance as f32 - radius,
        }
    }

    /// Where a ray enters it, within `limit` lengths of `direction`. From inside that is at 0.
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, limit: f32) -> Option<RayIntersection> {
        // In this space the box is the cube from -1 to 1.
        let half = self.bounds.half_extents;
        let mut span = RaySpan::new(
            self.bounds.to_local(origin) / half,
            self.bounds.rotation.conjugate() * direction.as_dvec3() / half,
            limit.into(),
        );
        match self.kind {
            ConvexKind::Wedge => {
                for normal in [DVec3::X, DVec3::NEG_X, DVec3::NEG_Y, DVec3::NEG_Z] {
                    span.clip_to_plane(normal, 1.0)?;
                }
                span.clip_to_plane(dvec3(0.0, 1.0, 1.0), 0.0)?;
            }
            ConvexKind::Cylinder => {
                span.clip_to_plane(DVec3::Y, 1.0)?;
                span.clip_to_plane(DVec3::NEG_Y, 1.0)?;
                span.clip_to_unit_ball(self.round_axes())?;
            }
            ConvexKind::Ellipsoid => span.clip_to_unit_ball(self.round_axes())?,
        }
        Some(RayIntersection {
            distance: span.entry as f32,
            normal: (self.bounds.rotation * (span.normal / half).normalize_or_zero()).as_vec3(),
        })
    }

    /// 1 for each axis along which it curves.
    fn round_axes(&self) -> DVec3 {
        match self.kind {
            ConvexKind::Wedge => DVec3::ZERO,
            ConvexKind::Cylinder => dvec3(1.0, 0.0, 1.0),
            ConvexKind::Ellipsoid => DVec3::ONE,
        }
    }

    /// Its point that is nearest to a local point, which for one inside is the point itself.
    fn nearest_point(&self, point: DVec3) -> DVec3 {
        let half = self.bounds.half_extents;
        let in_box = point.clamp(-half, half);
        match self.kind {
            ConvexKind::Wedge if in_box.dot(self.slope_normal()) < 0.0 => in_box,
            ConvexKind::Wedge => self.nearest_on_slope(point).with_x(in_box.x),
            ConvexKind::Cylinder => nearest_in_ellipsoid(point.with_y(0.0), half).with_y(in_box.y),
            ConvexKind::Ellipsoid => nearest_in_ellipsoid(point, half),
        }
    }

    /// Of a wedge, and not of unit length.
    fn slope_normal(&self) -> DVec3 {
        let half = self.bounds.half_extents;
        dvec3(0.0, half.z, half.y)
    }

    /// On the line up the middle of a wedge's slope.
    fn nearest_on_slope(&self, point: DVec3) -> DVec3 {
        let top = self.bounds.half_extents * dvec3(0.0, 1.0, -1.0);
        top * (point.dot(top) / top.length_squared()).clamp(-1.0, 1.0)
    }

    /// Along a segment, the slope of the squared distance to a convex shape only rises. The nearest
    /// point is where it passes zero, which the Illinois method finds.
    fn nearest_on_segment(&self, start: DVec3, end: DVec3) -> DVec3 {
        let (direction, length) = (end - start).normalize_and_length();
        let slope_at = |along: f64| {
            let point = start + direction * along;
            (point - self.nearest_point(point)).dot(direction)
        };
        let mut low = 0.0;
        let mut low_slope = slope_at(low);
        if length == 0.0 || low_slope >= -TOLERANCE {
            return start;
        }
        let mut high = length;
        let mut high_slope = slope_at(high);
        if high_slope <= TOLERANCE {
            return end;
        }
        let mut along = low;
        let mut last_slope = 0.0;
        for _ in 0..MAX_SEGMENT_STEPS {
            along = low + (high - low) * low_slope / (low_slope - high_slope);
            let slope = slope_at(along);
            if slope.abs() <= TOLERANCE {
                break;
            }
            let weight_of_kept_end = if slope * last_slope > 0.0 { 0.5 } else { 1.0 };
            if slope < 0.0 {
                low = along;
                low_slope = slope;
                high_slope *= weight_of_kept_end;
            } else {
                high = along;
                high_slope = slope;
                low_slope *= weight_of_kept_end;
            }
            last_slope = slope;
        }
        start + direction * along
    }

    /// The support function: how far it reaches from its centre along a unit vector.
    fn support(&self, normal: DVec3) -> f64 {
        let reach = normal * self.bounds.half_extents;
        match self.kind {
            ConvexKind::Wedge => reach.x.abs() + (reach.y - reach.z).abs().max(-reach.y - reach.z),
            ConvexKind::Cylinder => reach.y.abs() + reach.with_y(0.0).length(),
            ConvexKind::Ellipsoid => reach.length(),
        }
    }

    /// How far a segment has to move along a unit vector to be clear.
    fn depth_along(&self, normal: DVec3, start: DVec3, end: DVec3) -> f64 {
        self.support(normal) - start.dot(normal).min(end.dot(normal))
    }

    /// For a segment that is inside: the direction of its shortest way out. Upward wins a tie.
    fn shallowest_exit(&self, start: DVec3, end: DVec3, up: DVec3) -> DVec3 {
        let through_slope_or_curve = if self.kind == ConvexKind::Wedge {
            self.slope_normal()
        } else {
            let to_unit_ball = self.round_axes() / self.bounds.half_extents;
            let from = start * to_unit_ball;
            let along = (end - start) * to_unit_ball;
            let share = -from.dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
            (from + along * share.clamp(0.0, 1.0)) * to_unit_ball
        };
        let cost = |normal: DVec3| self.depth_along(normal, start, end) - 1e-4 * normal.dot(up);
        let mut best = through_slope_or_curve.normalize_or(DVec3::Y);
        for normal in DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            if cost(normal) < cost(best) {
                best = normal;
            }
        }
        best
    }
}

/// The nearest point is `point * radii² / (radii² + t)` for the one `t` that puts it on the surface.
/// Newton's method on the reciprocal of its scaled length never overshoots, and is exact for a sphere.
fn nearest_in_ellipsoid(point: DVec3, radii: DVec3) -> DVec3 {
    if (point / radii).length_squared() <= 1.0 {
        return point;
    }
    let squares = radii * radii;
    let mut t = (point.abs() * radii - squares).max_element().max(0.0);
    let mut scaled = DVec3::ZERO;
    for _ in 0..MAX_ELLIPSOID_STEPS {
        scaled = point * radii / (squares + t);
        let length = scaled.length();
        if length - 1.0 <= 1e-15 {
            break;
        }
        t += (length - 1.0) * length * length / scaled.dot(scaled / (squares + t));
    }
    scaled * radii
}
