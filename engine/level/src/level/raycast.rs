//! What a ray meets first. `direction` is a unit vector, and `time` is in ticks.

use super::state::Level;
use crate::collision::PlanetCollider;
use apsis_movement::{RayHit, RayIntersection, Solid};
use glam::Vec3;
use parry3d::query::Ray;

impl Level {
    /// It passes through scenery, as cameras and the editor's tools do.
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, limit: f32, time: f64) -> Option<RayHit> {
        let object = self.cast_ray_at_objects(origin, direction, limit, time);
        let limit = object.map_or(limit, |hit| hit.distance);
        self.cast_ray_at_planets(origin, direction, limit)
            .or(object)
    }

    /// At the boxes and models alone.
    pub fn cast_ray_at_objects(
        &self,
        origin: Vec3,
        direction: Vec3,
        limit: f32,
        time: f64,
    ) -> Option<RayHit> {
        self.cast_ray_at_matching(origin, direction, limit, time, |_| true)
    }

    /// At the boxes and models, leaving out the hits that `counts` refuses.
    pub fn cast_ray_at_matching(
        &self,
        origin: Vec3,
        direction: Vec3,
        limit: f32,
        time: f64,
        counts: impl Fn(&RayHit) -> bool,
    ) -> Option<RayHit> {
        if self.colliders.is_empty() {
            return None;
        }
        let hit_on = |index: usize, limit: f32| {
            self.colliders[index]
                .cast_ray(Vec3::ZERO, origin, direction, limit, time)
                .filter(|hit| !self.is_absent(hit.solid) && counts(hit))
        };
        let ray = Ray::new(origin, direction);
        let first = self.broad_phase.cast_ray(&ray, limit, |index, limit| {
            Some(hit_on(index, limit)?.distance)
        })?;
        hit_on(first, limit)
    }

    pub fn cast_ray_at_planets(&self, origin: Vec3, direction: Vec3, limit: f32) -> Option<RayHit> {
        self.first_planet_hit(origin, direction, limit, |planet, limit| {
            planet.cast_ray(origin, direction, limit)
        })
    }

    /// `cast` gives the hit on one planet, if that is within a limit.
    #[inline]
    pub(super) fn first_planet_hit(
        &self,
        origin: Vec3,
        direction: Vec3,
        mut limit: f32,
        cast: impl Fn(&PlanetCollider, f32) -> Option<RayIntersection>,
    ) -> Option<RayHit> {
        let mut nearest = None;
        for (index, planet) in self.planets.iter().enumerate() {
            if let Some(RayIntersection { distance, normal }) = cast(planet, limit) {
                nearest = Some(RayHit {
                    solid: Solid::Planet(index),
                    distance,
                    point: origin + direction * distance,
                    normal,
                });
                limit = distance;
            }
        }
        nearest
    }
}
