//! A spatial index of each team's living fighters, built once a tick for the bots' target searches.

use crate::world::World;
use apsis_level::Team;
use glam::Vec3;

/// Each team's living fighters, sorted along X for sweep and prune.
pub struct TeamIndex {
    teams: [Vec<Entry>; 2],
}

struct Entry {
    feet: Vec3,
    actor_index: usize,
}

impl TeamIndex {
    pub fn new(world: &World) -> Self {
        let mut teams = [Vec::new(), Vec::new()];
        for (actor_index, actor) in world.actors.iter().enumerate() {
            if actor.is_up() {
                teams[actor.team as usize].push(Entry {
                    feet: actor.pawn.body.feet,
                    actor_index,
                });
            }
        }
        for team in &mut teams {
            team.sort_by(|a, b| a.feet.x.total_cmp(&b.feet.x));
        }
        Self { teams }
    }

    /// Indices into the world's actors.
    pub(super) fn members(&self, team: Team) -> impl Iterator<Item = usize> {
        self.teams[team as usize]
            .iter()
            .map(|entry| entry.actor_index)
    }

    /// Indices into the world's actors, of those whose feet are within `radius` of `center`.
    pub(super) fn members_within(
        &self,
        team: Team,
        center: Vec3,
        radius: f32,
    ) -> impl Iterator<Item = usize> {
        let entries = &self.teams[team as usize];
        let start = entries.partition_point(|entry| entry.feet.x < center.x - radius);
        let end = entries.partition_point(|entry| entry.feet.x < center.x + radius);
        entries[start..end]
            .iter()
            .filter(move |entry| entry.feet.distance_squared(center) < radius * radius)
            .map(|entry| entry.actor_index)
    }
}
