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
}

impl ExpeditionRules {
    pub const MAX_REWARDS: usize = 4;
}
