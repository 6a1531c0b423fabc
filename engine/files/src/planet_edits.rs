//! Edits to a scenario's planets that need the built terrain to place things on it.

use crate::scenario::Scenario;
use apsis_planet::Planet;
use apsis_sim::{Layout, Level, LevelSource, ObjectList, PlacedPlanet};
use glam::{Quat, Vec3};

/// The gap between a new planet and its neighbour, in metres.
const PLANET_GAP: f32 = 4.0;
/// The longitude between noon and mid-morning, in radians.
const MID_MORNING_ANGLE: f32 = 0.7;

impl Scenario {
    /// Edits the planets, and keeps every other object at its height above their ground.
    pub fn edit_planets(&mut self, edit: impl FnOnce(&mut ObjectList<PlacedPlanet>)) {
        // An expedition generates its objects, so there are none to move.
        if self.layout.game.rules().levels == LevelSource::Generated {
            edit(&mut self.layout.planets);
            return;
        }
        let old_ground = self.layout.planets_alone(None);
        edit(&mut self.layout.planets);
        self.layout.reseat(&old_ground);
    }

    /// Replaces the level with one planet, and starts the player on top of it.
    pub fn replace_level_with(&mut self, planet: Planet) {
        self.layout = Layout {
            planets: [PlacedPlanet {
                planet,
                ..PlacedPlanet::default()
            }]
            .into(),
            ..Layout::default()
        };
        let level = Level::of(self.layout.clone());
        self.layout.player.start = level.planets()[0].gentle_ground_near(Vec3::Y);
    }

    /// Moves the player's start to flat ground on the first planet, where it is mid-morning.
    pub fn start_in_the_sun(&mut self) {
        let level = Level::of(self.layout.clone());
        if let Some(planet) = level.planets().first() {
            let up = Quat::from_rotation_y(MID_MORNING_ANGLE) * self.look.light.toward_sun();
            self.layout.player.start = planet.gentle_ground_near(planet.center + up);
        }
    }

    /// Adds a planet where it touches nothing: the first below the level, and any other beyond the
    /// planet that is furthest along -Z.
    pub fn add_planet(&mut self, planet: Planet) {
        let level = Level::of(self.layout.clone());
        let radius = planet.terrain().height_range().highest;
        let neighbour = level
            .planets()
            .iter()
            .min_by(|a, b| a.center.z.total_cmp(&b.center.z));
        let center = if let Some(neighbour) = neighbour {
            let neighbour_radius = neighbour.terrain.height_range().highest;
            neighbour.center - Vec3::Z * (neighbour_radius + radius + PLANET_GAP)
        } else {
            let start = self.layout.player.start;
            let lowest = level
                .cuboids(0.0)
                .map(|(_, cuboid)| cuboid.center.y - cuboid.aabb_half_extents().y)
                .fold(start.y, f32::min);
            start.with_y(lowest - radius - PLANET_GAP)
        };
        self.layout.planets.push(PlacedPlanet {
            center: clamp_center(center.round()),
            planet,
            ..PlacedPlanet::default()
        });
    }
}

/// Keeps a planet's centre within the limits that a file may hold.
fn clamp_center(center: Vec3) -> Vec3 {
    let spec = apsis_params::find(&mut PlacedPlanet::default(), "center")
        .expect("a placed planet has a centre")
        .spec;
    let min = Vec3::splat(*spec.limits.start() as f32);
    let max = Vec3::splat(*spec.limits.end() as f32);
    center.clamp(min, max)
}
