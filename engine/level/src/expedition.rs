//! What an expedition's stages ask of the player, and what they give.

use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
pub struct ExpeditionRules {
    /// A stage can ask for three starred turrets to be destroyed. So does every stage if no objective is on.
    #[param(default = true)]
    pub turrets: bool,
    /// A stage can ask for beacons to be held.
    #[param(label = "Hold beacons")]
    pub hold: bool,
    /// A stage can ask for regions to be painted.
    #[param(label = "Paint regions")]
    pub paint: bool,
    /// A stage can ask for climbs to signals.
    #[param(label = "Climb to signals")]
    pub climb: bool,
    /// How many rewards there are to choose from on leaving a planet.
    #[param(limits = 0.0..=ExpeditionRules::MAX_REWARDS as f64)]
    pub rewards: u32,
    /// The share of the enemies that are elite on the last planet. It rises from none on the first.
    #[param(limits = 0.0..=1.0, slider = 0.0..=0.5)]
    pub elites: f32,
    /// Scales the damage that the player takes on the first planet.
    #[param(default = 1.0, label = "Damage at first", unit = "×", limits = 0.01..=100.0, slider = 0.1..=3.0)]
    pub first_damage: f32,
    /// The same, on the last planet. It rises evenly over those between.
    #[param(default = 1.0, label = "Damage at last", unit = "×", limits = 0.01..=100.0, slider = 0.1..=5.0)]
    pub last_damage: f32,
}

impl ExpeditionRules {
    pub const MAX_REWARDS: usize = 4;

    /// The factor on the damage that the player takes, on a stage that is counted from 0.
    pub fn damage_factor(&self, stage: usize, stage_count: usize) -> f32 {
        let share = stage as f32 / stage_count.saturating_sub(1).max(1) as f32;
        self.first_damage + (self.last_damage - self.first_damage) * share
    }
}
