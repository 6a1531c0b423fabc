//! The record of a game: its rules, and every input and edit.

use crate::rules::Rules;
use crate::world::Cheats;
use apsis_movement::Intent;
use glam::Vec3;
use std::sync::Arc;

/// All that is needed to play a game again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tape {
    pub rules: Arc<Rules>,
    /// The player's intent for each tick.
    pub intents: Vec<Intent>,
    /// In order, each with the tick that it came before.
    pub changes: Vec<(u32, Change)>,
}

/// Something done to the game from outside it.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Edit(Arc<Rules>),
    /// Puts the player somewhere.
    Place {
        feet: Vec3,
        heading: Vec3,
    },
    Restart,
    /// To the start of one of an expedition's planets.
    Stage(usize),
    Cheats(Cheats),
    /// Play went on from an earlier tick.
    Rewound,
    /// Play went on in slow motion, or a tick at a time.
    Slowed,
}

impl Change {
    pub(crate) fn is_edit(&self) -> bool {
        matches!(self, Self::Edit(_))
    }
}

impl Tape {
    pub fn changes_at(&self, tick: u32) -> impl Iterator<Item = &Change> {
        let first = self.changes.partition_point(|(at, _)| *at < tick);
        self.changes[first..]
            .iter()
            .take_while(move |(at, _)| *at == tick)
            .map(|(_, change)| change)
    }
}
