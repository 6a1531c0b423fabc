//! What a card knows of its course, and how far the player has got with it.

use crate::game::medals::Medal;
use crate::session::{Rival, load_level_with};
use crate::storage::{BUILTIN_RUNS, PresetEntry, Statistics};
use apsis_files::{CourseRun, Scenario};

#[derive(Clone)]
pub struct Course {
    id: String,
    pub coin_count: u32,
    /// In ticks. Only a built-in course's is known here; the statistics have any other's.
    author_time: Option<u32>,
}

pub struct CourseProgress {
    /// In ticks.
    pub best_time: Option<u32>,
    pub medal: Option<Medal>,
    /// The most in one run.
    pub coins: u32,
}

impl Course {
    /// From the header of its author's run, so that nothing is parsed or played.
    pub(super) fn builtin(name: &str) -> Option<Self> {
        let run = BUILTIN_RUNS.get(name)?;
        Some(Self {
            id: run.course.clone(),
            coin_count: run.coin_count,
            author_time: Some(run.time),
        })
    }

    /// It reads the level's models, so it is slow. `None` if it is no race to a goal.
    pub(super) fn read(entry: &PresetEntry) -> Option<Self> {
        let scenario: Scenario = entry.load_part().ok()?;
        if !Rival::races(&scenario.layout) {
            return None;
        }
        let rules = load_level_with(&scenario, |_| {}).ok()?.rules;
        Some(Self {
            id: CourseRun::course_of(&rules),
            coin_count: scenario.layout.coins.len() as u32,
            author_time: None,
        })
    }

    pub fn progress(&self, statistics: &Statistics) -> CourseProgress {
        let best_time = statistics.best_times.get(&self.id).copied();
        let record = statistics
            .courses
            .get(&self.id)
            .copied()
            .unwrap_or_default();
        let author_time = self.author_time.or(record.author_time);
        CourseProgress {
            best_time,
            medal: best_time.and_then(|time| Medal::earned(time, author_time?)),
            coins: record.coins.min(self.coin_count),
        }
    }
}
