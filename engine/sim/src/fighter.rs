//! The part of an actor that fights: its health, weapons and power-ups.

mod combat_state;

pub(crate) use combat_state::TRACKING_SHARE;
pub use combat_state::{CombatMode, CombatState, ShieldState};

use crate::brain::Brain;
use crate::cast::{Cast, PowerUp};
use crate::loadout::Loadout;
use glam::Vec3;
use serde::Serialize;

/// The health of a marked character, against its kind's.
const MARKED_HEALTH_FACTOR: f32 = 4.0;
/// However power-ups stack, health stays within these.
const MIN_MAX_HEALTH: f32 = 0.1;
const MAX_MAX_HEALTH: f32 = 1e9;
/// Keeps the damage of stacked power-ups finite.
const MAX_DAMAGE: f32 = 1e9;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fighter {
    /// An index into the cast's characters.
    pub kind: usize,
    /// An index into the layout's spawn points, if it started at one.
    pub spawn_point: Option<usize>,
    /// For a minion, the id of the actor that spawned it.
    pub parent: Option<u32>,
    /// Gated triggers stay shut while it stands.
    pub marked: bool,
    /// It has the factors of the cast's elites.
    pub elite: bool,
    pub health: f32,
    /// From 0 to 1.
    pub ink: f32,
    pub loadout: Loadout,
    /// How many it has of each of the cast's power-ups.
    pub power_up_counts: [u8; Cast::MAX_POWER_UPS],
    pub combat: CombatState,
    pub shield: ShieldState,
    pub slowdown: Slowdown,
    pub drunkenness: Drunkenness,
    pub last_hit: Option<LastHit>,
    /// The first tick at which harmful water or lava can hurt it again.
    pub next_harm_at: u32,
    /// While it is down, the tick at which it may come back.
    pub down_until: Option<u32>,
    /// It fell as an enemy that a course may need as a step, and so returns to its spawn point.
    pub comes_back: bool,
    pub brain: Brain,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Slowdown {
    pub speed_factor: f32,
    /// The tick at which it ends.
    pub until: u32,
}

impl Slowdown {
    pub const NONE: Self = Self {
        speed_factor: 1.0,
        until: 0,
    };

    pub fn speed_factor_at(self, tick: u32) -> f32 {
        if tick < self.until {
            self.speed_factor
        } else {
            1.0
        }
    }
}

/// The ticks at which a fighter got drunk, and sobers up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Drunkenness {
    pub since: u32,
    pub until: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct LastHit {
    pub tick: u32,
    /// The way that the projectile was going.
    pub direction: Vec3,
}

impl Fighter {
    pub(crate) fn new(cast: &Cast, kind: usize, marked: bool, brain: Brain) -> Self {
        let mut fighter = Self {
            kind,
            spawn_point: None,
            parent: None,
            marked,
            elite: false,
            health: 0.0,
            ink: 1.0,
            loadout: Loadout::new(cast.weapons_named(&cast.characters[kind].weapons)),
            power_up_counts: Default::default(),
            combat: CombatState::default(),
            shield: ShieldState::default(),
            slowdown: Slowdown::NONE,
            drunkenness: Drunkenness::default(),
            last_hit: None,
            next_harm_at: 0,
            down_until: None,
            comes_back: false,
            brain,
        };
        fighter.health = fighter.max_health(cast);
        fighter
    }

    /// Each one that it has, as many times as it has it.
    pub fn power_ups<'a>(&self, cast: &'a Cast) -> impl Iterator<Item = &'a PowerUp> + use<'a> {
        cast.power_ups
            .iter()
            .zip(self.power_up_counts)
            .flat_map(|(power_up, count)| std::iter::repeat_n(power_up, count.into()))
    }

    pub fn max_health(&self, cast: &Cast) -> f32 {
        let mut base = cast.characters[self.kind].health;
        if self.marked {
            base *= MARKED_HEALTH_FACTOR;
        }
        if self.elite {
            base *= cast.elite.health;
        }
        let mut added = 0.0;
        let mut factor = 1.0;
        for power_up in self.power_ups(cast) {
            added += power_up.health;
            factor *= power_up.health_factor;
        }
        ((base + added) * factor).clamp(MIN_MAX_HEALTH, MAX_MAX_HEALTH)
    }

    /// What an attack of its own takes, with its power-ups.
    pub(crate) fn boosted_damage(&self, cast: &Cast, damage: f32) -> f32 {
        let factors = self.power_ups(cast).map(|power_up| power_up.damage_factor);
        (damage * factors.product::<f32>()).min(MAX_DAMAGE)
    }

    /// Adds health, up to its most.
    pub(crate) fn heal(&mut self, cast: &Cast, amount: f32) {
        self.health = (self.health + amount).min(self.max_health(cast));
    }

    /// From a pull of the trigger to the end of its weapon's cycle.
    pub fn is_firing(&self, tick: u32) -> bool {
        let loadout = &self.loadout;
        loadout.firing.is_some() || (loadout.fired_at.is_some() && tick <= loadout.ready_at)
    }

    /// Brings it back after being down.
    pub(crate) fn revive(&mut self, cast: &Cast) {
        // Or the gates that its fall opened would shut again.
        self.marked &= !self.comes_back;
        self.health = self.max_health(cast);
        self.ink = 1.0;
        self.down_until = None;
        self.last_hit = None;
        self.slowdown = Slowdown::NONE;
        self.combat = CombatState::default();
        self.shield = ShieldState::default();
    }
}
