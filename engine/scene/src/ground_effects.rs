//! The parameters of what lies on a planet's ground and drifts over it.

use apsis_params::Params;

/// Tufts, flowers and pebbles near the eye, at medium and high quality.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Grass {
    /// Switches it on or off.
    pub on: bool,
    /// How thickly it grows.
    #[param(default = 1.0, unit = "×", limits = 0.0..=2.0)]
    pub density: f32,
    /// The height of the longest blades.
    #[param(default = 0.34, unit = "m", limits = 0.0..=1.5, slider = 0.05..=0.8)]
    pub height: f32,
    /// How far it sways.
    #[param(default = 1.0, limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub wind: f32,
    /// How far it bends away from whoever walks through it.
    #[param(default = 1.0)]
    pub parting: f32,
    /// How many flowers grow in it.
    #[param(default = 0.5)]
    pub flowers: f32,
    /// How many pebbles lie about.
    #[param(default = 0.5)]
    pub pebbles: f32,
}

/// What the ground is made of follows from its colour.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct GroundDetail {
    /// Switches it on or off.
    pub on: bool,
    /// The contrast of the layers of rock in cliffs.
    #[param(default = 0.7)]
    pub strata: f32,
    /// The thickness of one of those layers.
    #[param(default = 0.7, unit = "m", limits = 0.05..=50.0, slider = 0.2..=4.0, log)]
    pub layer: f32,
    /// The depth of the ripples in sand.
    #[param(default = 0.6, label = "Sand ripples")]
    pub ripples: f32,
    /// The brightness of the glints in snow.
    #[param(default = 1.0, label = "Snow sparkle", limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub sparkle: f32,
    /// How much the colour of open ground varies.
    #[param(default = 0.6)]
    pub patches: f32,
}

/// Pollen over grass, dust over sand, snow over snow and embers near lava.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Motes {
    /// Switches it on or off.
    pub on: bool,
    /// How many are in the air.
    #[param(default = 0.5)]
    pub amount: f32,
    /// How large they are.
    #[param(default = 1.0, unit = "×", limits = 0.0..=5.0, slider = 0.3..=3.0)]
    pub size: f32,
    /// How fast the wind carries them.
    #[param(default = 1.0, unit = "m/s", limits = 0.0..=20.0, slider = 0.0..=5.0)]
    pub wind: f32,
}
