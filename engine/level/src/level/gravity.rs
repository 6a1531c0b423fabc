//! Which way is down at a point of a level.

use super::state::Level;
use crate::collision::PlanetCollider;
use crate::gravity_field::field_at;
use crate::layout::{GravityMode, ObjectKind};
use crate::orientation::upright;
use apsis_movement::Gravity;
use glam::{Quat, Vec3};

/// Another field takes over only when it is these metres nearer, or for a smaller body, by its height.
pub(super) const HYSTERESIS: f32 = 1.0;

impl Level {
    /// The gravity on something newly put at a point.
    pub fn gravity_at(&self, point: Vec3) -> Gravity {
        self.gravity_following(point, Gravity::DOWN)
    }

    /// The gravity at a point, on something that `current` has pulled until now.
    pub fn gravity_following(&self, point: Vec3, current: Gravity) -> Gravity {
        self.gravity_with_hysteresis(point, current, HYSTERESIS)
    }

    pub(super) fn gravity_with_hysteresis(
        &self,
        point: Vec3,
        current: Gravity,
        hysteresis: f32,
    ) -> Gravity {
        let first = match self.layout.settings.gravity {
            GravityMode::Planets => 0,
            GravityMode::Uniform => self.planets.len(),
        };
        match field_at(
            &self.gravity_fields,
            first..self.gravity_fields.len(),
            point,
            current.field,
            hysteresis,
        ) {
            Some(field) => self.gravity_of_field(field),
            None => Gravity::DOWN,
        }
    }

    fn gravity_of_field(&self, field: usize) -> Gravity {
        Gravity {
            field: Some(field),
            direction: self.gravity_fields[field].direction,
        }
    }

    /// The pull of a planet, whether or not the level lets planets pull.
    pub fn gravity_of_planet(&self, planet: usize) -> Gravity {
        self.gravity_of_field(planet)
    }

    /// The index of the planet that gravity comes from, if it comes from one.
    pub fn planet_index(&self, gravity: Gravity) -> Option<usize> {
        gravity.field.filter(|field| *field < self.planets.len())
    }

    /// The index in the layout of the gravity zone that it comes from.
    pub fn zone_index(&self, gravity: Gravity) -> Option<usize> {
        gravity.field?.checked_sub(self.planets.len())
    }

    /// Whether a change of gravity turns a body, and is into or out of a gravity zone.
    pub fn crosses_a_zone(&self, from: Gravity, to: Gravity) -> bool {
        from.direction != to.direction && (self.is_zone(from) || self.is_zone(to))
    }

    pub(super) fn is_zone(&self, gravity: Gravity) -> bool {
        self.zone_index(gravity).is_some()
    }

    pub fn planet_of(&self, gravity: Gravity) -> Option<&PlanetCollider> {
        self.planets.get(gravity.field?)
    }

    /// What has become of gravity of the level `before` an edit. `None` if its planet was deleted.
    pub fn gravity_after_edit(&self, before: &Level, gravity: Gravity) -> Option<Gravity> {
        let Some(planet) = before.planet_index(gravity) else {
            return Some(self.zone_gravity_after_edit(before, gravity));
        };
        let planet = self
            .layout
            .index_after_edit(&before.layout, ObjectKind::Planet, planet)?;
        Some(self.gravity_of_planet(planet))
    }

    /// A body has to turn to a new uniform direction, which its next tick sees to. It follows a zone's
    /// middle at once, as it does a planet's.
    fn zone_gravity_after_edit(&self, before: &Level, gravity: Gravity) -> Gravity {
        let zone = before.zone_index(gravity).and_then(|index| {
            self.layout
                .index_after_edit(&before.layout, ObjectKind::GravityZone, index)
        });
        let field = zone.map(|zone| self.planets.len() + zone);
        match field.map(|field| self.gravity_of_field(field)) {
            Some(edited) if edited.is_curved() && gravity.is_curved() => edited,
            _ => Gravity { field, ..gravity },
        }
    }

    /// The planet whose surface is nearest, whatever the gravity. `current` is favoured a little.
    pub fn nearest_planet(&self, point: Vec3, current: Option<usize>) -> Option<usize> {
        field_at(
            &self.gravity_fields,
            0..self.planets.len(),
            point,
            current,
            HYSTERESIS,
        )
    }

    /// Up, for something newly put at a point.
    pub fn up(&self, point: Vec3) -> Vec3 {
        self.gravity_at(point).up_at(point)
    }

    /// The gravity at a point if there were no gravity zones. The editor's views and tools go by it, so
    /// that a zone turns neither the camera nor what is dragged through it.
    pub fn world_gravity_at(&self, point: Vec3) -> Gravity {
        match (
            self.layout.settings.gravity,
            self.nearest_planet(point, None),
        ) {
            (GravityMode::Planets, Some(planet)) => self.gravity_of_planet(planet),
            _ => Gravity::DOWN,
        }
    }

    /// Up, by [`Self::world_gravity_at`].
    pub fn world_up(&self, point: Vec3) -> Vec3 {
        self.world_gravity_at(point).up_at(point)
    }

    /// How something stands at a point, turned right by `facing` degrees.
    pub fn orientation_at(&self, point: Vec3, facing: f32) -> Quat {
        upright(self.up(point), facing)
    }
}
