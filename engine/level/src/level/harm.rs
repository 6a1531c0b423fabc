//! Harmful seas and lava, throwing out whoever falls in, and keeping whoever comes back out of them.

use super::state::Level;
use crate::collision::PlanetCollider;
use apsis_movement::{Body, Feel};
use glam::Vec3;

/// Metres over the feet from which a floor under them is looked for.
const FLOOR_PROBE_HEIGHT: f32 = 0.3;

impl Level {
    /// Whether anything on its planets may harm.
    #[inline]
    pub fn has_harm(&self) -> bool {
        self.planets.iter().any(PlanetCollider::has_harm)
    }

    /// The health that water or lava takes each second from someone whose feet are at a point.
    /// If the start or a base has no safe ground to move to, nothing harms, or nobody could come back.
    #[inline]
    pub fn harm_at(&self, feet: Vec3) -> f32 {
        let harms = self.planets.iter().map(|planet| planet.harm_at(feet));
        let harm = harms.fold(0.0, f32::max);
        if harm > 0.0 && self.has_safe_starts() {
            harm
        } else {
            0.0
        }
    }

    /// Throws a body that is in a harmful sea onto the nearest shore, if that sea throws. `tick` is the body's next.
    pub fn throw_out_of_harm(&self, feel: &Feel, body: &mut Body, tick: u32) {
        for (planet, placed) in self.planets.iter().zip(&self.layout.planets) {
            let sea = &placed.planet.sea;
            if sea.throw > 0.0 && sea.harm > 0.0 && planet.water_depth(body.feet) > 0.0 {
                self.launch(feel, body, planet.shore_near(body.feet), sea.throw, tick);
            }
        }
    }

    fn has_safe_starts(&self) -> bool {
        *self.has_safe_starts.get_or_init(|| {
            let bases = self.layout.bases.iter().map(|base| base.position);
            let mut starts = bases.chain([self.layout.player.start]);
            starts.all(|start| self.safe_place(start, 0).is_some())
        })
    }

    /// The planet whose water or lava someone would be in, or drop into, from a point.
    pub fn harmful_planet_below(&self, feet: Vec3, tick: u32) -> Option<&PlanetCollider> {
        if !self.has_harm() {
            return None;
        }
        let planet = &self.planets[self.nearest_planet(feet, None)?];
        if !planet.is_harmful_below(feet) {
            return None;
        }
        let up = self.up(feet);
        let drop = FLOOR_PROBE_HEIGHT + planet.clearance(feet).max(0.0);
        let floor =
            self.cast_ray_at_objects(feet + up * FLOOR_PROBE_HEIGHT, -up, drop, tick.into());
        let is_kept_out = floor.is_some() && planet.harm_at(feet) == 0.0;
        (!is_kept_out).then_some(planet)
    }

    /// `feet`, or the nearest gentle ground if someone who was put there would come to harm.
    /// `None` if there is no such ground.
    pub(super) fn safe_place(&self, feet: Vec3, tick: u32) -> Option<Vec3> {
        if !self.has_harm() {
            return Some(feet);
        }
        // A floor that has crumbled comes back.
        let whole = self.without(Vec::new());
        let Some(planet) = whole.harmful_planet_below(feet, tick) else {
            return Some(feet);
        };
        let ground = planet.gentle_ground_near(feet);
        (!planet.is_harmful_below(ground)).then_some(ground)
    }
}
