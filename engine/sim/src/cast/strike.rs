//! A move that hurts: the shockwave of a ground pound, or the tackle of a slide.

use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct Strike {
    /// The move of an armed character hurts and staggers the enemies that are near.
    pub enabled: bool,
    /// How far from the feet it reaches.
    #[param(default = 1.0, unit = "m", limits = 0.0..=50.0, slider = 0.5..=8.0)]
    pub radius: f32,
    /// The health that it takes, before power-ups.
    #[param(default = 5.0, limits = 0.0..=100000.0, slider = 0.0..=50.0)]
    pub damage: f32,
    /// How long they are stunned. A boss never is.
    #[param(default = 1.0, unit = "s", limits = 0.0..=60.0, slider = 0.0..=3.0)]
    pub stagger: f32,
    /// How fast it throws them. A turret and a boss stay put.
    #[param(default = 6.0, unit = "m/s", limits = 0.0..=100.0, slider = 0.0..=15.0)]
    pub knockback: f32,
}

impl Strike {
    /// The defaults for a ground pound. The table's own are those for a slide.
    pub(super) fn shockwave() -> Self {
        Self {
            radius: 5.0,
            damage: 6.0,
            stagger: 1.4,
            knockback: 7.0,
            ..Self::default()
        }
    }
}
