//! When a planet is edited, what stands on or above it keeps its height over the ground.

use super::state::Level;
use crate::layout::{Layout, ObjectKind};
use apsis_params::clamp_to_limits;
use glam::Vec3;
use std::sync::Arc;

/// A start within these metres of the ground or the sea stands on it.
const STANDING_HEIGHT: f32 = 0.2;

impl Level {
    /// Where a point over a planet of the level `before` an edit belongs in this one, if that planet
    /// has changed shape or place. Nothing is moved by an edit that adds or deletes a planet.
    pub(crate) fn reseated(&self, before: &Level, point: Vec3, planet: usize) -> Option<Vec3> {
        if self.planets.len() != before.planets.len() {
            return None;
        }
        let old = &before.planets[planet];
        let new = &self.planets[self
            .layout
            .index_after_edit(&before.layout, ObjectKind::Planet, planet)
            .unwrap_or(planet)];
        if old.center == new.center
            && old.sea_radius == new.sea_radius
            && old.terrain.shape() == new.terrain.shape()
        {
            return None;
        }
        Some(new.at_altitude(point - old.center + new.center, old.altitude(point)))
    }

    /// The same for a point of the layout, which goes with the planet that is nearest.
    fn reseated_object(&self, before: &Level, point: Vec3) -> Option<Vec3> {
        let moved = self.reseated(before, point, before.nearest_planet(point, None)?)?;
        // Where the ground is as it was, rounding alone must not turn 22 into 22.000002 in the user's file.
        if moved.distance(point) <= 1e-5 + 1e-6 * point.length() {
            return Some(point);
        }
        Some(moved)
    }
}

impl Layout {
    /// A level of its planets and nothing else.
    pub fn planets_alone(&self, terrain_source: Option<&Level>) -> Level {
        let layout = Layout {
            planets: self.planets.clone(),
            ..Layout::default()
        };
        Level::new(Arc::new(layout), Arc::default(), terrain_source)
    }

    /// Call after an edit to the planets, with the level as it was. A start that stood on the ground
    /// also moves off ground that has become steep or wet.
    pub fn reseat(&mut self, before: &Level) {
        let unseated = self.clone();
        let after = self.planets_alone(Some(before));
        let is_start_reseated = after.reseated_object(before, self.player.start).is_some();
        for &kind in ObjectKind::ALL {
            for index in 0..self.objects(kind).count() {
                self.reseat_object(kind, index, before, &after);
            }
        }
        self.update_attachments(&unseated);
        let start = self.player.start;
        if is_start_reseated && let Some(planet) = after.nearest_planet(start, None) {
            let planet = &after.planets[planet];
            if planet.altitude(start) < STANDING_HEIGHT
                || planet.water_depth(start) > -STANDING_HEIGHT
            {
                self.player.start = planet.gentle_ground_near(start);
            }
        }
    }

    fn reseat_object(
        &mut self,
        kind: ObjectKind,
        index: usize,
        before: &Level,
        after: &Level,
    ) -> Option<()> {
        for handle_index in 0..self.objects(kind).object(index)?.handle_count() {
            let object = self.objects(kind).object(index)?;
            let mut handle = object.handle(handle_index);
            let follows_its_box =
                handle_index == 0 && object.attached_to().is_some_and(|name| !name.is_empty());
            if handle.follows_ground
                && !follows_its_box
                && let Some(position) = after.reseated_object(before, handle.position)
                && position != handle.position
            {
                handle.position = position;
                let object = self.objects_mut(kind).object_mut(index)?;
                object.set_handle(handle_index, handle);
                clamp_to_limits(object);
            }
        }
        Some(())
    }
}
