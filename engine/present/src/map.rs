//! The paint as a small map.

use apsis_sim::{Level, Paint, Solid, Team};
use glam::{Vec2, Vec3};

/// A square map of the ground that scores: the boxes from above, or a whole planet opened out round the start.
pub struct PaintMap {
    center: Vec3,
    /// From the middle to a side, in metres; for a planet, its radius.
    reach: f32,
    /// From the map's right, up and out of it to the world's.
    frame: glam::Quat,
    planet: Option<usize>,
}

impl PaintMap {
    pub fn of(level: &Level) -> Self {
        let player = &level.layout().player;
        let frame = level.stance(player.start, player.facing);
        if let Some(planet) = level.planet_pulling(player.start, None) {
            let globe = &level.planets()[planet];
            return Self {
                center: globe.center,
                reach: globe.terrain.height_range().1,
                frame,
                planet: Some(planet),
            };
        }
        let boxes = level
            .sheets()
            .all
            .iter()
            .filter_map(|sheet| level.cuboid(sheet.solid, 0.0));
        let (low, high) = boxes.fold(
            (player.start - 1.0, player.start + 1.0),
            |(low, high), cuboid| {
                (
                    low.min(cuboid.center - cuboid.extent()),
                    high.max(cuboid.center + cuboid.extent()),
                )
            },
        );
        let half = (frame.conjugate() * (high - low) / 2.0).abs();
        Self {
            center: low.midpoint(high).with_y(high.y + 1.0),
            reach: half.x.max(half.z),
            frame,
            planet: None,
        }
    }

    /// Where a point lies on it, from -1 to 1, right and down.
    pub fn place_of(&self, point: Vec3) -> Vec2 {
        let local = self.frame.conjugate() * (point - self.center);
        let across = Vec2::new(local.x, local.z);
        match self.planet {
            Some(_) => {
                across.normalize_or_zero() * ((1.0 - local.normalize_or(Vec3::Y).y) / 2.0).sqrt()
            }
            None => across / self.reach,
        }
    }

    /// Who owns the ground at a place, and its height as a share of the map's half width. `None` where there is none.
    pub fn ground(
        &self,
        level: &Level,
        paint: &Paint,
        place: Vec2,
        time: f64,
    ) -> Option<(Option<Team>, f32)> {
        let Some(planet) = self.planet else {
            let hit = level.cast_ray(
                self.center + self.frame * Vec3::new(place.x, 0.0, place.y) * self.reach,
                Vec3::NEG_Y,
                500.0,
                time,
            )?;
            return Some((
                paint.owner_at(level, hit.solid, hit.point, time),
                1.0 - hit.distance / self.reach,
            ));
        };
        // Equal areas of the planet get equal areas of the disc.
        let up = 1.0 - 2.0 * place.length_squared();
        let across = place * 2.0 * (1.0 - place.length_squared()).sqrt();
        let point = self.center + self.frame * Vec3::new(across.x, up, across.y);
        (up > -1.0).then(|| {
            (
                paint.owner_at(level, Solid::Planet(planet), point, time),
                0.9,
            )
        })
    }

    /// A camera that holds all of it from above, with room for words at its left.
    pub fn overhead(&self) -> apsis_scene::Camera {
        let fov = 0.8_f32;
        let rotation = self.frame * glam::Quat::from_rotation_x(-1.25);
        let distance =
            self.reach * if self.planet.is_some() { 1.2 } else { 1.05 } / (fov / 2.0).sin();
        apsis_scene::Camera {
            eye: self.center + rotation * Vec3::new(-0.2, -0.03, 1.0) * distance,
            rotation,
            fov,
        }
    }
}
