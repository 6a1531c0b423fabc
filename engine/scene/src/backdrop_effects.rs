//! The parameters of the skyline, and of the variety of scenery.

use apsis_params::{Choice, Params};

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum SkylineStyle {
    #[default]
    Auto,
    Islands,
    Harbour,
    Space,
}

/// Far landmarks round a level that has no planets. Nothing collides with them.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Skyline {
    /// Switches it on or off.
    pub on: bool,
    /// What it is made of. Auto is a harbour over water, space under a dark sky, and otherwise islands.
    pub style: SkylineStyle,
    /// Picks which landmark stands where, and everything between them.
    #[param(limits = 0.0..=4294967295.0, slider = 0.0..=99.0)]
    pub seed: u32,
    /// The gap between the level's bounds and the nearest pieces. Farther pieces are larger to match.
    #[param(default = 120.0, unit = "m", limits = 40.0..=5000.0, slider = 60.0..=600.0, log)]
    pub distance: f32,
    /// Raises or lowers all of it.
    #[param(unit = "m", limits = -2000.0..=2000.0, slider = -100.0..=100.0)]
    pub height: f32,
    /// How many pieces lie between the landmarks. At 0 the landmarks stand alone.
    #[param(default = 1.0, unit = "×", limits = 0.0..=3.0)]
    pub density: f32,
    /// How far its layers fade into the sky.
    #[param(default = 1.0, unit = "×", limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub haze: f32,
}

/// Four variants of each built-in kind of scenery, which all collide alike, and pads under pickups and bases.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Props {
    /// Switches it on or off.
    pub on: bool,
    /// How much the hue differs from one piece to the next.
    #[param(default = 0.5, label = "Tint variety")]
    pub tint: f32,
    /// How far trees sway in the wind.
    #[param(default = 1.0, unit = "×", limits = 0.0..=3.0)]
    pub sway: f32,
}
