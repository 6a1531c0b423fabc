//! When a planet changes, what stands on or above it keeps its height over the ground.

use super::{Globe, Hulls, Layout, Level};
use glam::Vec3;
use std::sync::Arc;

/// The start is moved off ground steeper than this.
const START_SLOPE_COS: f32 = 0.82;

impl Level {
    /// Where a point of `earlier` belongs in this level, if its planet has changed shape or place.
    pub(crate) fn reseated(
        &self,
        earlier: &Level,
        point: Vec3,
        planet: Option<usize>,
    ) -> Option<Vec3> {
        let planet = planet.filter(|_| self.planets.len() == earlier.planets.len())?;
        let old = earlier.planets.get(planet)?;
        let new = &self.planets[planet];
        let changed = old.center != new.center
            || old.sea != new.sea
            || old.terrain.shape() != new.terrain.shape();
        changed.then(|| new.at_altitude(point - old.center + new.center, old.altitude(point)))
    }
}

impl Layout {
    /// Call after an edit to the planets, with the level as it was.
    pub fn reseat(&mut self, earlier: &Level) {
        let ground = Layout {
            planets: self.planets.clone(),
            ..Layout::default()
        };
        let level = Level::new(Arc::new(ground), &Hulls::new(), Some(earlier));
        let reseated = |point: Vec3| {
            let moved = level.reseated(earlier, point, earlier.nearest_planet(point, None));
            // Where the ground is as it was, rounding alone must not turn 22 into 22.000002 in the user's file.
            let moved = moved.filter(|moved| moved.distance(point) > 1e-5 + 1e-6 * point.length());
            moved.map(|point| point.clamp(Vec3::splat(-1e5), Vec3::splat(1e5)))
        };

        let points = (self.blocks.iter_mut().map(|block| &mut block.center))
            .chain(self.models.iter_mut().map(|model| &mut model.position))
            .chain(
                self.checkpoints
                    .iter_mut()
                    .map(|checkpoint| &mut checkpoint.position),
            )
            .chain(self.bases.iter_mut().map(|base| &mut base.position))
            .chain(self.posts.iter_mut().map(|post| &mut post.position))
            .chain(self.pickups.iter_mut().map(|pickup| &mut pickup.position))
            .chain(
                self.teleporters
                    .iter_mut()
                    .flat_map(|teleporter| [&mut teleporter.position, &mut teleporter.to]),
            )
            .chain(self.goal.iter_mut().map(|goal| &mut goal.center));
        for point in points {
            *point = reseated(*point).unwrap_or(*point);
        }
        let start = self.player.start;
        if level
            .reseated(earlier, start, earlier.nearest_planet(start, None))
            .is_some()
        {
            let start = reseated(start).unwrap_or(start);
            let globe = level
                .nearest_planet(start, None)
                .map(|planet| &level.planets[planet]);
            let standing =
                globe.filter(|globe| globe.altitude(start) < 0.2 || globe.depth(start) > -0.2);
            self.player.start = standing.map_or(start, |globe| globe.gentle_ground_near(start));
        }
    }
}

impl Globe {
    /// Whether the ground in a direction is dry and easy to stand on.
    pub fn is_gentle(&self, direction: Vec3) -> bool {
        let (radius, normal) = self.terrain.ground(direction);
        normal.dot(direction) >= START_SLOPE_COS && radius > self.sea + 0.1
    }

    /// The nearest gentle ground along a spiral from `point`. If the whole planet is steep or under
    /// the sea, it is the ground or the surface of the sea at `point`.
    pub fn gentle_ground_near(&self, point: Vec3) -> Vec3 {
        const SAMPLES: u32 = 4000;
        let up = self.up_at(point);
        let (east, north) = up.any_orthonormal_pair();
        let spiral = (0..SAMPLES).map(|index| {
            let away = index as f32 / SAMPLES as f32 * std::f32::consts::PI;
            let round = index as f32 * 2.399_963;
            up * libm::cosf(away)
                + (east * libm::cosf(round) + north * libm::sinf(round)) * libm::sinf(away)
        });
        let gentle = spiral
            .into_iter()
            .find(|direction| self.is_gentle(*direction));
        self.footing(self.center + gentle.unwrap_or(up), 0.0)
    }
}
