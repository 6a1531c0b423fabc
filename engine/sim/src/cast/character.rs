//! A kind of player, bot or enemy.

use super::behaviour::{Charge, Flight, Shield, Swarm};
use apsis_catalog::{CharacterModel, Theme};
use apsis_movement::{Capsule, Feel, Run};
use apsis_params::{Color, Params};

/// How every robot runs: its seconds to start and to stop, and its steepest slope in degrees.
const ROBOT_START_TIME: f32 = 0.25;
const ROBOT_STOP_TIME: f32 = 0.15;
const ROBOT_MAX_SLOPE: f32 = 55.0;
/// The seconds that a flier takes to start or to stop, so that it drifts through its turns.
const FLIER_START_TIME: f32 = 0.45;
/// The step that a robot walks up, as a share of its height.
const ROBOT_STEP_UP: f32 = 0.25;
/// However wide a robot is, its capsule has a radius within these metres, so that it fits the bots' paths.
const MIN_ROBOT_RADIUS: f32 = 0.1;
const MAX_ROBOT_RADIUS: f32 = 0.6;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Character::unused)]
pub struct Character {
    /// What levels and weapons call it.
    pub name: String,
    /// What it looks like. The astronaut moves by the scenario's feel, and plays as a person would; the rest guard their posts.
    pub model: CharacterModel,
    /// The damage that it can take.
    #[param(default = 100.0, limits = 0.1..=1000000.0, slider = 1.0..=200.0, log)]
    pub health: f32,
    /// Health that comes back each second, after three without a hit.
    #[param(unit = "/s", limits = 0.0..=100000.0, slider = 0.0..=50.0)]
    pub recovery: f32,
    /// How fast it walks. At 0 it is a turret. The astronaut takes the feel's instead.
    #[param(default = 5.0, unit = "m/s", limits = 0.0..=100.0, slider = 0.0..=12.0)]
    pub speed: f32,
    /// How tall it is. The astronaut takes the feel's instead.
    #[param(default = 1.7, unit = "m", limits = 0.2..=30.0, slider = 0.2..=8.0)]
    pub height: f32,
    /// How wide it is.
    #[param(default = 1.0, unit = "m", limits = 0.2..=20.0, slider = 0.2..=6.0)]
    pub width: f32,
    /// The names of its weapons, with commas between. An enemy uses them in turn.
    pub weapons: String,
    /// How far it sees.
    #[param(default = 24.0, unit = "m", limits = 0.0..=500.0, slider = 0.0..=60.0)]
    pub sight: f32,
    /// How near it comes to fight.
    #[param(default = 9.0, label = "Closes to", unit = "m", limits = 0.0..=500.0, slider = 0.0..=30.0)]
    pub keep: f32,
    /// The points for destroying it.
    #[param(limits = 0.0..=1000000.0, slider = 0.0..=500.0)]
    pub score: u32,
    /// Its colour. The astronaut wears its team's.
    #[param(default = Color::hex(0xb0b4c0), label = "Colour")]
    pub color: Color,
    /// The planets of an expedition that it lives on.
    pub theme: Theme,
    /// How common it is there, against the others. At 0 it is only hatched.
    #[param(default = 1.0, limits = 0.0..=100.0, slider = 0.0..=4.0)]
    pub share: f32,
    /// It lives on the planets of every other theme too.
    #[param(sparse)]
    pub roams: bool,
    /// The first planet of a run on which it appears, counted from 1. The last planet waits for nobody.
    #[param(sparse, default = 1, limits = 1.0..=64.0, slider = 1.0..=5.0)]
    pub from_stage: u32,
    /// The size of a pack that it leads there.
    #[param(sparse, default = 3, limits = 1.0..=40.0, slider = 1.0..=20.0)]
    pub pack: u32,
    /// It is what an expedition ends with.
    pub boss: bool,
    #[param(sparse)]
    pub charge: Charge,
    #[param(sparse)]
    pub flight: Flight,
    #[param(sparse)]
    pub shield: Shield,
    #[param(sparse)]
    pub swarm: Swarm,
    /// Other weapons, as its health falls.
    #[param(key = "phase", limits = 0.0..=8.0)]
    pub phases: Vec<Phase>,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Phase {
    /// It starts when this share of the health is left.
    #[param(default = 0.5)]
    pub below: f32,
    /// The names of its weapons, with commas between.
    pub weapons: String,
    /// How long it is stunned as the phase starts.
    #[param(sparse, label = "Stunned for", unit = "s", limits = 0.0..=60.0, slider = 0.0..=5.0)]
    pub stun: f32,
    /// The health that goes to whoever brings it about.
    #[param(sparse, label = "Heals by", limits = 0.0..=100000.0, slider = 0.0..=50.0)]
    pub heal: f32,
}

impl Character {
    /// It moves by the scenario's feel, and plays to win.
    pub fn is_person(&self) -> bool {
        self.model.is_person()
    }

    pub fn is_turret(&self) -> bool {
        self.speed == 0.0 && !self.is_person()
    }

    pub fn lives_on(&self, theme: Theme) -> bool {
        theme.includes(self.theme)
    }

    /// A turret has none.
    pub fn charge(&self) -> Option<&Charge> {
        (self.charge.enabled && self.can_run()).then_some(&self.charge)
    }

    pub fn flight(&self) -> Option<&Flight> {
        (self.flight.enabled && !self.is_person()).then_some(&self.flight)
    }

    pub fn shield(&self) -> Option<&Shield> {
        (self.shield.enabled && !self.is_person()).then_some(&self.shield)
    }

    pub fn swarm(&self) -> Option<&Swarm> {
        (self.swarm.enabled && self.can_run()).then_some(&self.swarm)
    }

    /// It is a robot, and no turret.
    fn can_run(&self) -> bool {
        !self.is_person() && !self.is_turret()
    }

    /// How it moves, unless it is a person.
    pub(crate) fn robot_feel(&self) -> Feel {
        let mut feel = Feel {
            run: Run {
                speed: self.speed,
                start_time: ROBOT_START_TIME,
                stop_time: ROBOT_STOP_TIME,
                step_up: ROBOT_STEP_UP * self.height,
                max_slope: ROBOT_MAX_SLOPE,
                ..Run::default()
            },
            body: Capsule {
                radius: (self.width / 2.0).clamp(MIN_ROBOT_RADIUS, MAX_ROBOT_RADIUS),
                height: self.height,
            },
            ..Feel::default()
        };
        if self.flight().is_some() {
            feel.gravity = 0.0;
            feel.run.start_time = FLIER_START_TIME;
            feel.run.stop_time = FLIER_START_TIME;
        }
        feel
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        let table = key.split('.').next().unwrap_or(key);
        match table {
            "charge" | "flight" | "shield" | "swarm" if self.is_person() => {
                Some("an astronaut fights with its weapons and the feel's moves")
            }
            "charge" | "swarm" | "pack" if self.is_turret() => Some("a turret stays where it is"),
            "roams" | "from_stage" | "pack" if self.boss => Some("a boss is placed by its theme"),
            "roams" | "from_stage" | "pack" if self.share == 0.0 => {
                Some("with a share of 0 it is only hatched")
            }
            "speed" | "height" | "width" if self.is_person() => {
                Some("an astronaut has the feel's speed and size")
            }
            "color" if self.is_person() => Some("an astronaut wears its team's colour"),
            _ => None,
        }
    }
}
