//! Decides whose run is the author's run of a course.
//!
//! A run belongs to a course's id, so an edit that changes the id leaves it behind. The user is the
//! author of every course that is not built in and did not come in a pack.

use super::best_runs;
use super::preset::LoadedPreset;
use crate::base::builtin;
use apsis_files::{BestRun, CourseRun, Pack, Problem, Scenario, enclosing_pack};
use apsis_sim::Rules;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};

/// By the scenario's name.
pub static BUILTIN_RUNS: LazyLock<BTreeMap<&str, CourseRun>> = LazyLock::new(|| {
    builtin::author_runs()
        .filter_map(|(name, bytes)| Some((name, CourseRun::from_bytes(bytes)?)))
        .collect()
});

/// Where a level came from.
#[derive(Clone, Default)]
pub enum Origin {
    #[default]
    User,
    /// A built-in game that is being played, and cannot be edited.
    Builtin,
    Pack(Arc<SourcePack>),
}

pub struct SourcePack {
    path: PathBuf,
    /// The id of its course, once that has been worked out. `None` if it cannot be read.
    course: OnceLock<Option<String>>,
}

/// Whose run sets a course's medals.
pub enum Author<Run> {
    /// The user's best run does, once there is one.
    User,
    Other(Run),
    /// Someone else made it, and left no run.
    Absent,
}

impl Origin {
    /// That of a level that was read from this path, which may name a pack or lead into one.
    pub fn of_file(path: &Path) -> Self {
        let path = enclosing_pack(path).unwrap_or(path);
        if !Pack::is_pack_file(path) {
            return Self::User;
        }
        Self::Pack(Arc::new(SourcePack {
            path: path.to_owned(),
            course: OnceLock::new(),
        }))
    }

    /// That of a game whose records are kept under this name.
    pub fn of_game(name: &str) -> Self {
        let scenario = name.split(", ").next().unwrap_or(name);
        if builtin::PRESETS.contains_key(scenario) {
            Self::Builtin
        } else {
            Self::User
        }
    }

    /// `course` is the id of `rules`. It may read the pack, so it is slow.
    pub fn author(&self, home: &Path, rules: &Rules, course: &str) -> Author<BestRun> {
        let pack = self.unedited_pack(rules, course);
        let builtin = || BUILTIN_RUNS.values().find(|run| run.course == course);
        let run = pack
            .and_then(SourcePack::run)
            .or_else(|| builtin().map(|stored| stored.run.clone()))
            .or_else(|| Some(CourseRun::load(&received_path(home, course))?.run));
        match run {
            Some(run) => Author::Other(run),
            None if pack.is_some() || matches!(self, Self::Builtin) => Author::Absent,
            None => Author::User,
        }
    }

    /// Keeps a pack's run in the data folder, so that a copy of its course has the same author.
    pub fn keep_author(
        &self,
        home: &Path,
        rules: &Arc<Rules>,
        course: &str,
    ) -> Result<(), Problem> {
        let file = received_path(home, course);
        // Whoever had a run of it before any pack of it arrived made it.
        if best_runs::path(home, course).exists() && !file.exists() {
            return Ok(());
        }
        let run = self.unedited_pack(rules, course).and_then(SourcePack::run);
        match run.and_then(|run| CourseRun::new(run, rules)) {
            Some(run) => run.save(&file),
            None => Ok(()),
        }
    }

    fn unedited_pack(&self, rules: &Rules, course: &str) -> Option<&SourcePack> {
        let Self::Pack(pack) = self else { return None };
        let own = pack.course.get_or_init(|| {
            let scenario: Scenario = LoadedPreset::from_file(&pack.path).ok()?.into_part().ok()?;
            Some(scenario.course_id(&rules.meshes))
        });
        (own.as_deref() == Some(course)).then_some(pack)
    }
}

impl SourcePack {
    fn run(&self) -> Option<BestRun> {
        BestRun::load(&Pack::best_run_in(&self.path)?).ok()
    }
}

fn received_path(home: &Path, course: &str) -> PathBuf {
    best_runs::path(home, course).with_extension(CourseRun::EXTENSION)
}
