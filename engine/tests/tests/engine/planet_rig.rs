//! Small planets, and a body that walks over them.

use crate::builtin;
use apsis_files::Scenario;
use apsis_params::Place;
use apsis_planet::direction_of;
use apsis_sim::nav::NavMesh;
use apsis_sim::*;
use glam::{Vec2, Vec3};

pub const RADIUS: f32 = 40.0;

/// A smooth ball, with the start at its north pole. `planet` goes on its table.
pub fn ball(planet: &str) -> Scenario {
    builtin::scenario(&format!(
        "feel.preset = 'explorer'\nplayer.start = [0, {RADIUS}, 0]\n\
         [[planet]]\nradius = {RADIUS}\nresolution = 129\n{planet}"
    ))
}

/// On the ball, before anything shapes it.
pub fn at(latitude: f32, longitude: f32) -> Vec3 {
    direction_of(Place::new(latitude, longitude)) * RADIUS
}

pub fn level_of(scenario: &Scenario) -> Level {
    Level::of(scenario.layout.clone())
}

/// The places along the bots' path from one point to another, which it has to reach.
pub fn bot_path(level: &Level, from: Vec3, to: Vec3) -> Vec<Vec3> {
    let grid = NavMesh::for_bots(level);
    let [from, to] = [from, to].map(|point| grid.nearest_walkable(point).unwrap());
    let path = grid.find_path(from, to);
    assert_eq!(path.last().unwrap().to, to);
    let nodes = std::iter::once(from).chain(path.iter().map(|edge| edge.to));
    nodes.map(|node| grid.position(node)).collect()
}

pub struct Walker<'a> {
    level: &'a Level,
    feel: &'a Feel,
    pub body: Body,
}

impl<'a> Walker<'a> {
    /// It is dropped from a point, and has come to rest.
    pub fn new(level: &'a Level, feel: &'a Feel, feet: Vec3) -> Self {
        let body = level.place(feel, feet, Vec3::Y, 0);
        let mut walker = Self { level, feel, body };
        for _ in 0..120 {
            walker.step(Intent::default());
        }
        walker
    }

    pub fn step(&mut self, intent: Intent) {
        step_alone(self.level, self.feel, &mut self.body, intent, 0);
    }

    /// Metres along the ground.
    pub fn distance_to(&self, target: Vec3) -> f32 {
        self.body
            .gravity
            .horizontal_offset(self.body.feet, target)
            .length()
    }

    /// Runs straight at a point, with no jump, for at most ten seconds. Returns the body at each tick.
    pub fn walk_to(&mut self, target: Vec3) -> Vec<Body> {
        let mut bodies = Vec::new();
        while bodies.len() < 600 && self.distance_to(target) > 0.3 {
            self.step(Intent {
                turn: self.body.turn_toward(target - self.body.feet),
                ..Intent::moving(Vec2::Y)
            });
            bodies.push(self.body);
        }
        bodies
    }
}
