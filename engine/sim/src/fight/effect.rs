//! What a projectile, a pickup or a teleporter can do to an actor.

use apsis_level::Team;
use glam::Vec3;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Effect {
    /// `direction` is the way that the projectile was travelling.
    Damage {
        amount: f32,
        direction: Vec3,
    },
    Slow {
        speed_factor: f32,
        ticks: u32,
    },
    /// Knocks a shield down, cuts a charge short, and stuns for this long.
    Stagger {
        ticks: u32,
    },
    /// Throws it back at this velocity, and a little up.
    Knockback(Vec3),
    /// A splat at the feet.
    Paint {
        radius: f32,
        team: Team,
    },
    /// `kind` indexes the cast's characters. Nothing spawns while the actor has `limit` minions.
    SpawnMinion {
        kind: usize,
        limit: u32,
    },
    /// An index into the cast's weapons.
    Equip(usize),
    /// An index into the cast's power-ups.
    PowerUp(usize),
    /// Back to full health.
    Heal,
    Teleport(Vec3),
}

/// An effect that is queued for the end of the tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PendingEffect {
    /// The id of the actor that it acts on.
    pub target: u32,
    /// The id of the actor that caused it.
    pub source: Option<u32>,
    pub effect: Effect,
}
