//! The parameters that colour a planet.

use apsis_params::{Color, Params};

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Paintwork {
    /// The colour of steep ground.
    #[param(default = Color::hex(0x808080), label = "Cliff colour")]
    pub cliff: Color,
    /// Ground steeper than this takes the cliff colour. At 90 none does.
    #[param(default = 90.0, unit = "°", limits = 0.0..=90.0)]
    pub cliff_slope: f32,
    /// The gradient over height, from the lowest ground to the highest. With no stops the ground is grey.
    #[param(key = "stop", limits = 0.0..=Paintwork::MOST_STOPS as f64)]
    pub stops: Vec<Stop>,
}

#[derive(Clone, Copy, Debug, PartialEq, Params)]
pub struct Stop {
    /// Where the colour lies, from the lowest ground (0) to the highest (1).
    #[param(label = "Height")]
    pub at: f32,
    /// The colour at that height.
    #[param(default = Color::WHITE, label = "Colour")]
    pub color: Color,
}

impl Paintwork {
    pub const MOST_STOPS: usize = 64;

    /// The gradient at a height from 0 to 1. The stops may be in any order.
    pub fn color_at(&self, height: f32) -> Color {
        let by_height = |a: &&Stop, b: &&Stop| a.at.total_cmp(&b.at);
        let below = self.stops.iter().filter(|stop| stop.at <= height).max_by(by_height);
        let above = self.stops.iter().filter(|stop| stop.at > height).min_by(by_height);
        match (below, above) {
            (Some(below), Some(above)) => below.color.mix(above.color, (height - below.at) / (above.at - below.at)),
            (Some(only), None) | (None, Some(only)) => only.color,
            (None, None) => Color::hex(0xa0a4ac),
        }
    }
}
