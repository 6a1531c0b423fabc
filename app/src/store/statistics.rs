//! Records, totals and the latest runs.

use super::Kept;
use apsis_files::Problem;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

const LONGEST_HISTORY: usize = 1000;

/// Times are in ticks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Statistics {
    pub kills: u64,
    /// By course: a time stands only for the level and feel that it was run with.
    pub best_times: BTreeMap<String, u32>,
    /// By cause.
    pub deaths: BTreeMap<String, u64>,
    /// By the scenario's name, with its difficulty if it has one.
    pub scenarios: BTreeMap<String, Record>,
    /// The latest last.
    pub history: Vec<Run>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub runs: u64,
    pub wins: u64,
    pub best_score: Option<u32>,
    pub best_time: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    pub scenario: String,
    pub seed: Option<u32>,
    pub won: bool,
    pub drawn: bool,
    /// A match has no time to beat, and a course no score.
    pub time: Option<u32>,
    pub score: Option<u32>,
    pub kills: u32,
    /// The cause of each death.
    pub deaths: Vec<String>,
    /// It was edited or rewound, and so sets no record.
    pub tuned: bool,
}

impl Kept for Statistics {
    const FILE: &str = "statistics.toml";
}

impl Statistics {
    /// Enters a run, reading the file afresh so that another editor's are kept. `course` is what its time is
    /// kept under besides its name. Returns whether it set a record.
    pub fn enter(&mut self, home: &Path, run: Run, course: Option<&str>) -> Result<bool, Problem> {
        let lock = std::fs::create_dir_all(home).and_then(|()| std::fs::File::create(home.join("statistics.lock")));
        let _held =
            lock.and_then(|file| file.lock().map(|()| file)).map_err(|error| Problem::new(home.display(), error))?;
        let (stored, damage) = Self::load(home);
        if damage.is_none() {
            *self = stored;
        }
        let is_best = self.count(run, course);
        self.save(home)?;
        damage.map_or(Ok(is_best), Err)
    }

    fn count(&mut self, run: Run, course: Option<&str>) -> bool {
        let record = self.scenarios.entry(run.scenario.clone()).or_default();
        let (time, score) =
            (run.time.filter(|time| run.won && !run.tuned && *time > 0), run.score.filter(|_| !run.tuned));
        let mut is_best = score > record.best_score;
        (record.runs, record.wins) = (record.runs.saturating_add(1), record.wins.saturating_add(run.won.into()));
        (record.best_score, record.best_time) =
            (record.best_score.max(score), record.best_time.into_iter().chain(time).min());
        if let Some((course, time)) =
            course.zip(time).filter(|(course, time)| self.best_times.get(*course).is_none_or(|best| time < best))
        {
            self.best_times.insert(course.to_owned(), time);
            is_best = true;
        }
        self.kills = self.kills.saturating_add(run.kills.into());
        run.deaths.iter().for_each(|cause| *self.deaths.entry(cause.clone()).or_default() += 1);
        self.history.push(run);
        self.history.drain(..self.history.len().saturating_sub(LONGEST_HISTORY));
        is_best
    }
}
