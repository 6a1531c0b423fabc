//! The parameters of one stroke of a brush.

use crate::ground_path::MAX_POINTS;
use apsis_params::{Choice, Params, Places};

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Brush {
    #[default]
    Raise,
    Lower,
    Flatten,
    Smooth,
    Paint,
    Plant,
    Erase,
}

impl Brush {
    pub fn moves_ground(self) -> bool {
        !matches!(self, Self::Paint | Self::Plant | Self::Erase)
    }
}

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Stroke::unused)]
pub struct Stroke {
    /// What it does. Paint lays a biome; plant and erase add and remove scenery.
    pub brush: Brush,
    /// From the middle of the brush to its edge, along the ground.
    #[param(default = 4.0, unit = "m", limits = 0.1..=5000.0, slider = 0.5..=40.0, log)]
    pub radius: f32,
    /// How far it raises or lowers the ground.
    #[param(default = 1.0, sparse, unit = "m", limits = 0.0..=2000.0, slider = 0.05..=10.0, log)]
    pub height: f32,
    /// The height that it flattens to, over the planet's radius.
    #[param(sparse, unit = "m", limits = -2000.0..=200000.0, slider = -10.0..=20.0)]
    pub level: f32,
    /// How fully it flattens, smooths or paints, or how thickly it plants. At 0 a click plants one.
    #[param(default = 1.0, sparse)]
    pub strength: f32,
    /// The name of the biome that it paints.
    #[param(sparse)]
    pub biome: String,
    /// The name of the scenery that it plants or erases. With none, it erases every kind.
    #[param(sparse)]
    pub scenery: String,
    /// It lies on top of the erosion, and rivers and moisture take no account of it.
    #[param(sparse)]
    pub fresh: bool,
    /// The places that the brush passed through.
    #[param(limits = 0.0..=MAX_POINTS as f64)]
    pub points: Places,
}

impl Stroke {
    /// Whether it is `earlier` with more points at its end.
    pub(crate) fn extends(&self, earlier: &Self) -> bool {
        let same_brush = Self {
            points: earlier.points.clone(),
            ..self.clone()
        };
        same_brush == *earlier && self.points.starts_with(&earlier.points)
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        let is_used = match key {
            "height" => matches!(self.brush, Brush::Raise | Brush::Lower),
            "level" => self.brush == Brush::Flatten,
            "strength" => !matches!(self.brush, Brush::Raise | Brush::Lower | Brush::Erase),
            "biome" => self.brush == Brush::Paint,
            "scenery" => matches!(self.brush, Brush::Plant | Brush::Erase),
            _ => true,
        };
        (!is_used).then_some("this brush does not use it")
    }
}
