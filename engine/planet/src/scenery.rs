//! The parameters of one kind of scenery, such as rocks or trees.

use crate::climate::ClimateRange;
use apsis_params::{Choice, Color, Params};

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum SceneryKind {
    #[default]
    Rock,
    Tree,
    Pine,
    Palm,
    Cactus,
    Mushroom,
    Crystal,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct SceneryLayer {
    /// What strokes call it. With none, they call it by its kind.
    #[param(sparse)]
    pub name: String,
    /// What it is.
    pub kind: SceneryKind,
    /// How many stand on each 1,000 square metres of ground that suits them.
    #[param(default = 8.0, limits = 0.0..=500.0, slider = 0.0..=80.0, log)]
    pub density: f32,
    /// How tall they are, give or take a third.
    #[param(default = 2.0, unit = "m", limits = 0.05..=100.0, slider = 0.3..=8.0, log)]
    pub size: f32,
    /// The colour of the rock, the leaves or the cap.
    #[param(default = Color::hex(0x909098), label = "Colour")]
    pub color: Color,
    /// The light that they give off.
    #[param(limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub glow: f32,
    /// How much they gather into groves.
    #[param(default = 0.5)]
    pub clumping: f32,
    /// The name of the biome that they keep to. With none, they stand in any.
    pub biome: String,
    /// The steepest ground that they stand on.
    #[param(default = 25.0, unit = "°", limits = 0.0..=90.0)]
    pub max_slope: f32,
    /// The lowest that they stand, from the shore (0) to the highest ground (1).
    #[param(default = 0.02)]
    pub lowest: f32,
    /// The highest that they stand.
    #[param(default = 1.0)]
    pub highest: f32,
    #[param(flatten)]
    pub climate: ClimateRange,
}

impl SceneryLayer {
    /// The name that strokes use.
    pub fn name_or_kind(&self) -> &str {
        if self.name.is_empty() {
            self.kind.options()[self.kind.chosen()]
        } else {
            &self.name
        }
    }
}
