//! What happened in a tick, for sounds, particles, lessons and the timeline's markers.

use apsis_level::{CrumbleChange, Team};
use apsis_movement::MoveKind;
use glam::Vec3;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Event {
    pub tick: u32,
    /// The id of whoever it happened to, or who did it.
    pub actor: u32,
    /// Whose colour it has.
    pub team: Team,
    pub position: Vec3,
    pub up: Vec3,
    /// The way that the actor or the projectile was going. In a wall move, it is toward the wall.
    pub direction: Vec3,
    pub kind: EventKind,
}

/// Weapons and objects are given by their index in their lists.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum EventKind {
    Jumped,
    AirJumped,
    MoveStarted(MoveKind),
    /// Comes every few ticks during a move that leaves a trail or makes a noise as it goes.
    MoveContinued(MoveKind),
    Landed {
        speed: f32,
    },
    /// Comes with the landing of a ground pound.
    Pounded,
    HitCeiling,
    Splashed,
    /// Comes every few ticks while moving on foot.
    Footstep,
    /// The same, while diving.
    SwimStroke,
    /// The same, in place of a footstep on ice. `speed` is over the ice.
    Slid {
        speed: f32,
    },
    /// Comes every few ticks while standing on a conveyor. `speed` is the belt's.
    Conveyed {
        speed: f32,
    },
    Checkpoint,
    /// It fell off, or was crushed.
    Fell,
    /// Comes just before the fall that it counts as.
    HitHazard,
    Launched {
        spring: usize,
    },
    /// `count` is how many the run has collected with it, and `streak` how many came in quick
    /// succession before it.
    CoinCollected {
        count: usize,
        streak: u32,
    },
    Crumble {
        block: usize,
        change: CrumbleChange,
    },
    /// It went into or out of a gravity zone.
    GravityChanged,
    WindupStarted {
        weapon: usize,
    },
    Fired {
        weapon: usize,
    },
    /// A projectile met the level.
    Impact {
        weapon: usize,
    },
    Hurt {
        by: u32,
        damage: f32,
    },
    /// Its health ran out. `size` is the radius of its hit box.
    Killed {
        by: Option<u32>,
        size: f32,
    },
    /// It has begun to warn of a charge or a swoop.
    ChargeWarned,
    ChargeStarted,
    /// Its charge hit nobody, and leaves it stunned. It may have `crashed` into a wall.
    ChargeMissed {
        crashed: bool,
    },
    /// A charge or a tackle has hit it.
    Rammed,
    /// Its shield stopped a projectile, at the event's position.
    Blocked,
    ShieldBroken,
    /// Its ground pound has sent one out.
    Shockwave,
    /// One of a swarm has been woken.
    Alerted,
    /// A boss, or any character with phases, has come to another.
    PhaseChanged,
    /// It gains health from an elite or a boss, which stands at the event's position.
    Healed,
    WeaponSwapped,
    PickedUp {
        pickup: usize,
    },
    /// The last marked character fell or the last beacon was lit, so gated triggers work.
    GatesOpened,
    /// A beacon has come another step toward being lit. `completion` is from 0 to 1.
    BeaconCharged {
        completion: f32,
    },
    BeaconLit,
    /// A beacon's attacker has appeared.
    WarpedIn,
    RewardsOffered,
    RewardHighlighted,
    RewardTaken,
    /// The player first came into the boss's sight, or hurt it.
    BossMet,
    /// A storm is about to reach the player's planet.
    StormWarning,
    Teleported,
    /// A second of the countdown, or at 0 the start.
    Countdown(u32),
    LessonCompleted,
    Won,
    Lost,
    Drew,
}
