//! Aiming: where the crosshair is, and which point under it shots should fly to.

use super::player_view::LookOffset;
use crate::interpolation::InterpolatedState;
use apsis_scene::Camera;
use apsis_sim::Cuboid;
use glam::Vec3;

/// Metres ahead at which a chase camera's crosshair meets the line of fire.
const CONVERGENCE_DISTANCE: f32 = 22.0;
/// To stay on screen it comes as near as this many metres, found to within the next many.
const MIN_CONVERGENCE_DISTANCE: f32 = 1.0;
const CONVERGENCE_PRECISION: f32 = 0.01;
/// The share of the screen's height that the crosshair keeps from its top.
const TOP_MARGIN: f32 = 0.06;
/// On a planet it is at most this share of the radius, which keeps it within the horizon.
const CONVERGENCE_PER_PLANET_RADIUS: f32 = 0.3;
/// On a planet a surface is aimed at only within this many convergence distances. Beyond that the
/// ray climbs away from the ground, which shots do not.
const MAX_PLANET_SURFACE_RANGE: f32 = 1.5;
/// In metres.
const MAX_RANGE: f32 = 80.0;

/// An enemy nearer than this many metres is not targeted.
const MIN_TARGET_DISTANCE: f32 = 0.5;
/// Nor is one beyond this many convergence distances.
const MAX_TARGET_RANGE: f32 = 2.0;
/// Nor is one more than this many metres behind the surface under the crosshair.
const MAX_TARGET_DEPTH_BEHIND_SURFACE: f32 = 2.0;
/// Metres to the side of a hit box within which its owner is targeted.
const HORIZONTAL_ASSIST: f32 = 0.2;
// Height is hard to judge in third person, so an enemy is targeted this many radians, and then this
// many metres more, above or below the crosshair.
const VERTICAL_ASSIST_ANGLE: f32 = 0.22;
const VERTICAL_ASSIST: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    /// A point in the world that the crosshair is drawn over.
    pub crosshair: Vec3,
    /// The point aimed at, in metres right, up and ahead of the feet, as an Intent gives it.
    pub offset: Vec3,
    /// Whether that point is on an enemy.
    pub on_enemy: bool,
}

impl Aim {
    pub fn new(
        interpolated: &InterpolatedState<'_>,
        camera: &Camera,
        look: LookOffset,
        first_person: bool,
    ) -> Self {
        let level = interpolated.level();
        let pose = interpolated.player_pose();
        let player = interpolated.state.world.player();
        let gravity = player.pawn.body.gravity;
        let heading = look.heading(&pose);
        let muzzle = player.muzzle(&interpolated.state.rules) - player.pawn.body.feet + pose.feet;

        let planet = level.planet_of(gravity);
        let mut convergence = CONVERGENCE_DISTANCE;
        if let Some(planet) = planet {
            let radius = planet.center.distance(muzzle);
            convergence = convergence.min(CONVERGENCE_PER_PLANET_RADIUS * radius);
        }
        let crosshair = if first_person {
            camera.eye + camera.forward() * convergence
        } else {
            let (sin, cos) = look.pitch.sin_cos();
            let point_at = |distance: f32| {
                let ahead = gravity.step_horizontally(muzzle, heading * cos * distance);
                ahead + gravity.up_at(ahead) * sin * distance
            };
            point_at(farthest_on_screen(camera, convergence, point_at))
        };

        // The ray starts level with the muzzle: what is between it and the camera cannot be shot.
        let (direction, distance) = (crosshair - camera.eye).normalize_and_length();
        let origin =
            camera.eye + direction * (muzzle - camera.eye).dot(direction).clamp(0.0, distance);
        let surface = level
            .cast_ray_with_scenery(origin, direction, MAX_RANGE, interpolated.ticks())
            .filter(|hit| hit.distance > 0.0);
        let mut range = MAX_RANGE.min(MAX_TARGET_RANGE * convergence);
        if let Some(surface) = surface {
            range = range.min(surface.distance + MAX_TARGET_DEPTH_BEHIND_SURFACE);
        }
        let ray = AimRay {
            origin,
            direction,
            right: camera.right(),
            range,
            first_person,
        };

        let target = ray.nearest_enemy(interpolated);
        let point = if let Some(target) = &target {
            target.point
        } else if let Some(surface) = surface
            && (planet.is_none()
                || surface.point.distance(origin) < MAX_PLANET_SURFACE_RANGE * convergence)
        {
            surface.point
        } else {
            crosshair
        };
        let offset = point - pose.feet;
        Self {
            crosshair,
            offset: Vec3::new(
                offset.dot(heading.cross(pose.axis)),
                offset.dot(pose.axis),
                offset.dot(heading),
            ),
            on_enemy: target.is_some(),
        }
    }
}

/// The greatest distance up to `limit` whose point is under the top of the screen. A camera that
/// looks steeply down does not show the far end of the line of fire.
fn farthest_on_screen(camera: &Camera, limit: f32, point_at: impl Fn(f32) -> Vec3) -> f32 {
    let is_on_screen = |distance: f32| {
        let place = camera.project(point_at(distance), 1.0);
        place.is_some_and(|place| place.y > TOP_MARGIN)
    };
    let mut near = MIN_CONVERGENCE_DISTANCE.min(limit);
    let mut far = limit;
    if is_on_screen(far) || !is_on_screen(near) {
        return limit;
    }
    while far - near > CONVERGENCE_PRECISION {
        let middle = near.midpoint(far);
        if is_on_screen(middle) {
            near = middle;
        } else {
            far = middle;
        }
    }
    near
}

/// The ray through the crosshair.
struct AimRay {
    origin: Vec3,
    direction: Vec3,
    /// The camera's right.
    right: Vec3,
    /// Metres within which enemies are targeted.
    range: f32,
    first_person: bool,
}

struct Target {
    /// Metres along the ray.
    distance: f32,
    point: Vec3,
}

impl AimRay {
    fn nearest_enemy(&self, interpolated: &InterpolatedState<'_>) -> Option<Target> {
        let world = &interpolated.state.world;
        let player_team = world.player().team;
        world
            .actors
            .iter()
            .filter(|actor| actor.team != player_team && actor.is_up())
            .filter_map(|enemy| self.target(&enemy.hit_box(&interpolated.state.rules)))
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Where to aim at a hit box, if the ray passes near enough to it.
    fn target(&self, hit_box: &Cuboid) -> Option<Target> {
        let distance = (hit_box.center - self.origin).dot(self.direction);
        let closest = self.origin + self.direction * distance;
        let miss = closest - hit_box.center;
        let horizontal_miss = miss.dot(self.right);
        let vertical_miss = miss.reject_from_normalized(self.right).length();
        let mut vertical_tolerance = hit_box.half_extents.y;
        if !self.first_person {
            vertical_tolerance += VERTICAL_ASSIST_ANGLE * distance + VERTICAL_ASSIST;
        }
        let is_targeted = (MIN_TARGET_DISTANCE..self.range).contains(&distance)
            && horizontal_miss.abs() < hit_box.half_extents.x + HORIZONTAL_ASSIST
            && vertical_miss < vertical_tolerance;
        if !is_targeted {
            return None;
        }
        let point = if self.first_person {
            closest
        } else {
            hit_box.center + self.right * horizontal_miss
        };
        Some(Target { distance, point })
    }
}
