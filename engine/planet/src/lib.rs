//! Planets: noise layers give heights, heights give triangles and colours. Knows no game.
//!
//! A [`Planet`] is the parameters. Its [`Shape`] makes a [`Terrain`], whose vertices are a pure
//! function of the shape and a grid index. They are computed a [`Patch`] at a time, when first
//! asked for, and the same patches are drawn and collided with. Its [`Paintwork`] colours the
//! heights and touches no geometry.

#![warn(clippy::disallowed_methods, clippy::disallowed_types)]

mod craters;
mod grid;
mod heights;
mod kernel;
mod paintwork;
mod perlin;
mod scenery;
mod sea_and_sky;
mod shape;
mod terrain;
mod variety;

pub use grid::GridPoint;
pub use heights::{Directions, Heights};
pub use paintwork::{
    Biome, CLIFF_BLEND_OFFSET, CLIFF_BLEND_WIDTH, Paintwork, Shade, Stop, shade_at,
};
pub use scenery::{Growth, GrowthKind, Scattered};
pub use sea_and_sky::{Atmosphere, Clouds, Rings, Sea};
pub use shape::{Basis, Layer, LayerKind, Shape};
pub use terrain::{Patch, Terrain, Welded, spread_directions};
pub use variety::Keep;

use apsis_params::{Fault, Params};

#[derive(Clone, Debug, PartialEq, Params)]
#[params(kind = "planet", check = Planet::check_names)]
pub struct Planet {
    #[param(flatten)]
    pub shape: Shape,
    #[param(key = "color", label = "Colour")]
    pub paintwork: Paintwork,
    pub sea: Sea,
    pub atmosphere: Atmosphere,
    pub clouds: Clouds,
    pub rings: Rings,
    /// Rocks, trees and the like. They are only seen: nothing collides with them.
    #[param(limits = 0.0..=Planet::MOST_GROWTHS as f64)]
    pub scenery: Vec<Growth>,
}

impl Planet {
    pub const MOST_GROWTHS: usize = 16;

    /// Checks the names by which its parts refer to each other.
    pub fn check_names(&self) -> Result<(), Fault> {
        self.shape.check_masks()?;
        let names: Vec<_> = self.paintwork.biome_names().collect();
        match self
            .scenery
            .iter()
            .position(|growth| !growth.biome.is_empty() && !names.contains(&growth.biome.as_str()))
        {
            Some(index) => Err(Fault {
                key: format!("scenery.{index}.biome"),
                message: format!(
                    "no biome is named {:?}; the names are {}",
                    self.scenery[index].biome,
                    names.join(", ")
                ),
            }),
            None => Ok(()),
        }
    }

    /// The radius of the sea, or 0.
    pub fn sea_radius(&self, terrain: &Terrain) -> f32 {
        if self.sea.level > 0.0 {
            terrain.flooding(self.sea.level)
        } else {
            0.0
        }
    }

    /// The radii that the gradients span: from the shore, or the lowest ground, to the highest.
    pub fn color_span(&self, terrain: &Terrain) -> (f32, f32) {
        let (lowest, highest) = terrain.height_range();
        let low = lowest.max(self.sea_radius(terrain));
        (low, highest.max(low * 1.001))
    }
}

#[cfg(test)]
mod tests;
