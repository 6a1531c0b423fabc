//! Speed that is lost uphill and gained downhill.

use apsis_params::Params;
use glam::Vec3;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct Slopes {
    /// Hills slow the run, and speed it up.
    pub enabled: bool,
    /// Share of the top speed that is lost straight up a slope of 30°.
    #[param(default = 0.3, label = "Lost uphill")]
    pub uphill: f32,
    /// Share of the top speed that is gained straight down a slope of 30°.
    #[param(default = 0.25, label = "Gained downhill", limits = 0.0..=10.0, slider = 0.0..=1.0)]
    pub downhill: f32,
}

/// The sine of the slope that the parameters are given for.
const REFERENCE_SINE: f32 = 0.5;
/// No hill that can be stood on slows the run to less than this share.
const MIN_SPEED_FACTOR: f32 = 0.1;

impl Slopes {
    /// On the top speed of a body that runs along `wish`.
    pub(crate) fn speed_factor(&self, hill_normal: Vec3, wish: Vec3) -> f32 {
        if !self.enabled {
            return 1.0;
        }
        let descent = hill_normal.dot(wish.normalize_or_zero()) / REFERENCE_SINE;
        let share = if descent > 0.0 {
            self.downhill
        } else {
            self.uphill
        };
        (1.0 + share * descent).max(MIN_SPEED_FACTOR)
    }
}
