//! How finely each planet is drawn, so that a level's terrain has a bound on its memory.

use apsis_planet::{Shape, Terrain};
use apsis_sim::Level;
use glam::Vec3;
use std::sync::Arc;

/// In all the planets that are drawn at their own resolution: two of the finest.
const MOST_VERTICES: u32 = 2 * 6 * 1024 * 1024;
/// The rest are drawn no finer than this.
const FAR_RESOLUTION: u32 = 129;

/// A planet's resolution as it is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum TerrainDetail {
    /// The level is within the budget, and what is collided with is drawn.
    Shared,
    /// It is drawn from a terrain of its own, which can be let go when the planet is far off.
    Apart(u32),
}

impl TerrainDetail {
    /// For each planet. Those that look largest from `eye` come first in the budget.
    pub fn of_planets(level: &Level, eye: Vec3) -> Vec<Self> {
        let planets = level.planets();
        let resolution = |index: usize| planets[index].terrain.shape().resolution;
        let cost = |index: usize| {
            if resolution(index) > FAR_RESOLUTION {
                6 * resolution(index).pow(2)
            } else {
                0
            }
        };
        let mut details = vec![Self::Shared; planets.len()];
        if (0..planets.len()).map(cost).sum::<u32>() <= MOST_VERTICES {
            return details;
        }
        let smallness = |index: &usize| {
            planets[*index].center.distance(eye) / planets[*index].terrain.shape().radius
        };
        let mut order: Vec<_> = (0..planets.len())
            .filter(|index| cost(*index) > 0)
            .collect();
        order.sort_by(|a, b| smallness(a).total_cmp(&smallness(b)));
        let mut spent = 0;
        for index in order {
            spent += cost(index);
            details[index] = Self::Apart(if spent <= MOST_VERTICES {
                resolution(index)
            } else {
                FAR_RESOLUTION
            });
        }
        details
    }

    /// The terrain to draw for one that is collided with.
    pub fn terrain(self, solid: &Arc<Terrain>) -> Arc<Terrain> {
        match self {
            Self::Shared => solid.clone(),
            Self::Apart(resolution) => Arc::new(Terrain::new(&Shape {
                resolution,
                ..solid.shape().clone()
            })),
        }
    }
}
