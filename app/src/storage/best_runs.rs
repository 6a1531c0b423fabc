//! Keeps the user's fastest run of each course, as a recording named by the course's id.

use apsis_files::{BestRun, CourseRun, Problem, Recording};
use apsis_scene::Look;
use apsis_sim::{Rules, Tape};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The file need not exist.
pub fn path(home: &Path, course: &str) -> PathBuf {
    let file = home.join("runs").join(course);
    file.with_extension(Recording::EXTENSION)
}

/// `None` if there is none that can be read.
pub fn load(home: &Path, course: &str) -> Option<BestRun> {
    BestRun::load(&path(home, course)).ok()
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

/// What became of a finished run.
pub enum Keeping {
    Kept,
    /// The run that is kept is as fast.
    NoFaster,
    /// Its inputs do not win from a fresh start, as when an edit had moved the player before it began.
    Unrepeatable,
}

impl FinishedRun {
    /// It plays the tape again, so it is slow.
    pub fn keep_if_best(self, home: &Path) -> Result<Keeping, Problem> {
        let course = CourseRun::course_of(&self.rules);
        let best = load(home, &course).and_then(|run| run.play(&self.rules, |_| {}));
        if best.is_some_and(|best| best <= self.time) {
            return Ok(Keeping::NoFaster);
        }
        let Some(run) = BestRun::from_tape(&self.tape, &self.rules) else {
            return Ok(Keeping::Unrepeatable);
        };
        Recording::from_tape(run.tape(&self.rules), self.look).save(&path(home, &course))?;
        Ok(Keeping::Kept)
    }
}
