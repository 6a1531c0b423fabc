//! Weapons, characters and power-ups, and the rules of paint. They refer to each other by name.

use apsis_params::{Choice, Color, Params};

#[derive(Clone, Debug, PartialEq, Params)]
#[params(kind = "cast")]
pub struct Cast {
    /// How hard characters that run into each other are thrown apart.
    #[param(default = 0.3, limits = 0.0..=4.0, slider = 0.0..=1.5)]
    pub bounce: f32,
    pub ink: Ink,
    /// Guns, and the attacks of enemies.
    #[param(key = "weapon", limits = 0.0..=Cast::MOST_OF_A_KIND as f64)]
    pub weapons: Vec<Weapon>,
    /// Players, bots and enemies.
    #[param(key = "character", limits = 0.0..=Cast::MOST_OF_A_KIND as f64)]
    pub characters: Vec<Character>,
    /// They last for the whole run, and stack.
    #[param(key = "power_up", limits = 0.0..=Cast::MOST_POWER_UPS as f64)]
    pub power_ups: Vec<PowerUp>,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Ink {
    /// Top speed while diving in own paint.
    #[param(default = 2.0, unit = "×", limits = 0.0..=20.0, slider = 1.0..=4.0)]
    pub dive_speed: f32,
    /// Top speed on enemy paint.
    #[param(default = 0.67, unit = "×", limits = 0.0..=20.0, slider = 0.0..=1.0)]
    pub enemy_speed: f32,
    /// Acceleration and friction on own paint. Low is slick.
    #[param(default = 0.4, unit = "×", limits = 0.01..=20.0, slider = 0.01..=2.0)]
    pub own_grip: f32,
    /// Acceleration and friction on enemy paint.
    #[param(default = 2.0, unit = "×", limits = 0.01..=20.0, slider = 0.01..=4.0)]
    pub enemy_grip: f32,
    /// The time to fill an empty tank by diving.
    #[param(default = 1.5, unit = "s", limits = 0.01..=600.0, slider = 0.01..=6.0)]
    pub dive_refill: f32,
    /// The time to fill it by not firing.
    #[param(default = 12.0, unit = "s", limits = 0.01..=600.0, slider = 0.01..=40.0)]
    pub rest_refill: f32,
    /// The share of a splat's radius that is at full strength.
    #[param(default = 0.335, label = "Splat core")]
    pub core: f32,
    /// The radius of the splat that a character bursts into.
    #[param(default = 4.0, label = "Burst splat", unit = "m", limits = 0.0..=12.0, slider = 0.0..=8.0)]
    pub burst: f32,
}

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Weapon::unused)]
pub struct Weapon {
    /// What characters and pickups call it.
    pub name: String,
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
    pub sound: Sound,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Sound {
    #[default]
    Pistol,
    Paint,
    Shotgun,
    Repeater,
    Minigun,
    Blaster,
    Fire,
    Ice,
    Railgun,
    Bite,
}

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Character::unused)]
pub struct Character {
    /// What levels and weapons call it.
    pub name: String,
    /// What it looks like. The astronaut moves by the scenario's feel, and plays as a person would; the rest guard their posts.
    pub model: Build,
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
    /// It is what an expedition ends with.
    pub boss: bool,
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
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Build {
    #[default]
    Astronaut,
    Swarmling,
    Trooper,
    Nest,
    Runner,
    Launcher,
    Flamer,
    Sentry,
    Giant,
    Railgun,
    Queen,
}

/// Yellow mixes green and red.
#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Theme {
    #[default]
    None,
    Green,
    Yellow,
    Red,
    Blue,
    Hive,
}

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = PowerUp::unused)]
pub struct PowerUp {
    /// What pickups call it.
    pub name: String,
    /// What the player is told.
    pub about: String,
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
        (key == "drunk_factor" && self.drunk_time == 0.0)
            .then_some("the power-up makes nobody drunk")
    }
}

impl Cast {
    pub const MOST_POWER_UPS: usize = 24;
    /// Of weapons, and of characters.
    pub const MOST_OF_A_KIND: usize = 200;

    pub fn weapon(&self, name: &str) -> Option<usize> {
        self.weapons
            .iter()
            .position(|weapon| weapon.name == name.trim() && !weapon.name.is_empty())
    }

