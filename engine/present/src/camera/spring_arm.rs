//! The line from the chase camera's target back to its eye, and how much of it is clear.

use apsis_scene::Camera;
use apsis_sim::{Level, RayHit};
use glam::{Quat, Vec3};

/// Metres along the arm that the eye keeps from what is behind it.
const WALL_CLEARANCE: f32 = 0.4;
/// Metres that it keeps from a surface that the arm only grazes, so that the near plane stays out of it.
const SURFACE_CLEARANCE: f32 = 0.12;
/// Metres beyond the arm's end within which such a surface is looked for.
const GRAZING_RANGE: f32 = 4.0;
/// In radians.
const MIN_PITCH: f32 = -1.5;

/// What the camera must stay out of.
#[derive(Clone, Copy)]
pub(super) struct Obstacles<'a> {
    pub level: &'a Level,
    /// The time that moving platforms are placed at.
    pub ticks: f64,
}

impl Obstacles<'_> {
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, limit: f32) -> Option<RayHit> {
        self.level.cast_ray(origin, direction, limit, self.ticks)
    }
}

#[derive(Clone, Copy)]
pub(super) struct SpringArm {
    pub target: Vec3,
    pub length: f32,
    pub heading: Vec3,
    pub up: Vec3,
    /// Radians above level that the camera looks, along the arm.
    pub pitch: f32,
    /// The point of the body that must stay in sight. A shortened arm draws the eye toward it.
    pub ray_origin: Vec3,
}

impl SpringArm {
    /// Swung by radians, so that the camera looks further up.
    pub fn pitched(self, radians: f32) -> Self {
        Self {
            pitch: self.pitch + radians,
            ..self
        }
    }

    pub fn rotation(&self) -> Quat {
        Camera::orientation(self.heading, self.up, self.pitch.max(MIN_PITCH))
    }

    /// Where the eye would be with nothing in the way.
    pub fn end(&self) -> Vec3 {
        self.target + self.rotation() * Vec3::Z * self.length
    }

    /// The direction and the distance from the body to the arm's end.
    fn ray(&self) -> (Vec3, f32) {
        (self.end() - self.ray_origin).normalize_and_length()
    }

    pub fn hits_terrain(&self, level: &Level) -> bool {
        let (direction, length) = self.ray();
        let hit = level.cast_ray_at_planets(self.ray_origin, direction, length + WALL_CLEARANCE);
        hit.is_some()
    }

    /// The first thing that is in the way.
    pub fn obstacle(&self, obstacles: Obstacles<'_>) -> Option<RayHit> {
        let (direction, length) = self.ray();
        obstacles.cast_ray(self.ray_origin, direction, length + WALL_CLEARANCE)
    }

    /// The metres of the arm, from the player outward, that are clear of everything.
    pub fn clear_length(&self, obstacles: Obstacles<'_>) -> f32 {
        let (direction, length) = self.ray();
        let Some(hit) = obstacles.cast_ray(self.ray_origin, direction, length + GRAZING_RANGE)
        else {
            return self.length;
        };
        let steepness = hit.normal.dot(direction).abs();
        let clearance = (SURFACE_CLEARANCE / steepness).clamp(WALL_CLEARANCE, GRAZING_RANGE);
        self.length * ((hit.distance - clearance).max(0.0) / length).min(1.0)
    }
}
