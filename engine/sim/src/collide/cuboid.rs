//! A box at any rotation.

use super::{Contact, Solid};
use glam::{Mat3, Quat, Vec3};
use parry3d::math::Pose;
use parry3d::query::{Ray, RayCast};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cuboid {
    pub center: Vec3,
    pub rotation: Quat,
    pub half: Vec3,
}

impl Cuboid {
    pub fn to_local(&self, point: Vec3) -> Vec3 {
        self.rotation.conjugate() * (point - self.center)
    }

    pub fn to_world(&self, point: Vec3) -> Vec3 {
        self.center + self.rotation * point
    }

    /// Half the size of the unrotated box around it.
    pub fn extent(&self) -> Vec3 {
        Mat3::from_quat(self.rotation).abs() * self.half
    }

    /// The contact with a capsule, however far apart. It is worked out exactly, as an iterative
    /// search leaves noise in the normal that makes a standing body creep.
    pub fn contact(&self, solid: Solid, spine: [Vec3; 2], radius: f32, up: Vec3) -> Contact {
        let [start, end] = spine.map(|point| self.to_local(point));
        let up = self.rotation.conjugate() * up;
        let nearest = self.nearest_on_segment(start, end);
        let point = nearest.clamp(-self.half, self.half);
        let offset = nearest - point;
        let distance = offset.length();
        let (point, normal, gap) = if distance > 1e-5 {
            (point, offset / distance, distance - radius)
        } else {
            let (normal, depth) = self.nearest_way_out(start, end, up);
            (
                point + normal * (self.half.dot(normal.abs()) - point.dot(normal)),
                normal,
                -depth - radius,
            )
        };
        let normal = self.rotation * normal;
        Contact {
            solid,
            point: self.to_world(point),
            normal,
            face: normal,
            gap,
        }
    }

    /// Along a segment, the slope of the squared distance to a box rises in straight pieces, which
    /// join where the segment crosses a face's plane. The nearest point is where it passes zero.
    fn nearest_on_segment(&self, start: Vec3, end: Vec3) -> Vec3 {
        let along = end - start;
        let slope = |t: f32| {
            let point = start + along * t;
            (point - point.clamp(-self.half, self.half)).dot(along)
        };
        let mut low = (0.0, slope(0.0));
        let mut high = (1.0, slope(1.0));
        if low.1 >= 0.0 {
            return start;
        }
        if high.1 <= 0.0 {
            return end;
        }
        for t in [(self.half - start) / along, (-self.half - start) / along]
            .into_iter()
            .flat_map(|t| t.to_array())
        {
            if t > low.0 && t < high.0 {
                let there = (t, slope(t));
                *(if there.1 < 0.0 { &mut low } else { &mut high }) = there;
            }
        }
        start + along * (low.0 + (high.0 - low.0) * low.1 / (low.1 - high.1))
    }

    /// For a segment that is inside: the face that it is least far behind. Upward wins a tie.
    fn nearest_way_out(&self, start: Vec3, end: Vec3, up: Vec3) -> (Vec3, f32) {
        let exit = |normal: Vec3| {
            (
                normal,
                self.half.dot(normal.abs()) - start.dot(normal).min(end.dot(normal)),
            )
        };
        let cost = |(normal, depth): (Vec3, f32)| depth - 1e-4 * normal.dot(up);
        let exits = Vec3::AXES
            .into_iter()
            .flat_map(|axis| [exit(axis), exit(-axis)]);
        exits.fold(exit(Vec3::Y), |best, exit| {
            if cost(exit) < cost(best) { exit } else { best }
        })
    }

    /// How many lengths of `direction` a ray goes before it enters, up to `limit`, and the normal there.
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, limit: f32) -> Option<(f32, Vec3)> {
        let hit = self.shape().cast_ray_and_get_normal(
            &self.pose(),
            &Ray::new(origin, direction),
            limit,
            true,
        )?;
        Some((hit.time_of_impact, hit.normal))
    }

    /// The share of `step` that a ball travels before it touches the box, if it does.
    pub fn sweep_ball(&self, start: Vec3, step: Vec3, radius: f32) -> Option<f32> {
        let start = self.to_local(start);
        let step = self.rotation.conjugate() * step;
        // The gap is convex along a line, so Newton's steps never overshoot.
        let mut share = 0.0;
        for _ in 0..16 {
            let point = start + step * share;
            let (away, distance) =
                (point - point.clamp(-self.half, self.half)).normalize_and_length();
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

    /// Metres between two boxes; negative is depth.
    pub fn gap_to(&self, other: &Cuboid) -> f32 {
        let contact = parry3d::query::contact(
            &self.pose(),
            &self.shape(),
            &other.pose(),
            &other.shape(),
            f32::MAX,
        );
        contact
            .ok()
            .flatten()
            .map_or(f32::MAX, |contact| contact.dist)
    }

    fn shape(&self) -> parry3d::shape::Cuboid {
        parry3d::shape::Cuboid::new(self.half)
    }

    fn pose(&self) -> Pose {
        Pose::from_parts(self.center, self.rotation)
    }
}
