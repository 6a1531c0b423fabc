//! Kept momentum: speed over the top speed fades, and does not vanish.

use crate::body::Body;
use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct Momentum {
    /// Speed from a slope, a slide, a jump or a platform is kept while the keys point its way.
    pub enabled: bool,
    /// How fast extra speed fades on the ground. At 0 it lasts until the keys are let go.
    #[param(default = 12.0, unit = "m/s²", limits = 0.0..=1000.0, slider = 0.0..=60.0)]
    pub ground_fade: f32,
    /// How fast extra speed fades in the air.
    #[param(default = 2.0, unit = "m/s²", limits = 0.0..=1000.0, slider = 0.0..=30.0)]
    pub air_fade: f32,
}

impl Momentum {
    /// In m/s².
    pub(crate) fn fade(&self, body: &Body) -> f32 {
        if body.is_grounded() {
            self.ground_fade
        } else {
            self.air_fade
        }
    }
}
