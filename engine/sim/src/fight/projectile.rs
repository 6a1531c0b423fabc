//! One projectile: how it flies, and where it meets the level.

use crate::cast::Weapon;
use apsis_level::{Level, PlanetCollider, Team};
use apsis_movement::{Gravity, parallel_transport};
use apsis_planet::GroundPoint;
use glam::Vec3;
use serde::Serialize;

/// The longest step over a planet, in metres. Terrain is tested only at the ends of a step.
pub(super) const MAX_STEP_LENGTH: f32 = 1.2;
/// The furthest below a projectile that a floor is looked for, in metres.
const MAX_FLOOR_DISTANCE: f32 = 6.0;
/// Metres between a rolling projectile and the floor.
const ROLL_CLEARANCE: f32 = 0.05;
/// Keeps divisions by a length finite.
const MIN_LENGTH: f32 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Projectile {
    pub position: Vec3,
    pub velocity: Vec3,
    /// An index into the cast's weapons.
    pub weapon: usize,
    /// The id of the actor that fired it.
    pub owner: u32,
    /// It passes through its own team.
    pub team: Team,
    /// The gravity that it was fired in, whose curve it follows.
    pub gravity: Gravity,
    pub damage: f32,
    /// Metres travelled. Infinite once it has hit something.
    pub distance_flown: f32,
    /// The metres travelled at which it next drips paint.
    pub next_drip_distance: f32,
}

/// Where a step meets the level.
#[derive(Clone, Copy)]
pub(super) struct LevelHit {
    /// From 0 at the start of the step to 1 at its end.
    pub fraction: f32,
    pub normal: Vec3,
}

impl Projectile {
    /// Moves it as if nothing were in the way.
    pub(super) fn integrate(&mut self, level: &Level, weapon: &Weapon, seconds: f32) {
        let start = self.position;
        let up = self.gravity.up_at(start);
        let vertical_speed = self.velocity.dot(up);
        let horizontal_velocity = self.velocity.reject_from_normalized(up);
        let speed_lost = if weapon.rolls {
            0.0
        } else {
            weapon.gravity * seconds
        };
        let climb = (vertical_speed - speed_lost / 2.0) * seconds;

        // A straight step gains height over a planet. Taking that off makes it follow the curve.
        let ahead = start + horizontal_velocity * seconds;
        let new_up = self.gravity.up_at(ahead);
        self.position = ahead + new_up * (climb - self.gravity.height_above(ahead, start));
        self.velocity = parallel_transport(horizontal_velocity, up, new_up)
            + new_up * (vertical_speed - speed_lost);
        self.distance_flown += weapon.speed * seconds;

        if weapon.rolls
            && let Some(floor) = floor_under(level, self.position + new_up, self.gravity, 0.0)
        {
            self.position = floor + new_up * (weapon.radius + ROLL_CLEARANCE);
        }
    }

    /// The first hit with the level on the step from `start` to its position.
    pub(super) fn sweep_level(&self, level: &Level, start: Vec3, time: f64) -> Option<LevelHit> {
        let (direction, length) = (self.position - start).normalize_and_length();
        let object = level.cast_ray_at_objects(start, direction, length, time);
        let object_hit = level
            .cast_ray_at_scenery(start, direction, object.map_or(length, |hit| hit.distance))
            .or(object)
            .map(|hit| LevelHit {
                fraction: hit.distance / length.max(MIN_LENGTH),
                normal: hit.normal,
            });
        let terrain_hit = level
            .planets()
            .iter()
            .find_map(|planet| sweep_terrain(planet, start, self.position));
        match (object_hit, terrain_hit) {
            (Some(object), Some(terrain))
                if terrain.fraction.total_cmp(&object.fraction).is_lt() =>
            {
                terrain_hit
            }
            (Some(_), _) => object_hit,
            (None, _) => terrain_hit,
        }
    }
}

/// Where a step that ends under a planet's ground or sea went in, by interpolating the altitudes of its ends.
fn sweep_terrain(planet: &PlanetCollider, start: Vec3, end: Vec3) -> Option<LevelHit> {
    let bounding_radius = planet.outer_radius();
    if end.distance_squared(planet.center) >= bounding_radius * bounding_radius {
        return None;
    }
    let (end_altitude, normal) = altitude_and_normal(planet, end);
    if end_altitude <= 0.0 {
        let (start_altitude, _) = altitude_and_normal(planet, start);
        let start_altitude = start_altitude.max(0.0);
        let fraction = start_altitude / (start_altitude - end_altitude).max(MIN_LENGTH);
        Some(LevelHit { fraction, normal })
    } else {
        None
    }
}

/// Metres above the ground or the water, and the ground's normal.
fn altitude_and_normal(planet: &PlanetCollider, point: Vec3) -> (f32, Vec3) {
    let GroundPoint {
        radius: ground_radius,
        normal,
    } = planet.terrain.ground(point - planet.center);
    (
        point.distance(planet.center) - ground_radius.max(planet.water_radius(point)),
        normal,
    )
}

/// The object or terrain below a point, within [`MAX_FLOOR_DISTANCE`].
pub(super) fn floor_under(level: &Level, point: Vec3, gravity: Gravity, time: f64) -> Option<Vec3> {
    let up = gravity.up_at(point);
    let mut terrain = None;
    let mut ray_length = MAX_FLOOR_DISTANCE;
    if let Some(planet) = level.planet_of(gravity) {
        let ground = planet.surface_below(point, 0.0);
        let height = (point - ground).dot(up);
        if height < MAX_FLOOR_DISTANCE {
            terrain = Some(ground);
            ray_length = height.max(0.0);
        }
    }
    match level.cast_ray_at_objects(point, -up, ray_length, time) {
        Some(hit) => Some(hit.point),
        None => terrain,
    }
}

impl Weapon {
    /// The trajectory that a projectile would take, up to its range or its first hit with the level.
    pub fn trajectory(
        &self,
        level: &Level,
        gravity: Gravity,
        origin: Vec3,
        direction: Vec3,
        time: f64,
    ) -> Vec<Vec3> {
        let mut projectile = Projectile {
            position: origin,
            velocity: direction * self.speed,
            weapon: 0,
            owner: 0,
            team: Team::First,
            gravity,
            damage: 0.0,
            distance_flown: 0.0,
            next_drip_distance: 0.0,
        };
        let mut points = vec![origin];
        while projectile.distance_flown < self.range {
            let start = projectile.position;
            projectile.integrate(level, self, MAX_STEP_LENGTH / self.speed);
            let hit = projectile.sweep_level(level, start, time);
            let fraction = hit.map_or(1.0, |hit| hit.fraction);
            points.push(start.lerp(projectile.position, fraction));
            if hit.is_some() {
                break;
            }
        }
        points
    }
}
