//! Colour gradients.

use apsis_params::{Color, Params};

/// What a gradient with no stops gives.
const EMPTY_GRADIENT: EmissiveColor = EmissiveColor {
    color: Color::hex(0xa0a4ac),
    glow: 0.0,
};

#[derive(Clone, Copy, Debug, PartialEq, Params)]
pub struct GradientStop {
    /// Where the colour lies, from the lowest ground (0) to the highest (1); in the sea, from the shore to the deep.
    #[param(label = "Place")]
    pub at: f32,
    /// The colour there.
    #[param(default = Color::WHITE, label = "Colour")]
    pub color: Color,
    /// The light that it gives off, as lava does.
    #[param(limits = 0.0..=4.0)]
    pub glow: f32,
}

impl GradientStop {
    fn shade(&self) -> EmissiveColor {
        EmissiveColor {
            color: self.color,
            glow: self.glow,
        }
    }
}

/// A colour, and how much light it gives off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EmissiveColor {
    pub color: Color,
    pub glow: f32,
}

impl EmissiveColor {
    pub(crate) fn mix(self, other: Self, weight: f32) -> Self {
        Self {
            color: self.color.mix(other.color, weight),
            glow: self.glow + (other.glow - self.glow) * weight,
        }
    }
}

/// Samples a gradient at a position from 0 to 1. The stops may be in any order.
pub fn sample_gradient(stops: &[GradientStop], position: f32) -> EmissiveColor {
    let by_position = |a: &&GradientStop, b: &&GradientStop| a.at.total_cmp(&b.at);
    let below = stops
        .iter()
        .filter(|stop| stop.at <= position)
        .max_by(by_position);
    let above = stops
        .iter()
        .filter(|stop| stop.at > position)
        .min_by(by_position);
    match (below, above) {
        (Some(below), Some(above)) => {
            let weight = (position - below.at) / (above.at - below.at);
            below.shade().mix(above.shade(), weight)
        }
        (Some(only), None) | (None, Some(only)) => only.shade(),
        (None, None) => EMPTY_GRADIENT,
    }
}
