//! An oriented bounding box (OBB).

use super::capsule::Capsule;
use super::contact::{Contact, RayIntersection, Solid};
use glam::{DQuat, DVec3, Mat3, Quat, Vec3};
use parry3d::math::Pose;
use parry3d::query::{Ray, RayCast};

/// The most Newton steps of a sphere cast.
const MAX_CAST_STEPS: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cuboid {
    pub center: Vec3,
    pub rotation: Quat,
    pub half_extents: Vec3,
}

/// A face through which a segment inside a box can leave it.
#[derive(Clone, Copy)]
struct Exit {
    normal: Vec3,
    depth: f32,
}

impl Cuboid {
    #[inline]
    pub fn to_local(&self, point: Vec3) -> Vec3 {
        self.rotation.conjugate() * (point - self.center)
    }

    #[inline]
    pub fn to_world(&self, point: Vec3) -> Vec3 {
        self.center + self.rotation * point
    }

    /// Half the size of the axis-aligned box around it.
    #[inline]
    pub fn aabb_half_extents(&self) -> Vec3 {
        Mat3::from_quat(self.rotation).abs() * self.half_extents
    }

    /// The point of the box that is nearest to a point in the world.
    pub fn nearest_point(&self, point: Vec3) -> Vec3 {
        self.to_world(self.clamp(self.to_local(point)))
    }

    /// Which of its own axes lies most nearly along a direction in the world, and which way: 1 or -1.
    pub fn axis_along(&self, direction: Vec3) -> (usize, f32) {
        let local = self.rotation.conjugate() * direction;
        let axis = local.abs().max_position();
        (axis, local[axis].signum())
    }

    /// The point of the box that is nearest to a local point.
    fn clamp(&self, local: Vec3) -> Vec3 {
        local.clamp(-self.half_extents, self.half_extents)
    }

    /// Metres from a capsule that stands at `feet`. It is negative where they overlap.
    pub fn gap_to_capsule(&self, capsule: &Capsule, feet: Vec3, axis: Vec3) -> f32 {
        let [start, end] = capsule
            .segment(feet, axis)
            .map(|point| self.to_local(point));
        let on_segment = self.nearest_on_segment(start, end);
        on_segment.distance(self.clamp(on_segment)) - capsule.radius
    }

    /// The contact with a capsule, however far apart. It is worked out exactly, as an iterative
    /// search leaves noise in the normal that makes a standing body creep.
    pub fn contact(&self, solid: Solid, segment: [Vec3; 2], radius: f32, up: Vec3) -> Contact {
        let start = self.to_local(segment[0]);
        let end = self.to_local(segment[1]);
        let on_segment = self.nearest_on_segment(start, end);
        let mut point = self.clamp(on_segment);
        let offset = on_segment - point;
        let distance = offset.length();
        let local_normal;
        let gap;
        if distance > 1e-5 {
            local_normal = offset / distance;
            gap = distance - radius;
        } else {
            let exit = self.shallowest_exit(start, end, self.rotation.conjugate() * up);
            local_normal = exit.normal;
            gap = -exit.depth - radius;
            point +=
                exit.normal * (self.half_extents.dot(exit.normal.abs()) - point.dot(exit.normal));
        }
        let normal = self.rotation * local_normal;
        Contact {
            solid,
            point: self.to_world(point),
            normal,
            face_normal: normal,
            gap,
        }
    }

    /// Along a segment, the slope of the squared distance to a box rises in straight pieces, which
    /// join where the segment crosses a face's plane. The nearest point is where it passes zero.
    fn nearest_on_segment(&self, start: Vec3, end: Vec3) -> Vec3 {
        let along = end - start;
        let slope_at = |t: f32| {
            let point = start + along * t;
            (point - self.clamp(point)).dot(along)
        };
        let mut low = 0.0;
        let mut low_slope = slope_at(low);
        if low_slope >= 0.0 {
            return start;
        }
        let mut high = 1.0;
        let mut high_slope = slope_at(high);
        if high_slope <= 0.0 {
            return end;
        }
        let crossings = [
            (self.half_extents - start) / along,
            (-self.half_extents - start) / along,
        ];
        for t in crossings
            .into_iter()
            .flat_map(|crossing| crossing.to_array())
        {
            if t > low && t < high {
                let slope = slope_at(t);
                if slope < 0.0 {
                    low = t;
                    low_slope = slope;
                } else {
                    high = t;
                    high_slope = slope;
                }
            }
        }
        start + along * (low + (high - low) * low_slope / (low_slope - high_slope))
    }

