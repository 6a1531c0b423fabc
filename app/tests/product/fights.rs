//! A floor with enemies on it, for the tests that draw or play a fight.

use crate::regressions::scenario;
use apsis_files::Scenario;
use apsis_sim::{Intent, SpawnPoint, Timeline, World};
use glam::Vec3;

/// The scout at the origin of a floor, with enemies so far ahead.
pub fn field(enemies: &[(&str, f32)]) -> Scenario {
    let mut scenario = scenario(
        "feel.preset = 'space-jump'\ncast.preset = 'scouts'\nplayer.character = 'scout'\n[[box]]\ncenter = [0, -0.5, 0]\nsize = [200, 1, 200]\npaintable = true",
    );
    let spawn_point = |(name, ahead): &(&str, f32)| SpawnPoint {
        name: name.to_string(),
        position: Vec3::NEG_Z * *ahead,
        facing: 180.0,
        ..SpawnPoint::default()
    };
    scenario.layout.spawn_points = enemies.iter().map(spawn_point).collect();
    scenario
}

pub struct Fight {
    pub timeline: Timeline,
}

impl Fight {
    pub fn on(scenario: &Scenario) -> Self {
        Self {
            timeline: Timeline::new(scenario.rules(Default::default()).into()),
        }
    }

    pub fn run(&mut self, ticks: u32, intent: Intent) -> &mut Self {
        for _ in 0..ticks {
            self.timeline.step(intent);
        }
        self
    }

    pub fn world(&self) -> &World {
        self.timeline.world()
    }
}
