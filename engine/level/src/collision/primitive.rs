//! The solid shapes that can fill a box. Collision, paint, navigation and drawing all ask here.
//!
//! A shape's surface is charted as six faces, as a box's is. Each point belongs to the face that its
//! normal is nearest to, and is projected straight onto it, so no chart is stretched by much.

use super::stairs::Stairs;
use crate::cube_face::{face_axes, face_sign, face_toward};
use apsis_movement::{Convex, ConvexKind, PreciseCuboid, RayIntersection, Shape};
use glam::{Vec2, Vec3, vec3};

/// Breaks the tie between two faces at 45°, in favour of Y and then Z. `paint_face_of` in
/// `shapes.wgsl` has the same weights.
const FACE_WEIGHTS: Vec3 = vec3(1.0, 1.002, 1.001);
/// The share of its half size by which a point may be outside a shape and still be on its surface.
const SURFACE_TOLERANCE: f32 = 1e-4;
/// Metres from a step's nose within which a point is on the tread.
const NOSE_TOLERANCE: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Primitive {
    Box,
    /// It rises toward -Z, as stairs do.
    Wedge,
    /// With at least one step.
    Stairs(u32),
    /// Along Y.
    Cylinder,
    Sphere,
}

/// A place on a shape's surface, in the frame of its box.
#[derive(Clone, Copy, Debug)]
pub struct SurfacePoint {
    pub position: Vec3,
    pub normal: Vec3,
}

impl SurfacePoint {
    pub(crate) fn face(self) -> usize {
        face_toward(self.normal * FACE_WEIGHTS)
    }
}

impl Primitive {
    /// `None` for a box and for stairs, which are made of boxes.
    fn convex(self, bounds: &PreciseCuboid) -> Option<Convex> {
        let kind = match self {
            Self::Box | Self::Stairs(_) => return None,
            Self::Wedge => ConvexKind::Wedge,
            Self::Cylinder => ConvexKind::Cylinder,
            Self::Sphere => ConvexKind::Ellipsoid,
        };
        Some(Convex {
            kind,
            bounds: *bounds,
        })
    }

    /// A box is one step.
    fn as_stairs(self, half_extents: Vec3) -> Stairs {
        match self {
            Self::Stairs(count) => Stairs::new(count, half_extents),
            _ => Stairs::new(1, half_extents),
        }
    }

    /// Visits its convex parts that may be within `distance` of a segment.
    pub(super) fn parts_near(
        self,
        bounds: &PreciseCuboid,
        segment: [Vec3; 2],
        distance: f32,
        mut visit: impl FnMut(Shape),
    ) {
        let [start, end] = segment.map(|point| bounds.to_local(point));
        let low = start.min(end) - f64::from(distance);
        let high = start.max(end) + f64::from(distance);
        if low.cmpgt(bounds.half_extents).any() || high.cmplt(-bounds.half_extents).any() {
            return;
        }
        if let Some(convex) = self.convex(bounds) {
            visit(Shape::Convex(convex));
            return;
        }
        let stairs = self.as_stairs(bounds.half_extents.as_vec3());
        for step in stairs.steps_within(low, high) {
            visit(Shape::Cuboid(
                stairs.step_near(bounds, step, start, distance),
            ));
        }
    }

    pub(super) fn cast_ray(
        self,
        bounds: &PreciseCuboid,
        origin: Vec3,
        direction: Vec3,
        limit: f32,
    ) -> Option<RayIntersection> {
        match self.convex(bounds) {
            Some(convex) => convex.cast_ray(origin, direction, limit),
            None => self
                .as_stairs(bounds.half_extents.as_vec3())
                .cast_ray(bounds, origin, direction, limit),
        }
    }

    /// Whether a point in the frame of its box is inside it or on it.
    pub fn contains(self, half_extents: Vec3, point: Vec3) -> bool {
        if self == Self::Box {
            return !point.abs().cmpgt(half_extents).any();
        }
        let unit = point / half_extents;
        let outside_by = match self {
            Self::Box => 0.0,
            Self::Wedge => unit.y + unit.z,
            Self::Stairs(count) => {
                let stairs = Stairs::new(count, Vec3::ONE);
                let step = stairs.step_at_depth((unit.z - SURFACE_TOLERANCE).into());
                unit.y - stairs.nose(step).y as f32
            }
            Self::Cylinder => unit.with_y(0.0).length() - 1.0,
            Self::Sphere => unit.length() - 1.0,
        };
        outside_by.max(unit.abs().max_element() - 1.0) <= SURFACE_TOLERANCE
    }

