//! A gun, or an enemy's attack.

use apsis_catalog::{GunModel, WeaponSound};
use apsis_movement::{TICK, seconds, ticks};
use apsis_params::{Color, OrUsual, Params};

/// A weapon that would need more volleys than this to kill is said to need this many.
const MAX_VOLLEYS_TO_KILL: f32 = 1e6;
/// In seconds, however power-ups slow a weapon.
const MAX_INTERVAL: f32 = 600.0;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Weapon::unused)]
pub struct Weapon {
    /// What characters and pickups call it.
    pub name: String,
    /// A line on how it plays. Before a match, the player chooses among the astronauts whose first weapon has one.
    #[param(sparse)]
    pub about: String,
    /// The health that one shot takes.
    #[param(default = 5.0, limits = 0.0..=100000.0, slider = 0.0..=50.0)]
    pub damage: f32,
    /// The time from one pull of the trigger to the next.
    #[param(default = 0.5, unit = "s", limits = 0.01..=600.0, slider = 0.05..=3.0, log)]
    pub interval: f32,
    /// Shots that leave together.
    #[param(default = 1, limits = 0.0..=64.0, slider = 0.0..=12.0)]
    pub count: u32,
    /// The angle that those are spread over. 360 makes a ring.
    #[param(unit = "°", limits = 0.0..=360.0, slider = 0.0..=360.0)]
    pub fan: f32,
    /// Volleys in one pull.
    #[param(default = 1, limits = 1.0..=64.0, slider = 1.0..=8.0)]
    pub burst: u32,
    /// The time between those volleys.
    #[param(default = 0.06, unit = "s", limits = 0.0..=10.0, slider = 0.0..=0.3)]
    pub burst_gap: f32,
    /// How far a shot strays at random.
    #[param(unit = "°", limits = 0.0..=90.0, slider = 0.0..=15.0)]
    pub scatter: f32,
    /// The warning before it fires. The aim is fixed when that starts.
    #[param(unit = "s", limits = 0.0..=10.0, slider = 0.0..=1.5)]
    pub windup: f32,
    /// An astronaut holds Fire through the wind-up, aims freely, and lets go to shoot. An early shot is shorter, weaker and cheaper.
    #[param(sparse)]
    pub charges: bool,
    /// How fast its shots fly.
    #[param(default = 30.0, label = "Shot speed", unit = "m/s", limits = 0.1..=1000.0, slider = 3.0..=80.0)]
    pub speed: f32,
    /// The pull on its shots.
    #[param(label = "Shot gravity", unit = "m/s²", limits = 0.0..=1000.0, slider = 0.0..=60.0)]
    pub gravity: f32,
    /// How far they fly, at most.
    #[param(default = 30.0, unit = "m", limits = 0.1..=500.0, slider = 0.1..=60.0)]
    pub range: f32,
    /// The size of a shot.
    #[param(default = 0.15, unit = "m", limits = 0.01..=5.0, slider = 0.01..=0.8)]
    pub radius: f32,
    /// Its shots roll over the ground, and have to be jumped.
    pub rolls: bool,
    /// The radius of the splat where a shot lands.
    #[param(unit = "m", limits = 0.0..=8.0, slider = 0.0..=4.0)]
    pub splat: f32,
    /// The distance between the drips that a shot leaves under it. At 0 it leaves none.
    #[param(unit = "m", limits = 0.0..=100.0, slider = 0.0..=10.0)]
    pub drip: f32,
    /// The top speed of whoever it hits, for a while. Under 1 it frosts the screen.
    #[param(default = 1.0, label = "Slows to", unit = "×", limits = 0.0..=1.0, slider = 0.0..=1.0)]
    pub slow: f32,
    /// How long that lasts.
    #[param(default = 2.0, unit = "s", limits = 0.0..=60.0, slider = 0.0..=5.0)]
    pub slow_time: f32,
    /// The name of a character that it hatches.
    pub spawn: String,
    /// The most of those that are alive at once.
    #[param(default = 5, limits = 0.0..=50.0, slider = 0.0..=12.0)]
    pub spawn_limit: u32,
    /// The share of the tank that one volley uses.
    #[param(label = "Ink used", slider = 0.0..=0.1)]
    pub ink: f32,
    /// Top speed while firing.
    #[param(default = 1.0, label = "Run while firing", unit = "×", limits = 0.0..=4.0, slider = 0.0..=1.0)]
    pub run_factor: f32,
    /// It turns up in an expedition's pickups.
    pub found: bool,
    /// The colour of its shots. White takes the team's.
    #[param(default = Color::WHITE, label = "Colour")]
    pub color: Color,
    /// What it sounds like.
    pub sound: WeaponSound,
    /// What it looks like in the hand. Usually it goes with its sound.
    pub gun: OrUsual<GunModel>,
}

impl Weapon {
    pub fn gun_model(&self) -> GunModel {
        self.gun.or(self.sound.usual_gun())
    }

    /// Whether an astronaut charges it.
    pub fn is_charger(&self) -> bool {
        self.charges && ticks(self.windup) > 0
    }

    /// With every shot a hit.
    pub fn damage_per_pull(&self) -> f32 {
        self.damage * (self.count * self.burst) as f32
    }

    /// The ticks between the volleys of a burst.
    pub fn burst_gap_ticks(&self) -> u32 {
        ticks(self.burst_gap).max(1)
    }

    /// The ticks from one pull of the trigger to the next.
    pub fn cycle_ticks(&self) -> u32 {
        self.cycle_ticks_at(1.0)
    }

    /// The same at a rate of fire, which shortens the interval, but not the wind-up or the burst.
    pub(crate) fn cycle_ticks_at(&self, fire_rate: f32) -> u32 {
        let last_volley = ticks(self.windup) + (self.burst - 1) * self.burst_gap_ticks();
        ticks((self.interval / fire_rate).min(MAX_INTERVAL)).max(last_volley + 1)
    }

    pub fn damage_per_second(&self) -> f32 {
        self.damage_per_pull() / seconds(self.cycle_ticks())
    }

    /// The seconds from the first pull to the volley that kills, leaving out its flight. `None` if it does no harm.
    pub fn time_to_kill(&self, health: f32) -> Option<f32> {
        if self.damage_per_pull() <= 0.0 {
            return None;
        }
        let volleys = (health / (self.damage * self.count as f32)).ceil();
        let volleys_before = (volleys - 1.0).min(MAX_VOLLEYS_TO_KILL) as u32;
        let whole_pulls = (volleys_before / self.burst) as f32 * self.cycle_ticks() as f32;
        let last_pull = ticks(self.windup) + volleys_before % self.burst * self.burst_gap_ticks();
        Some((whole_pulls + last_pull as f32) * TICK)
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        match key {
            "fan" if self.count <= 1 && self.fan <= 180.0 => {
                Some("the weapon fires one shot at a time")
            }
            "burst_gap" if self.burst == 1 => Some("the weapon fires one volley a pull"),
            "charges" if ticks(self.windup) == 0 => Some("the weapon has no wind-up"),
            "drip" if self.splat == 0.0 => Some("the weapon leaves no splat"),
            "slow_time" if self.slow == 1.0 => Some("the weapon slows nobody"),
            "spawn_limit" if self.spawn.is_empty() => Some("the weapon hatches nothing"),
            _ => None,
        }
    }
}
