//! What a ray meets first.

use super::{Globe, Level};
use crate::Solid;
use glam::Vec3;
use parry3d::query::Ray;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub solid: Solid,
    pub distance: f32,
    pub point: Vec3,
    pub normal: Vec3,
}

impl Level {
    /// `direction` is a unit vector, and `time` is in ticks.
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, limit: f32, time: f64) -> Option<Hit> {
        let nearest = self.cast_ray_at_objects(origin, direction, limit, time);
        self.cast_ray_at_planets(origin, direction, nearest.map_or(limit, |hit| hit.distance))
            .or(nearest)
    }

    /// At the boxes and models alone.
    pub(crate) fn cast_ray_at_objects(
        &self,
        origin: Vec3,
        direction: Vec3,
        limit: f32,
        time: f64,
    ) -> Option<Hit> {
        if self.objects.is_empty() {
            return None;
        }
        let against = |index: u32, limit: f32| {
            self.unshifted().cast_ray_at(
                &self.objects[index as usize],
                origin,
                direction,
                limit,
                time,
            )
        };
        let ray = Ray::new(origin, direction);
        let first = self.tree.cast_ray(&ray, limit, |index, limit| {
            against(index, limit).map(|hit| hit.distance)
        });
        first.and_then(|(index, _)| against(index, limit))
    }

    pub fn cast_ray_at_planets(&self, origin: Vec3, direction: Vec3, limit: f32) -> Option<Hit> {
        self.planets
            .iter()
            .enumerate()
            .fold(None, |nearest: Option<Hit>, (index, globe)| {
                let found =
                    globe.cast_ray(origin, direction, nearest.map_or(limit, |hit| hit.distance));
                let hit = |(distance, normal): (f32, Vec3)| Hit {
                    solid: Solid::Planet(index),
                    distance,
                    point: origin + direction * distance,
                    normal,
                };
                found.map(hit).or(nearest)
            })
    }
}

impl Globe {
    /// Marches in steps shorter than the altitude, then halves the step that went under. It can
    /// miss a spire thinner than half a cell.
    fn cast_ray(&self, origin: Vec3, direction: Vec3, limit: f32) -> Option<(f32, Vec3)> {
        let closest = (self.center - origin).dot(direction);
        let ceiling = self.terrain.ceiling();
        let half_chord = (ceiling * ceiling
            - (origin + direction * closest).distance_squared(self.center))
        .sqrt();
        let mut near = (closest - half_chord).max(0.0);
        let end = (closest + half_chord).min(limit);
        if half_chord.is_nan() || near > end {
            return None;
        }
        let shape = self.terrain.shape();
        let shortest = (0.5 * shape.radius / shape.resolution as f32)
            .min(0.5)
            .max((end - near) / 2000.0);
        let altitude = |distance: f32| self.altitude(origin + direction * distance);
        let mut far = near;
        for _ in 0..=2001 {
            let height = altitude(far);
            if height <= 0.0 {
                for _ in 0..16 {
                    let middle = f32::midpoint(near, far);
                    *(if altitude(middle) > 0.0 {
                        &mut near
                    } else {
                        &mut far
                    }) = middle;
                }
                return Some((
                    far,
                    self.terrain
                        .ground(origin + direction * far - self.center)
                        .1,
                ));
            }
            if far >= end {
                break;
            }
            near = far;
            far = (far + (height * 0.4).max(shortest)).min(end);
        }
        None
    }
}
