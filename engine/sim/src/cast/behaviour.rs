//! The ways in which a robot can fight besides walking and shooting. Each is off until it is enabled.

use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct Charge {
    /// It gives a warning and then rushes in a straight line. If it flies, that is a swoop.
    #[param(label = "Charges")]
    pub enabled: bool,
    /// The furthest from its target that it starts one.
    #[param(default = 16.0, label = "Starts within", unit = "m", limits = 0.0..=500.0, slider = 4.0..=40.0)]
    pub range: f32,
    /// The warning. Its line is fixed for the last third of this.
    #[param(default = 1.0, label = "Warning", unit = "s", limits = 0.0..=10.0, slider = 0.2..=2.0)]
    pub windup: f32,
    /// How far it aims ahead of a running target. At 1 it cuts them off, and at 0 any sidestep dodges it.
    #[param(default = 0.9, label = "Aims ahead")]
    pub lead: f32,
    /// How fast it rushes.
    #[param(default = 17.0, label = "Charge speed", unit = "m/s", limits = 1.0..=100.0, slider = 6.0..=35.0)]
    pub speed: f32,
    /// How far it rushes, unless it hits someone or a wall.
    #[param(default = 20.0, label = "Charge length", unit = "m", limits = 0.0..=200.0, slider = 4.0..=40.0)]
    pub distance: f32,
    /// The health that it takes from whoever it hits.
    #[param(default = 12.0, label = "Charge damage", limits = 0.0..=100000.0, slider = 0.0..=50.0)]
    pub damage: f32,
    /// How fast it throws them.
    #[param(default = 12.0, unit = "m/s", limits = 0.0..=100.0, slider = 0.0..=25.0)]
    pub knockback: f32,
    /// How long it is stunned after a miss.
    #[param(default = 2.0, label = "Stunned for", unit = "s", limits = 0.0..=60.0, slider = 0.0..=5.0)]
    pub stun: f32,
    /// The factor on the damage that it takes while it is stunned.
    #[param(default = 2.0, unit = "×", limits = 0.0..=100.0, slider = 1.0..=4.0)]
    pub weakness: f32,
    /// The least time from a hit, or from the end of a stun, to its next warning.
    #[param(default = 1.5, unit = "s", limits = 0.0..=600.0, slider = 0.0..=6.0)]
    pub cooldown: f32,
}

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct Flight {
    /// It hovers over the ground, and circles its target.
    #[param(label = "Flies")]
    pub enabled: bool,
    /// From the ground, or the water, to its underside.
    #[param(default = 4.0, unit = "m", limits = 0.5..=50.0, slider = 1.5..=10.0)]
    pub altitude: f32,
}

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct Shield {
    /// It blocks shots from the front, until a stomp or a stagger knocks the shield down.
    #[param(label = "Has a shield")]
    pub enabled: bool,
    /// How far round it the shield reaches.
    #[param(default = 140.0, unit = "°", limits = 10.0..=360.0, slider = 60.0..=240.0)]
    pub arc: f32,
    /// How fast it turns. Slow lets the player get behind it.
    #[param(default = 50.0, unit = "°/s", limits = 0.0..=3600.0, slider = 10.0..=180.0)]
    pub turn_rate: f32,
    /// The damage that the shield blocks before it too is knocked down.
    #[param(default = 60.0, limits = 0.1..=1000000.0, slider = 10.0..=500.0, log)]
    pub strength: f32,
    /// How long it then stays down.
    #[param(default = 4.0, label = "Down for", unit = "s", limits = 0.0..=600.0, slider = 0.5..=10.0)]
    pub down_time: f32,
}

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct Swarm {
    /// Its packs are all of its own kind. They wake each other, and run as one crowd.
    #[param(label = "Swarms")]
    pub enabled: bool,
    /// One that has seen a target wakes the others within this distance.
    #[param(default = 8.0, label = "Wakes within", unit = "m", limits = 0.0..=50.0, slider = 0.0..=20.0)]
    pub call: f32,
    /// The room that each keeps round it.
    #[param(default = 1.8, unit = "m", limits = 0.1..=10.0, slider = 0.5..=4.0)]
    pub spacing: f32,
    /// The least time between the attacks of neighbours, so that a crowd wears its target down and never kills at once.
    #[param(default = 0.3, unit = "s", limits = 0.0..=10.0, slider = 0.0..=1.0)]
    pub attack_gap: f32,
}
