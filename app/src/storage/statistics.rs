//! Records, totals and the latest runs. The fields' names are keys of `statistics.toml`.

use super::persistent::Persistent;

use apsis_files::{Problem, Scenario};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const MAX_HISTORY: usize = 1000;

/// Times are in ticks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Statistics {
    pub kills: u64,
    /// By course: a time stands only for the level and feel that it was run with.
    pub best_times: BTreeMap<String, u32>,
    /// By course, as the best times are.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub courses: BTreeMap<String, CourseRecord>,
    /// The times that have been copied from the ids that they were first kept under. Those ids can stand for several
    /// courses, so each time is copied only once.
    pub carried_over: BTreeSet<String>,
    /// By cause.
    pub deaths: BTreeMap<String, u64>,
    /// By the scenario's name, with its difficulty if it has one.
    pub scenarios: BTreeMap<String, ScenarioRecord>,
    /// The latest last.
    pub history: Vec<RunRecord>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ScenarioRecord {
    pub runs: u64,
    pub wins: u64,
    pub best_score: Option<u32>,
    pub best_time: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CourseRecord {
    /// The most in one run that reached the goal.
    pub coins: u32,
    /// What set the medals when it was last finished.
    pub author_time: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunRecord {
    pub scenario: String,
    pub seed: Option<u32>,
    pub won: bool,
    pub drawn: bool,
    /// A match has no time to beat, and a course no score.
    pub time: Option<u32>,
    pub score: Option<u32>,
    pub kills: u32,
    /// Only a course has these two.
    pub coins: Option<u32>,
    pub author_time: Option<u32>,
    /// The cause of each death.
    pub deaths: Vec<String>,
    /// It was edited, rewound or slowed, and so sets no record.
    pub tuned: bool,
}

impl Persistent for Statistics {
    const FILE: &str = "statistics.toml";
}

impl Statistics {
    /// Enters a run. `course` is what its time is kept under besides its name. Returns whether it set a record.
    pub fn add_run(
        &mut self,
        home: &Path,
        run: RunRecord,
        course: Option<&str>,
    ) -> Result<bool, Problem> {
        self.update_file(home, |statistics| statistics.tally(run, course))
    }

    /// Gives `course` the time that it has under the id that it was first kept under, if it has one.
    pub fn migrate_best_time(
        &mut self,
        home: &Path,
        scenario: &Scenario,
        path: Option<&Path>,
        course: &str,
    ) -> Result<(), Problem> {
        for legacy_id in scenario.legacy_course_ids(path) {
            // A built-in feel that has gained brakes shares its time with the user's older copies of it.
            let marker = if scenario.feel.run.brakes {
                format!("{legacy_id} with brakes")
            } else {
                legacy_id.clone()
            };
            if !self.carried_over.contains(&marker)
                && let Some(&time) = self.best_times.get(&legacy_id)
            {
                self.update_file(home, |statistics| {
                    let best = statistics
                        .best_times
                        .entry(course.to_owned())
                        .or_insert(time);
                    *best = time.min(*best);
                    statistics.carried_over.insert(marker);
                })?;
            }
        }
        Ok(())
    }

    /// Reads the file afresh before the change, so that another editor's runs are kept.
    fn update_file<T>(
        &mut self,
        home: &Path,
        change: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, Problem> {
        let _lock = lock(home).map_err(|error| Problem::new(home.display(), error))?;
        let (stored, damage) = Self::load(home);
        if damage.is_none() {
            *self = stored;
        }
        let result = change(self);
        self.save(home)?;
        match damage {
            Some(damage) => Err(damage),
            None => Ok(result),
        }
    }

    fn tally(&mut self, run: RunRecord, course: Option<&str>) -> bool {
        let record = self.scenarios.entry(run.scenario.clone()).or_default();
        record.runs = record.runs.saturating_add(1);
        record.wins = record.wins.saturating_add(run.won.into());
        let mut is_record = false;
        if !run.tuned && run.score > record.best_score {
            record.best_score = run.score;
            is_record = true;
        }
        if run.won
            && !run.tuned
            && let Some(time @ 1..) = run.time
        {
            if let Some(course) = course {
                let previous = self.best_times.get(course).copied();
                if previous.is_none_or(|best| time < best) {
                    self.best_times.insert(course.to_owned(), time);
                    is_record = true;
                }
                let kept = self.courses.entry(course.to_owned()).or_default();
                kept.coins = kept.coins.max(run.coins.unwrap_or(0));
                kept.author_time = run.author_time.or(kept.author_time);
                // A course's name shows the best time on the version of it that was last finished.
                record.best_time = Some(self.best_times[course]);
            } else if record.best_time.is_none_or(|best| time < best) {
                record.best_time = Some(time);
            }
        }

        self.kills = self.kills.saturating_add(run.kills.into());
        for cause in &run.deaths {
            *self.deaths.entry(cause.clone()).or_default() += 1;
        }
        self.history.push(run);
        let excess = self.history.len().saturating_sub(MAX_HISTORY);
        self.history.drain(..excess);
        is_record
    }
}

/// Blocks until no other editor is changing the statistics. The lock lasts as long as the file is open.
fn lock(home: &Path) -> std::io::Result<std::fs::File> {
    std::fs::create_dir_all(home)?;
    let file = std::fs::File::create(home.join("statistics.lock"))?;
    file.lock()?;
    Ok(file)
}
