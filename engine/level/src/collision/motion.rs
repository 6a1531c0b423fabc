//! How a platform moves: its pose is a function of the tick alone.

use apsis_movement::{Cuboid, TICKS_PER_SECOND};
use apsis_params::Params;
use glam::{Quat, Vec3};
use parry3d::bounding_volume::Aabb;
use std::f64::consts::TAU;

/// The peak speed of a smoothstep, against its average.
const SMOOTHSTEP_PEAK: f32 = 1.5;

/// Directions are the box's own, so that a motion works anywhere on a planet.
#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Motion::unused)]
pub struct Motion {
    /// How far it bobs above and below its place.
    #[param(unit = "m", limits = 0.0..=100.0, slider = 0.0..=5.0)]
    pub bob: f32,
    /// The time of one whole bob.
    #[param(default = 4.0, unit = "s", limits = 0.5..=3600.0, slider = 1.0..=12.0)]
    pub bob_period: f32,
    /// How fast it turns about its own X, Y and Z.
    #[param(unit = "°/s", limits = -720.0..=720.0, slider = -180.0..=180.0)]
    pub turn: Vec3,
    /// Its average speed between waypoints. It eases in and out of each.
    #[param(default = 2.0, label = "Path speed", unit = "m/s", limits = 0.01..=100.0, slider = 0.5..=10.0)]
    pub speed: f32,
    /// How long it rests at each waypoint.
    #[param(default = 0.5, label = "Path rest", unit = "s", limits = 0.0..=3600.0, slider = 0.0..=4.0)]
    pub rest: f32,
    /// How far into its motion it starts, to put platforms out of step.
    #[param(unit = "s", limits = 0.0..=3600.0, slider = 0.0..=12.0)]
    pub head_start: f32,
    /// It visits these in order, then goes straight back to its place.
    #[param(key = "waypoint", limits = 0.0..=64.0)]
    pub waypoints: Vec<Waypoint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Params)]
pub struct Waypoint {
    /// From the box's place, along its own axes.
    #[param(unit = "m", limits = -10000.0..=10000.0, slider = -30.0..=30.0)]
    pub offset: Vec3,
}

/// The path from one stop to the next.
struct Leg {
    from: Vec3,
    to: Vec3,
    seconds: f64,
}

impl Motion {
    pub fn is_still(&self) -> bool {
        self.bob == 0.0 && self.turn == Vec3::ZERO && self.waypoints.is_empty()
    }

    /// The offsets of the box's place, each waypoint, and its place again.
    pub fn stops(&self) -> impl Iterator<Item = Vec3> + Clone {
        let waypoints = self.waypoints.iter().map(|waypoint| waypoint.offset);
        [Vec3::ZERO]
            .into_iter()
            .chain(waypoints)
            .chain([Vec3::ZERO])
    }

    fn legs(&self) -> impl Iterator<Item = Leg> {
        self.stops()
            .zip(self.stops().skip(1))
            .map(|(from, to)| Leg {
                from,
                to,
                seconds: f64::from(from.distance(to) / self.speed),
            })
    }

    fn lap_time(&self) -> f64 {
        if self.waypoints.is_empty() {
            return 0.0;
        }
        self.legs()
            .map(|leg| leg.seconds + f64::from(self.rest))
            .sum()
    }

    /// The seconds that the slowest of its motions takes to repeat.
    pub fn period(&self) -> f32 {
        let bob = if self.bob > 0.0 { self.bob_period } else { 0.0 };
        let turn = if self.turn == Vec3::ZERO {
            0.0
        } else {
            360.0 / self.turn.length()
        };
        bob.max(turn).max(self.lap_time() as f32)
    }

    fn path_offset(&self, seconds: f64) -> Vec3 {
        let lap = self.lap_time();
        if lap <= 0.0 {
            return Vec3::ZERO;
        }
        let mut remaining = seconds.rem_euclid(lap);
        for leg in self.legs() {
            remaining -= f64::from(self.rest);
            if remaining < leg.seconds {
                let t = if remaining > 0.0 {
                    (remaining / leg.seconds) as f32
                } else {
                    0.0
                };
                let smoothstep = t * t * (3.0 - 2.0 * t);
                return leg.from.lerp(leg.to, smoothstep);
            }
            remaining -= leg.seconds;
        }
        Vec3::ZERO
    }

    /// Where a box is at `time`, in ticks.
    pub(super) fn apply(&self, rest_pose: &Cuboid, time: f64) -> Cuboid {
        let seconds = time / f64::from(TICKS_PER_SECOND) + f64::from(self.head_start);
        let bob = self.bob * libm::sin(seconds / f64::from(self.bob_period) * TAU) as f32;
        let angle = (f64::from(self.turn.length()) * seconds)
            .rem_euclid(360.0)
            .to_radians() as f32;
        let spin = Quat::from_axis_angle(self.turn.normalize_or(Vec3::Y), angle);
        Cuboid {
            center: rest_pose.to_world(self.path_offset(seconds) + Vec3::Y * bob),
            rotation: (rest_pose.rotation * spin).normalize(),
            half_extents: rest_pose.half_extents,
        }
    }

    /// No point of a box of this size ever moves faster.
    pub(super) fn top_speed(&self, half_extents: Vec3) -> f32 {
        let path = if self.waypoints.is_empty() {
            0.0
        } else {
            SMOOTHSTEP_PEAK * self.speed
        };
        path + self.bob * TAU as f32 / self.bob_period
            + self.turn.length().to_radians() * half_extents.length()
    }

    /// Holds every pose of a box.
    pub(super) fn swept_aabb(&self, rest_pose: &Cuboid) -> Aabb {
        let turning = if self.turn == Vec3::ZERO {
            rest_pose.aabb_half_extents()
        } else {
            Vec3::splat(rest_pose.half_extents.length())
        };
        let half_extents = turning + (rest_pose.rotation * Vec3::Y * self.bob).abs();
        let mut aabb = Aabb::new(Vec3::MAX, Vec3::MIN);
        for stop in self.stops() {
            let center = rest_pose.to_world(stop);
            aabb.mins = aabb.mins.min(center - half_extents);
            aabb.maxs = aabb.maxs.max(center + half_extents);
        }
        aabb
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        match key {
            "bob_period" if self.bob == 0.0 => Some("the box does not bob"),
            "speed" | "rest" if self.waypoints.is_empty() => Some("the box has no waypoints"),
            "head_start" if self.is_still() => Some("the box does not move"),
            _ => None,
        }
    }
}