    /// For a segment that is inside: the face that it is least far behind. Upward wins a tie.
    fn shallowest_exit(&self, start: Vec3, end: Vec3, up: Vec3) -> Exit {
        let exit_through = |normal: Vec3| Exit {
            normal,
            depth: self.half_extents.dot(normal.abs()) - start.dot(normal).min(end.dot(normal)),
        };
        let cost = |exit: Exit| exit.depth - 1e-4 * exit.normal.dot(up);
        let mut best = exit_through(Vec3::Y);
        for axis in Vec3::AXES {
            for exit in [exit_through(axis), exit_through(-axis)] {
                if cost(exit) < cost(best) {
                    best = exit;
                }
            }
        }
        best
    }

    /// Where a ray enters it, within `limit` lengths of `direction`.
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, limit: f32) -> Option<RayIntersection> {
        let ray = Ray::new(origin, direction);
        let hit = self
            .shape()
            .cast_ray_and_get_normal(&self.pose(), &ray, limit, true)?;
        Some(RayIntersection {
            distance: hit.time_of_impact,
            normal: hit.normal,
        })
    }

    /// The share of `step` that a sphere travels before it touches the box, if it does.
    #[inline]
    pub fn cast_sphere(&self, start: Vec3, step: Vec3, radius: f32) -> Option<f32> {
        let start = self.to_local(start);
        let step = self.rotation.conjugate() * step;
        // The gap is convex along a line, so Newton's steps never overshoot.
        let mut share = 0.0;
        for _ in 0..MAX_CAST_STEPS {
            let point = start + step * share;
            let (away, distance) = (point - self.clamp(point)).normalize_and_length();
            if distance <= radius + 1e-4 {
                return Some(share);
            }
            share += (distance - radius) / -away.dot(step);
            if !(0.0..=1.0).contains(&share) || away.dot(step) >= 0.0 {
                break;
            }
        }
        None
    }

    /// Metres between two boxes; negative is penetration.
    pub fn gap_to(&self, other: &Cuboid) -> f32 {
        match parry3d::query::contact(
            &self.pose(),
            &self.shape(),
            &other.pose(),
            &other.shape(),
            f32::MAX,
        ) {
            Ok(Some(contact)) => contact.dist,
            _ => f32::MAX,
        }
    }

    fn shape(&self) -> parry3d::shape::Cuboid {
        parry3d::shape::Cuboid::new(self.half_extents)
    }

    fn pose(&self) -> Pose {
        Pose::from_parts(self.center, self.rotation)
    }
}

/// A box whose centre may be too far off to measure from in `f32`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PreciseCuboid {
    pub center: DVec3,
    pub rotation: DQuat,
    pub half_extents: DVec3,
}

impl PreciseCuboid {
    /// Metres beyond what is asked for that [`Self::part_near`] keeps.
    pub const CLIP_DISTANCE: f32 = 64.0;

    /// `cuboid`, measured from `origin`.
    pub fn new(cuboid: &Cuboid, origin: Vec3) -> Self {
        Self {
            center: cuboid.center.as_dvec3() - origin.as_dvec3(),
            rotation: cuboid.rotation.as_dquat().normalize(),
            half_extents: cuboid.half_extents.as_dvec3(),
        }
    }

    pub fn to_local(&self, point: Vec3) -> DVec3 {
        self.rotation.conjugate() * (point.as_dvec3() - self.center)
    }

    pub fn to_world(&self, point: DVec3) -> Vec3 {
        (self.center + self.rotation * point).as_vec3()
    }

    /// Of the box between two local corners, a part that holds all within `distance` of a local point.
    pub fn part_near(&self, low: DVec3, high: DVec3, point: DVec3, distance: f32) -> Cuboid {
        let nearest = point.clamp(low, high);
        let kept = f64::from(Self::CLIP_DISTANCE + distance);
        let low = (nearest - kept).max(low);
        let high = (nearest + kept).min(high);
        Cuboid {
            center: self.to_world(low.midpoint(high)),
            rotation: self.rotation.as_quat(),
            half_extents: ((high - low) / 2.0).as_vec3(),
        }
    }
}
