//! Enters finished runs in the statistics, and looks up best times.

use super::running::RunningGame;
use crate::storage::best_runs::FinishedRun;
use crate::storage::{Persistent, RunRecord, Statistics};
use apsis_files::{CourseRun, Problem};
use apsis_params::Choice;
use apsis_sim::{Event, EventKind, Objective, Outcome, Rules, Scoring};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Records {
    ctx: egui::Context,
    home: PathBuf,
    statistics: Statistics,
    last_run_set_record: bool,
    /// The best time on the last run's course as it was before that run, in ticks.
    previous_best: Option<u32>,
    cached_course: Option<CourseId>,
    /// What went wrong with the statistics file, and has yet to be shown.
    problems: Vec<Problem>,
    /// A course that was won unaided, and whose run has yet to be kept.
    finished_run: Option<FinishedRun>,
}

/// The id that a course's times are kept under, which is slow to work out.
struct CourseId {
    rules: Arc<Rules>,
    id: String,
}

impl Records {
    pub fn load(ctx: &egui::Context, home: &Path) -> Self {
        let (statistics, damage) = Statistics::load(home);
        Self {
            ctx: ctx.clone(),
            home: home.to_owned(),
            statistics,
            last_run_set_record: false,
            previous_best: None,
            cached_course: None,
            problems: Vec::from_iter(damage),
            finished_run: None,
        }
    }

    pub fn statistics(&self) -> &Statistics {
        &self.statistics
    }

    pub fn last_run_set_record(&self) -> bool {
        self.last_run_set_record
    }

    pub fn previous_best(&self) -> Option<u32> {
        self.previous_best
    }

    pub fn take_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.problems)
    }

    pub fn take_finished_run(&mut self) -> Option<FinishedRun> {
        self.finished_run.take()
    }

    /// Enters the run if these events end it, unless the autopilot played it.
    pub fn on_events(&mut self, game: RunningGame<'_>, events: &[Event]) {
        let ends_run = |event: &Event| {
            matches!(
                event.kind,
                EventKind::Won | EventKind::Lost | EventKind::Drew
            )
        };
        if events.iter().any(ends_run) && game.session.playback.autopilot.is_none() {
            self.enter_run(game);
        }
    }

    fn enter_run(&mut self, game: RunningGame<'_>) {
        let layout = &game.session.rules().layout;
        let progress = &game.session.world().progress;
        let objective = layout.game.objective;
        let mut run = RunRecord {
            scenario: game.name.to_owned(),
            seed: None,
            won: progress.outcome == Outcome::Won,
            drawn: progress.outcome == Outcome::Draw,
            time: (objective != Objective::Turf).then_some(progress.clock),
            score: (layout.game.rules().scoring != Scoring::None).then_some(progress.score as u32),
            kills: progress.kills,
            coins: None,
            author_time: None,
            deaths: progress.death_causes.clone(),
            tuned: game.is_tuned(),
        };
        if layout.takes_a_seed() {
            let difficulty = layout.difficulty.options()[layout.difficulty.chosen()];
            run.scenario = format!("{}, {difficulty}", game.name);
            run.seed = Some(layout.seed);
        }
        let course = if objective == Objective::Course {
            Some(self.course_id(game))
        } else {
            None
        };
        if let Some(course) = &course
            && run.won
            && !run.tuned
        {
            self.previous_best = self.statistics.best_times.get(course).copied();
            run.coins = Some(game.session.world().coins() as u32);
            run.author_time = game.author_time();
            if game.is_users_course() {
                run.author_time = Some(progress.clock.min(run.author_time.unwrap_or(u32::MAX)));
            }
            self.finished_run = Some(FinishedRun {
                tape: game.session.timeline().tape().clone(),
                rules: game.session.rules().clone(),
                look: game.scenario.look.clone(),
                time: progress.clock,
            });
        }
        self.last_run_set_record = match self.statistics.add_run(&self.home, run, course.as_deref())
        {
            Ok(is_record) => is_record,
            Err(problem) => {
                self.problems.push(problem);
                false
            }
        };
    }

    fn course_id(&mut self, game: RunningGame<'_>) -> String {
        let rules = game.session.rules();
        if let Some(cached) = &self.cached_course
            && Arc::ptr_eq(&cached.rules, rules)
        {
            return cached.id.clone();
        }
        let id = CourseRun::course_of(rules);
        if game.scenario.matches_rules(rules) {
            let migrated =
                self.statistics
                    .migrate_best_time(&self.home, game.scenario, game.path, &id);
            if let Err(problem) = migrated {
                self.problems.push(problem);
            }
        }
        self.cached_course = Some(CourseId {
            rules: rules.clone(),
            id: id.clone(),
        });
        id
    }

    /// The best time on this level with this feel, in ticks. There is none while the level is
    /// still changing, as during a drag.
    pub fn best_time(&mut self, game: RunningGame<'_>) -> Option<u32> {
        let cached = self.cached_course.as_ref();
        let is_known =
            cached.is_some_and(|cached| Arc::ptr_eq(&cached.rules, game.session.rules()));
        if (!is_known && self.ctx.dragged_id().is_some())
            || game.session.models.lacks_colliders(&game.scenario.layout)
        {
            return None;
        }
        let course = self.course_id(game);
        self.statistics.best_times.get(&course).copied()
    }
}
