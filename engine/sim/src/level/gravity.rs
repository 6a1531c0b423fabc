//! Which way is down here. A field chooses the direction only; the feel gives the strength.

use super::{Globe, Gravity, Level, upright};
use crate::{Body, Feel};
use glam::{Quat, Vec3};

/// Another planet takes over only when its surface is this much nearer, or for a smaller body, by its height.
const HYSTERESIS: f32 = 1.0;

impl Globe {
    /// Metres above the ground.
    pub fn altitude(&self, point: Vec3) -> f32 {
        point.distance(self.center) - self.terrain.ground(point - self.center).0
    }

    /// Metres above the ground or the sea, whichever is higher.
    fn clearance(&self, point: Vec3) -> f32 {
        self.altitude(point).min(-self.depth(point))
    }

    /// Metres under the sea's surface; negative over it.
    pub fn depth(&self, point: Vec3) -> f32 {
        self.sea - point.distance(self.center)
    }

    /// Where feet come to rest below `point`: on the ground, or floating `draft` deep.
    pub fn footing(&self, point: Vec3, draft: f32) -> Vec3 {
        self.center
            + self.up_at(point)
                * self
                    .terrain
                    .ground(point - self.center)
                    .0
                    .max(self.sea - draft)
    }

    pub fn up_at(&self, point: Vec3) -> Vec3 {
        (point - self.center).normalize_or(Vec3::Y)
    }

    /// The point at this altitude over the ground below `point`.
    pub fn at_altitude(&self, point: Vec3, altitude: f32) -> Vec3 {
        self.center + self.up_at(point) * (self.terrain.ground(point - self.center).0 + altitude)
    }
}

impl Level {
    /// The planet whose surface is nearest, whatever the gravity.
    pub fn nearest_planet(&self, point: Vec3, present: Option<usize>) -> Option<usize> {
        self.nearest_planet_by(point, present, HYSTERESIS)
    }

    /// Another planet has to be nearer than the `present` one by `margin`.
    fn nearest_planet_by(&self, point: Vec3, present: Option<usize>, margin: f32) -> Option<usize> {
        if self.planets.len() < 2 {
            return self.planets.first().map(|_| 0);
        }
        let present = present.filter(|index| *index < self.planets.len());
        let first = present.unwrap_or(0);
        let mut best = (
            first,
            self.planets[first].clearance(point) - present.map_or(0.0, |_| margin),
        );
        for (index, globe) in self
            .planets
            .iter()
            .enumerate()
            .filter(|(index, _)| *index != first)
        {
            // A far planet's ground need not be worked out.
            let least = point.distance(globe.center) - globe.terrain.ceiling().max(globe.sea);
            if least < best.1 && globe.clearance(point) < best.1 {
                best = (index, globe.clearance(point));
            }
        }
        Some(best.0)
    }

    /// The planet that pulls something at `point`, given the one that pulled it until now.
    pub fn planet_pulling(&self, point: Vec3, present: Option<usize>) -> Option<usize> {
        self.planet_pulling_body(point, present, HYSTERESIS)
    }

    /// The same, for the centre of a body of some height.
    pub(crate) fn planet_pulling_body(
        &self,
        center: Vec3,
        present: Option<usize>,
        height: f32,
    ) -> Option<usize> {
        match self.layout.settings.gravity {
            Gravity::Uniform => None,
            Gravity::Planets => self.nearest_planet_by(center, present, height.min(HYSTERESIS)),
        }
    }

    pub fn up_at(&self, point: Vec3, planet: Option<usize>) -> Vec3 {
        self.unshifted().up_at(point, planet)
    }

    /// Up, for something newly put at `point`.
    pub fn up(&self, point: Vec3) -> Vec3 {
        self.up_at(point, self.planet_pulling(point, None))
    }

    /// How something stands at `point`, turned right by `facing` degrees.
    pub fn stance(&self, point: Vec3, facing: f32) -> Quat {
        upright(self.up(point), facing)
    }

    /// A body at the start, or at a checkpoint.
    pub fn spawn(&self, feel: &Feel, checkpoint: Option<usize>, tick: u32) -> Body {
        let checkpoint = checkpoint.and_then(|index| self.layout.checkpoints.get(index));
        let player = &self.layout.player;
        let (feet, facing) = checkpoint.map_or((player.start, player.facing), |point| {
            (point.position, point.facing)
        });
        self.place(feel, feet, self.stance(feet, facing) * Vec3::NEG_Z, tick)
    }

    /// How much higher `point` is than `base`, under the pull of a planet or of none.
    pub fn height_above(&self, point: Vec3, base: Vec3, planet: Option<usize>) -> f32 {
        let center = planet
            .and_then(|planet| self.planets.get(planet))
            .map(|globe| globe.center);
        center.map_or(point.y - base.y, |center| {
            point.distance(center) - base.distance(center)
        })
    }

    /// Where a step across the ground ends, neither rising nor sinking.
    pub fn level_step(&self, from: Vec3, step: Vec3, planet: Option<usize>) -> Vec3 {
        self.unshifted().level_step(from, step, planet)
    }

    /// `point`, or the ground over it if it is inside a planet.
    pub fn unburied(&self, point: Vec3) -> Vec3 {
        self.planets.iter().fold(point, |at, globe| {
            if globe.altitude(at) < -0.01 {
                globe.at_altitude(at, 0.0)
            } else {
                at
            }
        })
    }

    /// How far a point is under any sea.
    pub fn depth(&self, point: Vec3) -> f32 {
        self.unshifted().depth(point)
    }

    pub fn has_fallen(&self, body: &Body) -> bool {
        body.planet.is_none() && body.feet.y < self.abyss
    }
}
