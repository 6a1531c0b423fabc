//! Keeps the user's fastest run of each course, as a recording named by the course's id.

use apsis_files::{BestRun, Problem, Recording, Scenario};
use apsis_scene::Look;
use apsis_sim::{Rules, Tape};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The file need not exist.
pub fn path(home: &Path, rules: &Rules) -> PathBuf {
    let course = Scenario::from_rules(rules, Look::default()).course_id(&rules.meshes);
    let file = home.join("runs").join(course);
    file.with_extension(Recording::EXTENSION)
}

/// The run in a file and its time in ticks, if it can be read and wins under these rules.
pub fn load(file: &Path, rules: &Arc<Rules>) -> Option<(BestRun, u32)> {
    let run = BestRun::load(file).ok()?;
    let time = run.play(rules, |_| {})?;
    Some((run, time))
}

/// A course that has just been finished.
pub struct FinishedRun {
    pub tape: Tape,
    /// As they were at the finish.
    pub rules: Arc<Rules>,
    pub look: Look,
    /// In ticks.
    pub time: u32,
}

impl FinishedRun {
    /// Saves it, unless the run that is kept is as fast. It plays the tape again, so it is slow.
    pub fn keep_if_best(self, home: &Path) -> Result<(), Problem> {
        let file = path(home, &self.rules);
        if load(&file, &self.rules).is_some_and(|(_, best)| best <= self.time) {
            return Ok(());
        }
        match BestRun::from_tape(&self.tape, &self.rules) {
            Some(run) => Recording::from_tape(run.tape(&self.rules), self.look).save(&file),
            None => Ok(()),
        }
    }
}
