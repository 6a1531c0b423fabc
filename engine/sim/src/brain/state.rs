//! What a bot remembers from one tick to the next.

use apsis_level::Difficulty;
use apsis_movement::Body;
use apsis_nav::Wall;
use glam::Vec3;
use serde::Serialize;

/// The state of one bot's AI.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Brain {
    pub difficulty: Difficulty,
    /// Where it spawned.
    pub(super) home: Vec3,
    pub(super) target: Option<Target>,
    /// The rest of its path, reversed: the next waypoint is the last.
    pub(super) path: Vec<Waypoint>,
    pub(super) plan: Option<Plan>,
    pub(super) stuck_timer: StuckTimer,
    /// The same over a wider area, for a scout that runs about in a pit.
    pub(super) trapped_timer: Option<StuckTimer>,
}

/// The enemy that a bot is fighting.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Target {
    pub id: u32,
    pub last_seen_tick: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Waypoint {
    pub position: Vec3,
    /// Getting to it from the waypoint before takes a jump.
    pub needs_jump: bool,
    /// Or a swim up this wall, which follows from the two positions.
    #[serde(skip)]
    pub wall: Option<Wall>,
}

/// Where the path was planned to, and when. The path ends short of an unreachable destination.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Plan {
    pub destination: Vec3,
    pub tick: u32,
}

/// Where and when a bot last made progress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(super) struct StuckTimer {
    pub position: Vec3,
    pub start_tick: u32,
}

impl Brain {
    pub fn new(body: &Body, skill: Difficulty) -> Self {
        Self {
            difficulty: skill,
            home: body.feet,
            stuck_timer: StuckTimer {
                position: body.feet,
                start_tick: 0,
            },
            ..Self::default()
        }
    }

    /// The id of the actor that it is fighting.
    pub fn target_id(&self) -> Option<u32> {
        self.target.map(|target| target.id)
    }
}
