//! The parameters of one kind of scenery, such as rocks or trees.

use crate::climate::ClimateRange;
use apsis_params::{Choice, Color, Params};
use glam::{Affine3A, Vec3};

/// A model counts as no flatter than this share of its width, so that a flat one is not vast.
const FLATTEST_MODEL: f32 = 0.5;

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
    Model,
}

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = SceneryLayer::unused)]
pub struct SceneryLayer {
    /// What strokes call it. With none, they call it by its kind.
    #[param(sparse)]
    pub name: String,
    /// What it is: a built-in shape, or a model of your own.
    pub kind: SceneryKind,
    /// For a model, the GLB, glTF or OBJ file, relative to this one.
    #[param(sparse)]
    pub path: String,
    /// It stops bodies, shots and bots' sight. Of a tree, a pine or a palm, only the trunk does.
    #[param(sparse)]
    pub solid: bool,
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

    /// The file of its model, if it is a model and has one.
    pub fn model_path(&self) -> Option<&str> {
        (self.kind == SceneryKind::Model && !self.path.is_empty()).then_some(&self.path)
    }

    /// Makes a model with these bounds one metre tall, and stands it on the origin by its lowest
    /// point, as the built-in shapes are.
    pub fn piece_from_model(low: Vec3, high: Vec3) -> Affine3A {
        let size = high - low;
        let height = size.y.max(FLATTEST_MODEL * size.max_element());
        Affine3A::from_scale(Vec3::splat(1.0 / height.max(f32::MIN_POSITIVE)))
            * Affine3A::from_translation(-low.midpoint(high).with_y(low.y))
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        match (key, self.kind == SceneryKind::Model) {
            ("path", false) => Some("only a model has a file"),
            ("color", true) => Some("a model keeps its own materials"),
            _ => None,
        }
    }
}