    /// Where its surface is behind a place on a face, from -1 to 1 along each side. Outside its
    /// silhouette the surface is carried on, so that the answer never jumps there.
    pub(crate) fn unproject(self, half_extents: Vec3, face: usize, uv: Vec2) -> Vec3 {
        let [u, v] = face_axes(face);
        let mut unit = Vec3::ZERO;
        unit[u] = uv.x;
        unit[v] = uv.y;
        let axis = face / 2;
        let sign = face_sign(face);
        let bulge = |across: Vec3| (1.0 - across.length_squared()).max(0.0).sqrt();
        let stairs = self.as_stairs(Vec3::ONE);
        unit[axis] = match (self, axis) {
            (Self::Sphere, _) => sign * bulge(unit),
            (Self::Cylinder, 0 | 2) => sign * bulge(unit.with_y(0.0)),
            _ if sign < 0.0 => sign,
            (Self::Wedge, 1) => -unit.z,
            (Self::Wedge, 2) => -unit.y,
            (Self::Stairs(_), 1) => stairs.nose(stairs.step_at_depth(unit.z.into())).y as f32,
            (Self::Stairs(_), 2) => stairs.nose(stairs.step_at_height(unit.y.into())).z as f32,
            _ => sign,
        };
        unit * half_extents
    }

    /// The place of its surface that a face charts at `uv`, if there is one.
    pub fn surface_at(self, half_extents: Vec3, face: usize, uv: Vec2) -> Option<SurfacePoint> {
        let position = self.unproject(half_extents, face, uv);
        let unit = position / half_extents;
        let normal = match (self, face / 2) {
            (Self::Sphere, _) => unit / half_extents,
            (Self::Cylinder, 0 | 2) => unit.with_y(0.0) / half_extents,
            (Self::Wedge, 1 | 2) if face_sign(face) > 0.0 => slope_normal(half_extents),
            _ => Vec3::AXES[face / 2] * face_sign(face),
        };
        let point = SurfacePoint {
            position,
            normal: normal.normalize_or_zero(),
        };
        (point.face() == face && self.contains(half_extents, position)).then_some(point)
    }

    /// For a point that is on its surface or close to it, the normal there. On stairs the point is
    /// also moved in from the ends of its tread or riser, where one chart jumps from step to step.
    pub(crate) fn locate(self, half_extents: Vec3, point: Vec3) -> SurfacePoint {
        let mut position = point;
        let mut nearest = NearestPlane::default();
        for axis in Vec3::AXES {
            let outward = axis * axis.dot(point).signum();
            nearest.offer(outward, outward.dot(point) - axis.dot(half_extents));
        }
        let unit = point / half_extents;
        match self {
            Self::Box => {}
            Self::Wedge => {
                let normal = slope_normal(half_extents);
                // The slope wins along its edges, where a body at the top or the foot touches it.
                nearest.offer(normal, normal.dot(point) + NOSE_TOLERANCE);
            }
            Self::Stairs(count) => {
                let stairs = Stairs::new(count, half_extents);
                let nose = stairs
                    .steps_around(point.z.into())
                    .map(|step| stairs.nose(step).as_vec3())
                    .min_by(|a, b| {
                        let outside_by = |nose: &Vec3| (point.y - nose.y).max(point.z - nose.z);
                        outside_by(a).total_cmp(&outside_by(b))
                    })
                    .unwrap_or(half_extents);
                nearest.offer(Vec3::Y, point.y - nose.y + NOSE_TOLERANCE);
                nearest.offer(Vec3::Z, point.z - nose.z);
                let step_size = vec3(0.0, stairs.riser() as f32, stairs.tread() as f32);
                let within = point.clamp(nose - 0.99 * step_size, nose - 0.01 * step_size);
                if nearest.normal == Vec3::Y || nearest.normal == Vec3::Z {
                    position = within.with_x(point.x);
                }
            }
            Self::Cylinder => {
                let (normal, gradient) = (unit.with_y(0.0) / half_extents).normalize_and_length();
                let radius = unit.with_y(0.0).length();
                nearest.offer(normal, (radius - 1.0) * radius / gradient);
            }
            Self::Sphere => nearest.normal = (unit / half_extents).normalize_or(Vec3::Y),
        }
        SurfacePoint {
            position,
            normal: nearest.normal,
        }
    }
}

fn slope_normal(half_extents: Vec3) -> Vec3 {
    vec3(0.0, half_extents.z, half_extents.y).normalize()
}

/// Of the planes that bound a shape, the one that a point is furthest outside or least far behind.
struct NearestPlane {
    normal: Vec3,
    height: f32,
}

impl Default for NearestPlane {
    fn default() -> Self {
        Self {
            normal: Vec3::Y,
            height: f32::MIN,
        }
    }
}

impl NearestPlane {
    fn offer(&mut self, normal: Vec3, height: f32) {
        if height > self.height {
            *self = Self { normal, height };
        }
    }
}
