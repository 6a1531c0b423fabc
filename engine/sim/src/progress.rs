//! How a run stands: its clock, its score, its lesson and its outcome.

use crate::reward::RewardOffer;
use apsis_level::{ClockStart, Ending, Layout, Objective, Scoring};
use apsis_movement::ticks;
use serde::Serialize;

/// The score that a race starts with.
const STARTING_SCORE: f32 = 3000.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Progress {
    pub outcome: Outcome,
    /// Ticks on the clock. Only a match's takes in the countdown.
    pub clock: u32,
    /// Ticks of countdown that the clock has left out.
    pub(crate) waited: u32,
    /// The player's falls and deaths.
    pub falls: u32,
    /// Those that the player caused.
    pub kills: u32,
    pub score: f32,
    pub damage_taken: f32,
    /// What brought about each of the player's last few hundred deaths.
    pub death_causes: Vec<String>,
    /// The planet of an expedition, from 0.
    pub stage: usize,
    /// The clock at which each earlier stage was left.
    pub splits: Vec<u32>,
    /// The player has come into the boss's sight on this stage, or has hurt it.
    pub has_met_boss: bool,
    /// While rewards are on offer, the world stands still.
    pub offer: Option<RewardOffer>,
    pub lesson: LessonProgress,
    /// The run was edited or helped along, so it sets no record.
    pub tuned: bool,
    pub(crate) respawn_held_ticks: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct LessonProgress {
    /// Of the lesson that is showing.
    pub index: usize,
    /// How much of it has been done, from 0 to 1.
    pub completion: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Outcome {
    #[default]
    Running,
    Won,
    Lost,
    /// A match ended level.
    Draw,
}

impl Progress {
    pub(crate) fn new(layout: &Layout) -> Self {
        let score = if layout.game.rules().scoring == Scoring::Race {
            STARTING_SCORE
        } else {
            0.0
        };
        Self {
            score,
            ..Self::default()
        }
    }

    /// Ticks until play starts.
    pub fn countdown(&self, layout: &Layout) -> u32 {
        layout
            .game
            .countdown_ticks()
            .saturating_sub(self.waited + self.clock)
    }

    /// Ticks until a match ends.
    pub fn time_left(&self, layout: &Layout) -> u32 {
        let length = ticks(layout.game.time);
        (layout.game.countdown_ticks() + length)
            .saturating_sub(self.clock)
            .min(length)
    }

    /// Whether anyone may move.
    pub fn is_playing(&self, layout: &Layout) -> bool {
        self.countdown(layout) == 0
            && (self.outcome == Outcome::Running || layout.game.rules().ending == Ending::Continue)
    }

    /// A match whose clock waits for the player has not begun for anyone else either.
    pub(crate) fn holds_bots(&self, layout: &Layout) -> bool {
        layout.game.objective == Objective::Turf
            && layout.game.rules().clock == ClockStart::Moving
            && self.clock == 0
    }

    /// Help from outside spoils a record once the clock has started.
    pub(crate) fn mark_tuned(&mut self) {
        if self.clock > 0 {
            self.tuned = true;
        }
    }
}