    pub fn character(&self, name: &str) -> Option<usize> {
        self.characters
            .iter()
            .position(|character| character.name == name.trim() && !character.name.is_empty())
    }

    pub fn power_up(&self, name: &str) -> Option<usize> {
        self.power_ups
            .iter()
            .position(|power| power.name == name.trim() && !power.name.is_empty())
    }

    /// Each name that refers to nothing, with its key.
    pub fn loose_names(&self) -> Vec<(String, &str)> {
        let spawns = self
            .weapons
            .iter()
            .enumerate()
            .filter(|(_, weapon)| self.character(&weapon.spawn).is_none());
        let spawns =
            spawns.map(|(index, weapon)| (format!("weapon.{index}.spawn"), weapon.spawn.trim()));
        let mut lists: Vec<_> = (0..)
            .zip(&self.power_ups)
            .map(|(index, power)| (format!("power_up.{index}.chain"), &power.chain))
            .collect();
        for (index, character) in self.characters.iter().enumerate() {
            lists.push((format!("character.{index}.weapons"), &character.weapons));
            lists.extend((0..).zip(&character.phases).map(|(place, phase)| {
                (
                    format!("character.{index}.phase.{place}.weapons"),
                    &phase.weapons,
                )
            }));
        }
        let weapons = lists
            .into_iter()
            .flat_map(|(key, names)| names.split(',').map(move |name| (key.clone(), name.trim())));
        weapons
            .filter(|(_, name)| self.weapon(name).is_none())
            .chain(spawns)
            .filter(|(_, name)| !name.is_empty())
            .collect()
    }

    /// The weapons in a list of names.
    pub fn arsenal<'a>(&'a self, names: &'a str) -> impl Iterator<Item = usize> + 'a {
        names.split(',').filter_map(|name| self.weapon(name))
    }
}

impl Weapon {
    /// With every shot a hit.
    pub fn damage_per_pull(&self) -> f32 {
        self.damage * (self.count * self.burst) as f32
    }

    /// The ticks from one pull to the next.
    pub fn cycle(&self) -> u32 {
        let volleys =
            crate::ticks(self.windup) + (self.burst - 1) * crate::ticks(self.burst_gap).max(1);
        crate::ticks(self.interval).max(volleys + 1)
    }

    pub fn damage_per_second(&self) -> f32 {
        self.damage_per_pull() / crate::seconds(self.cycle())
    }

    /// From the first pull to the volley that kills, leaving out its flight. `None` if it does no harm.
    pub fn time_to_kill(&self, health: f32) -> Option<f32> {
        let before = ((health / (self.damage * self.count as f32)).ceil() - 1.0).min(1e6) as u32;
        let gap = crate::ticks(self.burst_gap).max(1);
        let ticks = (before / self.burst) as f32 * self.cycle() as f32
            + (crate::ticks(self.windup) + before % self.burst * gap) as f32;
        (self.damage_per_pull() > 0.0).then_some(ticks * crate::TICK)
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        match key {
            "fan" if self.count <= 1 && self.fan <= 180.0 => {
                Some("the weapon fires one shot at a time")
            }
            "burst_gap" if self.burst == 1 => Some("the weapon fires one volley a pull"),
            "drip" if self.splat == 0.0 => Some("the weapon leaves no splat"),
            "slow_time" if self.slow == 1.0 => Some("the weapon slows nobody"),
            "spawn_limit" if self.spawn.is_empty() => Some("the weapon hatches nothing"),
            _ => None,
        }
    }
}

impl Character {
    /// It moves by the scenario's feel, and plays to win.
    pub fn is_person(&self) -> bool {
        self.model == Build::Astronaut
    }

    pub fn is_turret(&self) -> bool {
        self.speed == 0.0 && !self.is_person()
    }

    pub fn lives_on(&self, theme: Theme) -> bool {
        self.theme == theme
            || theme == Theme::Yellow && matches!(self.theme, Theme::Green | Theme::Red)
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        match key {
            "speed" | "height" | "width" if self.is_person() => {
                Some("an astronaut has the feel's speed and size")
            }
            "color" if self.is_person() => Some("an astronaut wears its team's colour"),
            _ => None,
        }
    }
}
