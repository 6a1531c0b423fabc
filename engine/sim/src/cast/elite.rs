//! What sets an elite apart from the rest of its kind.

use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Elite {
    /// The factor on an elite robot's height and width.
    #[param(default = 1.35, unit = "×", limits = 0.25..=4.0, slider = 1.0..=2.0)]
    pub size: f32,
    /// The factor on its health.
    #[param(default = 3.0, unit = "×", limits = 0.1..=100.0, slider = 1.0..=6.0)]
    pub health: f32,
    /// The factor on the points for destroying it.
    #[param(default = 3.0, unit = "×", limits = 0.0..=100.0, slider = 1.0..=6.0)]
    pub score: f32,
    /// The health that it gives to whoever destroys it.
    #[param(default = 8.0, label = "Heals by", limits = 0.0..=100000.0, slider = 0.0..=50.0)]
    pub heal: f32,
}
