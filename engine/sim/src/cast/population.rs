//! How many enemies an expedition's planets have.

use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Population {
    /// The walkers on a planet of 100 m radius, at a density of 1. A pack counts as three, whatever its size.
    #[param(default = 100, limits = 0.0..=400.0, slider = 0.0..=200.0)]
    pub walkers: u32,
    /// The turrets on such a planet.
    #[param(default = 25, limits = 0.0..=200.0, slider = 0.0..=60.0)]
    pub turrets: u32,
    /// The density on the first planet, at normal difficulty.
    #[param(default = 0.7, label = "First density", limits = 0.0..=2.0, slider = 0.0..=2.0)]
    pub first_density: f32,
    /// What each later planet adds to the density.
    #[param(default = 0.1, label = "Added a planet", limits = 0.0..=0.5, slider = 0.0..=0.5)]
    pub density_step: f32,
    /// A yellow planet has the characters of green and red even if it has some of its own.
    #[param(default = true)]
    pub mixes_themes: bool,
}
