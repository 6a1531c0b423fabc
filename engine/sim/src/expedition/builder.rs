//! A stage while it is being generated, and the spawn points that it has left to give out.

use super::seed::GeneratorStream;
use crate::cast::{Cast, Character};
use apsis_catalog::Theme;
use apsis_level::{Layout, Level, SpawnPoint};
use apsis_nav::Reachability;
use glam::Vec3;

pub(super) struct StageBuilder<'a> {
    pub layout: Layout,
    pub cast: &'a Cast,
    /// The planets and their hives alone.
    pub level: &'a Level,
    /// The index of the planet that is played on.
    pub planet: usize,
    /// From 0.
    pub stage: usize,
    /// Of each node of the navigation mesh, from the arrival.
    pub reachability: &'a [Reachability],
    /// The spawn points that are still unused, in a seeded order.
    pub free_points: Vec<Vec3>,
    /// The places that the player has to go to, starting with the arrival.
    pub objectives: Vec<Vec3>,
    /// How many turrets have to be destroyed to open the exit.
    pub marked_turrets: usize,
}

impl StageBuilder<'_> {
    pub fn arrival(&self) -> Vec3 {
        self.layout.player.start
    }

    /// Where the marked enemies and the beacons are, from the nearest to the arrival.
    pub fn tasks(&self) -> Vec<Vec3> {
        let arrival = self.arrival();
        let marked = self.layout.spawn_points.iter().filter(|point| point.marked);
        let beacons = self.layout.beacons.iter().map(|beacon| beacon.position);
        let mut places: Vec<_> = marked.map(|point| point.position).chain(beacons).collect();
        places.sort_by(|a, b| a.distance(arrival).total_cmp(&b.distance(arrival)));
        places
    }

    pub fn theme(&self) -> Theme {
        self.layout.planets[self.planet].theme
    }

    /// Removes and returns the free point with the highest score.
    pub fn take_best_point(&mut self, score: impl Fn(Vec3) -> f32) -> Option<Vec3> {
        take_best(&mut self.free_points, score)
    }

    /// Farthest-point sampling: takes the free point that is furthest from every objective, and makes it one.
    pub fn take_objective_point(&mut self) -> Option<Vec3> {
        let point = take_best(&mut self.free_points, |point| {
            self.objectives
                .iter()
                .map(|objective| objective.distance(point))
                .fold(f32::MAX, f32::min)
        })?;
        self.objectives.push(point);
        Some(point)
    }

    /// Keeps whatever is placed later more than `radius` metres from a point.
    pub fn reserve(&mut self, center: Vec3, radius: f32) {
        self.free_points
            .retain(|point| point.distance(center) > radius);
    }

    /// The exit opens only when every `marked` enemy is down.
    pub fn add_enemy(&mut self, character: &Character, position: Vec3, marked: bool) {
        let mut random =
            GeneratorStream::EnemyFacing.rng(&self.layout, self.layout.spawn_points.len());
        self.layout.spawn_points.push(SpawnPoint {
            name: character.name.clone(),
            position,
            facing: (random.f32() * 360.0).round(),
            marked,
            ..SpawnPoint::default()
        });
    }
}

fn take_best(points: &mut Vec<Vec3>, score: impl Fn(Vec3) -> f32) -> Option<Vec3> {
    let scores = points.iter().map(|point| score(*point));
    let (best, _) = scores.enumerate().max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    Some(points.remove(best))
}
