//! Entering finished runs in the statistics.

use super::Studio;
use crate::store::{Kept, Run, Statistics};
use apsis_files::Scenario;
use apsis_params::Choice;
use apsis_sim::{Objective, Outcome, Rules};
use std::sync::Arc;

#[derive(Default)]
pub struct Records {
    pub statistics: Statistics,
    /// Whether the last finished run set one.
    pub(super) is_new: bool,
    /// The course that some rules amount to, which is slow to find.
    course: Option<(Arc<Rules>, String)>,
}

impl Studio {
    pub(super) fn load_records(&mut self) {
        let (statistics, damage) = Statistics::load(&self.home);
        self.records.statistics = statistics;
        if let Some(damage) = damage {
            self.notices.warn(damage);
        }
    }

    pub(super) fn enter_run(&mut self) {
        let layout = &self.game.rules().layout;
        let progress = &self.game.timeline().world().progress;
        let objective = layout.game.objective;
        let name = &self.document.name;
        let seed = layout.takes_a_seed().then_some(layout.seed);
        let run = Run {
            scenario: seed.map_or_else(
                || name.clone(),
                |_| {
                    format!(
                        "{name}, {}",
                        layout.difficulty.options()[layout.difficulty.chosen()]
                    )
                },
            ),
            seed,
            won: progress.outcome == Outcome::Won,
            drawn: progress.outcome == Outcome::Draw,
            time: (objective != Objective::Turf).then_some(progress.clock),
            score: (objective != Objective::Course).then_some(progress.score as u32),
            kills: progress.kills,
            deaths: progress.causes.clone(),
            tuned: self.is_tuned(),
        };
        let course = (objective == Objective::Course).then(|| self.course());
        let entered = self
            .records
            .statistics
            .enter(&self.home, run, course.as_deref());
        self.records.is_new = entered
            .map_err(|problem| self.notices.warn(problem))
            .unwrap_or(false);
    }

    /// A course's times are kept by its values, but a score only by the scenario's name, which unsaved edits belie.
    pub(super) fn is_tuned(&self) -> bool {
        let is_course = self.game.rules().layout.game.objective == Objective::Course;
        self.game.timeline().world().progress.tuned || !is_course && self.document.is_unsaved()
    }

    fn course(&mut self) -> String {
        let rules = self.game.rules();
        if let Some((_, course)) = self
            .records
            .course
            .as_ref()
            .filter(|(known, _)| Arc::ptr_eq(known, rules))
        {
            return course.clone();
        }
        let course = Scenario::of(rules, Default::default()).course_id(&rules.hulls);
        if self.document.scenario().plays_by(rules) {
            let carried = self
                .records
                .statistics
                .carry_over(&self.home, &self.document, &course);
            carried.unwrap_or_else(|problem| self.notices.warn(problem));
        }
        self.records.course = Some((rules.clone(), course.clone()));
        course
    }

    /// The best time on this level with this feel, in ticks.
    pub fn best_time(&mut self) -> Option<u32> {
        let is_settled = self.ctx.dragged_id().is_none() && !self.is_awaiting_models();
        let course = is_settled.then(|| self.course())?;
        self.records.statistics.best_times.get(&course).copied()
    }
}
