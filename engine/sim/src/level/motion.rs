//! How a platform moves: its pose is a function of the tick alone.

use super::{Block, rotation_from_degrees};
use crate::{Cuboid, TICKS_PER_SECOND};
use apsis_params::Params;
use glam::{Quat, Vec3};
use std::f64::consts::TAU;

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

impl Motion {
    pub fn is_still(&self) -> bool {
        self.bob == 0.0 && self.turn == Vec3::ZERO && self.waypoints.is_empty()
    }

    /// The box's place, each waypoint, and its place again.
    pub fn stops(&self) -> impl Iterator<Item = Vec3> + Clone {
        [Vec3::ZERO]
            .into_iter()
            .chain(self.waypoints.iter().map(|waypoint| waypoint.offset))
            .chain([Vec3::ZERO])
    }

    /// Each leg's ends, and its seconds of travel.
    fn legs(&self) -> impl Iterator<Item = (Vec3, Vec3, f64)> {
        self.stops()
            .zip(self.stops().skip(1))
            .map(|(from, to)| (from, to, f64::from(from.distance(to) / self.speed)))
    }

    fn lap_time(&self) -> f64 {
        if self.waypoints.is_empty() {
            0.0
        } else {
            self.legs()
                .map(|(_, _, time)| time + f64::from(self.rest))
                .sum()
        }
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

    fn along_path(&self, seconds: f64) -> Vec3 {
        let lap = self.lap_time();
        let mut left = if lap > 0.0 {
            seconds.rem_euclid(lap)
        } else {
            return Vec3::ZERO;
        };
        for (from, to, time) in self.legs() {
            left -= f64::from(self.rest);
            if left < time {
                let share = if left > 0.0 {
                    (left / time) as f32
                } else {
                    0.0
                };
                return from.lerp(to, share * share * (3.0 - 2.0 * share));
            }
            left -= time;
        }
        Vec3::ZERO
    }

    /// `home`, moved to where it is at `time`, in ticks.
    pub(super) fn apply(&self, home: &Cuboid, time: f64) -> Cuboid {
        let seconds = time / f64::from(TICKS_PER_SECOND) + f64::from(self.head_start);
        let bob = self.bob * libm::sin(seconds / f64::from(self.bob_period) * TAU) as f32;
        let turned = (f64::from(self.turn.length()) * seconds)
            .rem_euclid(360.0)
            .to_radians() as f32;
        Cuboid {
            center: home.to_world(self.along_path(seconds) + Vec3::Y * bob),
            rotation: (home.rotation
                * Quat::from_axis_angle(self.turn.normalize_or(Vec3::Y), turned))
            .normalize(),
            half: home.half,
        }
    }

    /// No point of the box ever moves faster.
    pub(super) fn top_speed(&self, half: Vec3) -> f32 {
        let path = if self.waypoints.is_empty() {
            0.0
        } else {
            1.5 * self.speed
        };
        path + self.bob * TAU as f32 / self.bob_period
            + self.turn.length().to_radians() * half.length()
    }

    /// The corners of an unrotated box that holds every pose.
    pub(super) fn envelope(&self, home: &Cuboid) -> (Vec3, Vec3) {
        let own = if self.turn == Vec3::ZERO {
            home.extent()
        } else {
            Vec3::splat(home.half.length())
        };
        let extent = own + (home.rotation * Vec3::Y * self.bob).abs();
        let centers = self.stops().map(|stop| home.to_world(stop));
        centers.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| {
            (low.min(at - extent), high.max(at + extent))
        })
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

impl Block {
    /// Its place, before any motion.
    pub fn home(&self) -> Cuboid {
        Cuboid {
            center: self.center,
            rotation: rotation_from_degrees(self.rotation),
            half: self.size / 2.0,
        }
    }
}
