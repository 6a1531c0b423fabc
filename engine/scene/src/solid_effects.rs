//! The parameters of the edges, materials and undersides of solids.

use crate::instance::SolidStyle;
use apsis_params::Params;

/// None of it changes what a solid collides as.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Solids {
    /// Switches it on or off.
    pub on: bool,
    /// The width of the bevel along every edge. Rock, sand and snow have wider ones.
    #[param(default = 0.07, unit = "m", limits = 0.0..=1.0, slider = 0.0..=0.25)]
    pub bevel: f32,
    /// The width of frames, copings and fringes.
    #[param(default = 1.0, unit = "×", limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub trim: f32,
    /// How far joints, rivets and grain stand out, at medium and high quality.
    #[param(default = 1.0, unit = "×", limits = 0.0..=3.0, slider = 0.0..=2.0)]
    pub relief: f32,
    /// How mottled and chipped materials are, at medium and high quality.
    #[param(default = 1.0, unit = "×", limits = 0.0..=3.0, slider = 0.0..=2.0)]
    pub wear: f32,
    /// The depth of the rock or hull that hangs under a floating solid. At 0 there is none.
    #[param(default = 1.0, unit = "×", limits = 0.0..=2.0)]
    pub undersides: f32,
}

impl Solids {
    /// `None` while it is off.
    pub fn style(&self) -> Option<SolidStyle> {
        self.on.then_some(SolidStyle {
            bevel: self.bevel,
            trim: self.trim,
            relief: self.relief,
            wear: self.wear,
        })
    }
}
