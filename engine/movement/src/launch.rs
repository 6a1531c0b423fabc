//! A throw onto a target, as from a spring.
//!
//! The body follows a curve and is not left to gravity, so that it lands on the target with any feel
//! and through any gravity fields. Steering moves it off the curve, and whatever it hits ends the throw.

use crate::collide::Capsule;
use crate::gravity::{Gravity, GravityDirection};
use crate::time::ticks;
use glam::{FloatExt, Quat, Vec3};
use serde::Serialize;
use std::ops::RangeInclusive;

/// The feel's gravity times a throw, kept within these m/s² so that none is a crawl or a blink.
const TIMING_GRAVITY: RangeInclusive<f32> = 6.0..=40.0;
const MAX_SECONDS: f32 = 20.0;
/// A throw rises a further share of the distance that it covers, so that a long one is not flat.
const RISE_PER_METRE: f32 = 0.125;
/// Between two fields, the share of the distance for which the curve keeps to each end's vertical.
const TANGENT_SHARE: f32 = 0.4;
/// An end on the far side of its planet swings out sideways by this many radii, to clear the planet.
const SWING_RADII: f32 = 5.0;
/// An end begins to swing out once the cosine between its up and the way to the other is under this.
const SWING_COSINE: f32 = 0.3;

/// The path of a body's centre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct LaunchArc {
    from: Vec3,
    to: Vec3,
    /// Where the feet land.
    target: Vec3,
    curve: Curve,
    ticks: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum Curve {
    /// Under one gravity: a parabola over the level way between the ends, which it tops by `rise` metres half way.
    Parabola {
        gravity: GravityDirection,
        rise: f32,
    },
    /// From one gravity to another: a cubic Bézier curve with these control points.
    Bezier([Vec3; 2]),
}

/// A throw that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Launch {
    pub arc: LaunchArc,
    /// In ticks.
    pub age: u32,
    /// How far steering has taken the body off the arc.
    pub drift: Vec3,
}

impl LaunchArc {
    /// `pull` is the feel's gravity, `from` is the body's centre, and `gravity` is that at each end. A short throw rises `height` metres over its higher end.
    pub fn new(
        capsule: &Capsule,
        pull: f32,
        from: Vec3,
        target: Vec3,
        gravity: [Gravity; 2],
        height: f32,
    ) -> Self {
        let [start_gravity, gravity] = gravity;
        let to = target + gravity.up_at(target) * (capsule.full_height() / 2.0);
        let pull = pull.clamp(*TIMING_GRAVITY.start(), *TIMING_GRAVITY.end());
        let fall_time = |metres: f32| (2.0 * metres / pull).sqrt();
        let curve;
        let seconds;
        if gravity.direction == start_gravity.direction {
            let climb = gravity.height_above(to, from);
            let distance = gravity.horizontal_offset(from, to).length();
            let apex = climb.max(0.0) + height + RISE_PER_METRE * distance;
            seconds = fall_time(apex) + fall_time(apex - climb);
            curve = Curve::Parabola {
                gravity: gravity.direction,
                rise: pull * seconds * seconds / 8.0,
            };
        } else {
            let tangent = height + TANGENT_SHARE * from.distance(to);
            seconds = 2.0 * fall_time(tangent);
            curve = Curve::Bezier([
                control_point(from, to, start_gravity, tangent),
                control_point(to, from, gravity, tangent),
            ]);
        }
        Self {
            from,
            to,
            target,
            curve,
            ticks: ticks(seconds.min(MAX_SECONDS)).max(1),
        }
    }

    /// How many ticks the throw takes.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Where the body's centre is after some ticks.
    pub fn center_at(&self, age: u32) -> Vec3 {
        let t = age as f32 / self.ticks as f32;
        match self.curve {
            Curve::Parabola { gravity, rise } => {
                over_the_ground(gravity, [self.from, self.to], t, 4.0 * rise * t * (1.0 - t))
            }
            // De Casteljau's algorithm.
            Curve::Bezier([first, second]) => {
                let middle = first.lerp(second, t);
                let early = self.from.lerp(first, t).lerp(middle, t);
                early.lerp(middle.lerp(second.lerp(self.to, t), t), t)
            }
        }
    }
}

/// It lies over one end of a throw, and out to the side if the other end is behind the ground.
fn control_point(end: Vec3, other: Vec3, gravity: Gravity, height: f32) -> Vec3 {
    let up = gravity.up_at(end);
    let toward = (other - end).normalize_or(up);
    let radius = gravity.radial(end).map_or(0.0, Vec3::length);
    let side = up
        .reject_from_normalized(toward)
        .try_normalize()
        .unwrap_or_else(|| up.any_orthonormal_vector());
    let swing = (SWING_COSINE - up.dot(toward)).clamp(0.0, 1.0);
    end + up * height + side * (SWING_RADII * radius * swing)
}

/// The point `height` metres over the way between two others, which goes round whatever gravity
/// pulls toward. `t` runs from 0 to 1.
fn over_the_ground(direction: GravityDirection, ends: [Vec3; 2], t: f32, height: f32) -> Vec3 {
    let gravity = Gravity {
        field: None,
        direction,
    };
    let [from, to] = ends;
    let (Some(first), Some(last)) = (gravity.radial(from), gravity.radial(to)) else {
        return from.lerp(to, t) + gravity.up_at(from) * height;
    };
    let up = gravity.up_at(from);
    let normal = up.cross(gravity.up_at(to));
    let pivot = match direction {
        GravityDirection::Axial { axis, .. } => axis,
        _ => normal
            .try_normalize()
            .unwrap_or_else(|| up.any_orthonormal_vector()),
    };
    let angle = libm::atan2f(normal.dot(pivot), up.dot(gravity.up_at(to)));
    let radius = first.length().lerp(last.length(), t) + height;
    (from - first).lerp(to - last, t) + Quat::from_axis_angle(pivot, angle * t) * up * radius
}

impl Launch {
    /// Whether it is in its first half.
    pub fn is_rising(&self) -> bool {
        2 * self.age < self.arc.ticks
    }

    pub fn is_rising_to(&self, target: Vec3) -> bool {
        self.is_rising() && self.arc.target == target
    }
}
