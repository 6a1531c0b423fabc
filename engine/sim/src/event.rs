//! What a tick has to tell.

use crate::Team;
use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub tick: u32,
    /// The id of whoever it happened to, or who did it.
    pub actor: u32,
    /// Whose colour it has.
    pub team: Team,
    pub position: Vec3,
    pub up: Vec3,
    /// The way that it was going.
    pub way: Vec3,
    pub what: Happening,
}

/// Weapons, characters and pickups are given by their place in their lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    Jumped,
    AirJumped,
    Dashed,
    /// It is still dashing. This comes every few ticks.
    Dashing,
    Landed {
        speed: f32,
    },
    HitCeiling,
    Splashed,
    /// It is on the move, on foot or through paint. These come every few ticks.
    Strode,
    Swam,
    Dived,
    Checkpoint,
    /// It fell off, or was crushed.
    Died,
    WoundUp {
        weapon: usize,
    },
    Fired {
        weapon: usize,
    },
    /// A shot met the level.
    Impact {
        weapon: usize,
    },
    Hurt {
        by: u32,
        damage: f32,
    },
    /// Its health ran out.
    Burst {
        by: Option<u32>,
        size: f32,
    },
    Swapped,
    PickedUp {
        pickup: usize,
    },
    /// The last marked character fell.
    Opened,
    Teleported,
    /// A second of the countdown, or at 0 the start.
    Counted(u32),
    Learned,
    Won,
    Lost,
    Drew,
}
