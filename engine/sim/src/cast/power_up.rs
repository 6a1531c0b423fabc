//! What a pickup can give for the rest of a run.

use apsis_params::{Color, Params};

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = PowerUp::unused)]
pub struct PowerUp {
    /// What pickups call it.
    pub name: String,
    /// What the player is told.
    pub about: String,
    /// It is offered on leaving a planet, and never lies about on one. With too few such, others are offered too.
    #[param(sparse)]
    pub reward: bool,
    /// Added to the most health.
    #[param(label = "More health", limits = 0.0..=100000.0, slider = 0.0..=100.0)]
    pub health: f32,
    /// Scales the most health.
    #[param(default = 1.0, unit = "×", limits = 0.01..=100.0, slider = 0.01..=2.0)]
    pub health_factor: f32,
    /// Scales the damage dealt.
    #[param(default = 1.0, unit = "×", limits = 0.0..=100.0, slider = 0.0..=3.0)]
    pub damage_factor: f32,
    /// Scales running and dashing.
    #[param(default = 1.0, unit = "×", limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub speed_factor: f32,
    /// Scales the shots fired each second.
    #[param(default = 1.0, label = "Rate of fire", unit = "×", limits = 0.1..=10.0, slider = 0.5..=2.0)]
    pub fire_rate: f32,
    /// Health that comes back each second, after three without a hit.
    #[param(unit = "/s", limits = 0.0..=100000.0, slider = 0.0..=10.0)]
    pub recovery: f32,
    /// Health given by each kill.
    #[param(limits = 0.0..=100000.0, slider = 0.0..=20.0)]
    pub heal_per_kill: f32,
    /// The name of a weapon that a killed enemy fires on your behalf.
    pub chain: String,
    /// A hit makes you drunk for this long.
    #[param(unit = "s", limits = 0.0..=60.0, slider = 0.0..=8.0)]
    pub drunk_time: f32,
    /// Scales the damage taken while drunk.
    #[param(default = 0.5, unit = "×", limits = 0.0..=10.0, slider = 0.0..=1.0)]
    pub drunk_factor: f32,
    /// The colour of its pickup.
    #[param(default = Color::hex(0xffd24a), label = "Colour")]
    pub color: Color,
}

impl PowerUp {
    fn unused(&self, key: &str) -> Option<&'static str> {
        if key == "drunk_factor" && self.drunk_time == 0.0 {
            return Some("the power-up makes nobody drunk");
        }
        None
    }
}
