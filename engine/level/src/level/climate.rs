//! What a planet's ice and storms do to those who are on it.

use super::state::Level;
use apsis_movement::{Body, TICK, TICKS_PER_SECOND};
use apsis_planet::{Storm, StormPhase};
use glam::Vec3;

/// Ground is ice from this share of it, out of 255.
const ICE_SHARE: u8 = 128;
/// A storm thins out between these distances from its planet's centre, in radii.
const STORM_TOP: [f32; 2] = [1.45, 1.8];

/// A storm, or the warning of one, at a place.
#[derive(Clone, Copy, Debug)]
pub struct Weather<'a> {
    pub storm: &'a Storm,
    pub phase: StormPhase,
    /// The index of the planet that it is on.
    pub planet: usize,
    /// From 1 near the ground to 0 over the storm.
    pub depth: f32,
    /// Level, and at most 1 long.
    pub downwind: Vec3,
}

impl Weather<'_> {
    /// From 0 to 1.
    pub fn strength(&self) -> f32 {
        self.phase.strength * self.depth
    }

    /// It rises from 0 to 1 through the warning, and falls as the storm dies down.
    pub fn presence(&self) -> f32 {
        if self.phase.age < self.storm.lasts / 2.0 {
            self.phase.approach * self.depth
        } else {
            self.strength()
        }
    }
}

impl Level {
    /// The seconds that it takes to stop on a planet's ground at a point, or 0 where it is firm.
    pub(super) fn slide_time_at(&self, planet: usize, point: Vec3) -> f32 {
        let Some(placed) = self.layout.planets.get(planet) else {
            return 0.0;
        };
        let slide = placed.planet.ice.slide;
        let terrain = &self.planets[planet].terrain;
        if slide > 0.0 && terrain.surface(point - placed.center).ice >= ICE_SHARE {
            slide
        } else {
            0.0
        }
    }

    /// At `time`, in ticks. `None` in a calm.
    pub fn weather_at(&self, point: Vec3, time: f64) -> Option<Weather<'_>> {
        let mut planets = self.layout.planets.iter().enumerate();
        planets.find_map(|(planet, placed)| {
            let storm = &placed.planet.storm;
            let phase = storm.phase(time / f64::from(TICKS_PER_SECOND))?;
            let (up, distance) = (point - placed.center).normalize_and_length();
            let [full, none] = STORM_TOP.map(|radii| radii * placed.planet.shape.radius);
            (distance < none).then(|| Weather {
                storm,
                phase,
                planet,
                depth: ((none - distance) / (none - full)).min(1.0),
                downwind: phase.downwind(up),
            })
        })
    }

    /// The metres that anyone can see from a point. In clear air it is infinite.
    pub fn visibility(&self, point: Vec3, tick: u32) -> f32 {
        match self.weather_at(point, tick.into()) {
            Some(weather) => weather.storm.sight / weather.strength(),
            None => f32::INFINITY,
        }
    }

    /// Adds a storm's wind to a body's next move. One that stands still or holds a wall is braced, and
    /// a throw keeps to its arc.
    pub fn push_with_wind(&self, body: &mut Body, tick: u32) {
        let Some(weather) = self.weather_at(body.feet, tick.into()) else {
            return;
        };
        let is_standing = body.is_grounded() && body.ground_velocity == Vec3::ZERO;
        if !is_standing && !body.moves.is_gripping && body.launch.is_none() {
            let wind = weather.downwind * weather.storm.wind * weather.strength();
            body.pending_push += wind.reject_from_normalized(body.up) * TICK;
        }
    }
}
