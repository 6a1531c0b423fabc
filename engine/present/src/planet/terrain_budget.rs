//! Chooses the resolution that each planet is drawn at, so that terrain memory is bounded.

use apsis_planet::{Shape, Terrain};
use apsis_sim::Level;
use glam::Vec3;
use std::sync::Arc;

/// Vertices over all the planets that are drawn at full resolution: two of the finest possible.
const VERTEX_BUDGET: u32 = 2 * 6 * 1024 * 1024;
/// The resolution of the planets that do not fit in the budget. Coarser planets are not counted.
const FAR_RESOLUTION: u32 = 129;

/// Which terrain a planet is drawn from.
#[derive(Clone, Copy, PartialEq)]
pub enum TerrainDetail {
    /// The collision terrain. Every planet uses this while the level is within the budget.
    Shared,
    /// A separate terrain of this resolution, which can be freed when the planet is far away.
    Separate(u32),
}

impl TerrainDetail {
    /// One for each planet. Those that look largest from `eye` get the budget first.
    pub fn for_planets(level: &Level, eye: Vec3) -> Vec<Self> {
        let planets = level.planets();
        let shape = |index: usize| planets[index].terrain.shape();
        let mut details = vec![Self::Shared; planets.len()];
        let mut counted: Vec<usize> = (0..planets.len())
            .filter(|&index| shape(index).resolution > FAR_RESOLUTION)
            .collect();
        let total: u32 = counted
            .iter()
            .map(|&index| vertex_count(shape(index)))
            .sum();
        if total <= VERTEX_BUDGET {
            return details;
        }

        let radii_away = |index: usize| planets[index].center.distance(eye) / shape(index).radius;
        counted.sort_by(|&a, &b| radii_away(a).total_cmp(&radii_away(b)));
        let mut spent = 0;
        for index in counted {
            spent += vertex_count(shape(index));
            details[index] = if spent <= VERTEX_BUDGET {
                Self::Separate(shape(index).resolution)
            } else {
                Self::Separate(FAR_RESOLUTION)
            };
        }
        details
    }

    /// The terrain to draw, given the one that bodies collide with and the one that is drawn now.
    pub fn terrain(
        self,
        collision_terrain: &Arc<Terrain>,
        drawn: Option<&Terrain>,
    ) -> Arc<Terrain> {
        let Self::Separate(resolution) = self else {
            return collision_terrain.clone();
        };
        let shape = Shape {
            resolution,
            ..collision_terrain.shape().clone()
        };
        let sea_level = collision_terrain.sea_level();
        Arc::new(match drawn {
            Some(drawn) => drawn.edited(&shape, sea_level),
            None => Terrain::new(&shape, sea_level),
        })
    }
}

fn vertex_count(shape: &Shape) -> u32 {
    6 * shape.resolution.pow(2)
}
