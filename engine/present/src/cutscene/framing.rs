//! Placing a film camera: aiming it, finding it a clear view, and keeping it out of the ground.

use crate::camera::blend;
use apsis_scene::Camera;
use apsis_sim::Level;
use glam::{FloatExt, Quat, Vec3};

/// The turns from the wanted direction that are tried for a clear view, in radians and in order.
const TURNS: [f32; 12] = [
    0.0, 0.35, -0.35, 0.7, -0.7, 1.1, -1.1, 1.6, -1.6, 2.2, -2.2, 3.1,
];
/// The same for the lift of the eye, as a share of its distance.
const LIFTS: [f32; 3] = [0.0, 0.25, 0.6];
/// A view has to be clear these radians to either side too, so that the camera can drift, and these metres under the eye.
const SIDE_ROOM: f32 = 0.26;
const ROOM_BELOW: f32 = 0.4;
/// Metres that a camera keeps over a planet's ground or water.
pub(super) const EYE_CLEARANCE: f32 = 0.7;
/// Metres over a point from which, and under it within which, its floor is looked for.
const FLOOR_SEARCH_START: f32 = 1.0;
const FLOOR_SEARCH_DEPTH: f32 = 30.0;

/// `fov` is in radians.
pub(super) fn look_at(eye: Vec3, target: Vec3, up: Vec3, fov: f32) -> Camera {
    let forward = (target - eye).normalize_or(up.any_orthonormal_vector());
    let pitch = forward.dot(up).clamp(-1.0, 1.0).asin();
    Camera {
        eye,
        rotation: Camera::orientation(forward, up, pitch),
        fov,
        orthographic: None,
    }
}

/// The unit vector of a direction's level part.
pub(super) fn flattened(direction: Vec3, up: Vec3) -> Vec3 {
    let level = direction.reject_from_normalized(up);
    level.normalize_or(up.any_orthonormal_vector())
}

/// Turned to the left, as seen from over `up`.
pub(super) fn turned(direction: Vec3, up: Vec3, radians: f32) -> Vec3 {
    Quat::from_axis_angle(up, radians) * direction
}

/// One level direction `weight` of the way round to another.
pub(super) fn turned_toward(from: Vec3, to: Vec3, up: Vec3, weight: f32) -> Vec3 {
    let angle = from.cross(to).dot(up).atan2(from.dot(to));
    turned(from, up, angle * weight)
}

/// Lifted, if need be, to `clearance` metres over the nearest planet's ground or water.
pub(super) fn above_ground(level: &Level, point: Vec3, clearance: f32) -> Vec3 {
    let Some(index) = level.nearest_planet(point, None) else {
        return point;
    };
    let planet = &level.planets()[index];
    let up = planet.up_at(point);
    let height = (point - planet.surface_below(point, 0.0)).dot(up);
    point + up * (clearance - height).max(0.0)
}

/// The planet's surface over or under a point or, in a flat level, the floor under it if there is one.
pub(super) fn on_ground(level: &Level, point: Vec3) -> Vec3 {
    if let Some(planet) = level.planet_of(level.gravity_at(point)) {
        return planet.surface_below(point, 0.0);
    }
    let up = level.up(point);
    let floor = level.cast_ray(
        point + up * FLOOR_SEARCH_START,
        -up,
        FLOOR_SEARCH_DEPTH,
        0.0,
    );
    floor.map_or(point, |hit| hit.point)
}

/// The share of the way from one point to another that nothing is in, at a time in ticks.
pub(super) fn clear_share(level: &Level, from: Vec3, to: Vec3, time: f64) -> f32 {
    let (direction, length) = (to - from).normalize_and_length();
    if length == 0.0 {
        return 1.0;
    }
    let hit = level.cast_ray_with_scenery(from, direction, length, time);
    hit.map_or(1.0, |hit| hit.distance / length)
}

/// Where a camera stands to film a subject.
#[derive(Clone, Copy)]
pub(super) struct Vantage {
    pub subject: Vec3,
    pub up: Vec3,
    /// From the subject to the eye.
    pub offset: Vec3,
}

/// How a camera moves in a shot. Each pair is a value at its start and one at its end.
#[derive(Clone, Copy)]
pub(super) struct CameraMove {
    /// Radians round the subject.
    pub drift: [f32; 2],
    /// The share of the vantage's distance.
    pub dolly: [f32; 2],
    /// In radians.
    pub fov: [f32; 2],
}

impl Vantage {
    /// The nearest to this one that has a clear view at a time in ticks, or else the clearest.
    pub fn cleared(self, level: &Level, time: f64) -> Self {
        self.cleared_by(&TURNS, level, time)
    }

    /// The same, among these turns in radians.
    pub fn cleared_by(self, turns: &[f32], level: &Level, time: f64) -> Self {
        let mut best = (self, -1.0);
        for lift in LIFTS {
            for &turn in turns {
                let offset =
                    turned(self.offset, self.up, turn) + self.up * lift * self.offset.length();
                let tried = Self { offset, ..self };
                let views = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|side| {
                    let eye = tried.eye(level, side * SIDE_ROOM, 1.0);
                    clear_share(level, self.subject, eye - self.up * ROOM_BELOW, time)
                });
                let clear = views.into_iter().fold(1.0, f32::min);
                if clear == 1.0 {
                    return tried;
                }
                if clear > best.1 {
                    best = (tried, clear);
                }
            }
        }
        best.0
    }

    /// After a drift round the subject in radians, and at a share of its distance.
    pub fn eye(self, level: &Level, drift: f32, dolly: f32) -> Vec3 {
        let eye = self.subject + turned(self.offset, self.up, drift) * dolly;
        above_ground(level, eye, EYE_CLEARANCE)
    }

    /// The camera at a share of the way through a move, aimed at a target.
    pub fn film(self, level: &Level, movement: CameraMove, share: f32, target: Vec3) -> Camera {
        let pairs = [movement.drift, movement.dolly, movement.fov];
        let [drift, dolly, fov] = pairs.map(|[start, end]| start.lerp(end, share));
        look_at(self.eye(level, drift, dolly), target, self.up, fov)
    }
}

/// A camera `weight` of the way from one to another, by a swing round a pivot that stays in view.
pub(super) fn swing(from: Camera, to: Camera, pivot: Vec3, up: Vec3, weight: f32) -> Camera {
    let [start, end] = [from, to].map(|camera| flattened(up.cross(camera.right()), up));
    let heading = turned_toward(start, end, up, weight);
    let brought_round = |camera: Camera, own_heading: Vec3| {
        let turn = Camera::orientation(heading, up, 0.0)
            * Camera::orientation(own_heading, up, 0.0).conjugate();
        Camera {
            eye: pivot + turn * (camera.eye - pivot),
            rotation: turn * camera.rotation,
            ..camera
        }
    };
    blend(brought_round(from, start), brought_round(to, end), weight)
}
