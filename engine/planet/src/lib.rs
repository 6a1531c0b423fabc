//! Planets: noise layers give heights, heights give triangles and colours. Knows no game.
//!
//! A [`Planet`] is the parameters. Its [`Shape`] makes a [`Terrain`], whose vertices are a pure
//! function of the shape and a grid index. They are computed a [`Patch`] at a time, when first
//! asked for, and the same patches are drawn and collided with. Its [`Paintwork`] colours the
//! heights and touches no geometry.

mod grid;
mod heights;
mod kernel;
mod paintwork;
mod perlin;
mod shape;
mod terrain;

pub use heights::{Directions, Heights};
pub use paintwork::{Paintwork, Stop};
pub use shape::{Layer, LayerKind, Shape};
pub use terrain::{Patch, Terrain};

use apsis_params::{Fault, Params};

#[derive(Clone, Debug, PartialEq, Params)]
#[params(kind = "planet", check = Planet::check_masks)]
pub struct Planet {
    #[param(flatten)]
    pub shape: Shape,
    #[param(key = "color", label = "Colour")]
    pub paintwork: Paintwork,
}

impl Planet {
    pub fn check_masks(&self) -> Result<(), Fault> {
        self.shape.check_masks()
    }
}

#[cfg(test)]
mod tests;
