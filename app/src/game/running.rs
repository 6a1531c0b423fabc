//! A session together with the scenario that it plays.

use crate::session::{Rival, Session, SessionResources};
use crate::ui::theme;
use apsis_files::Scenario;
use apsis_sim::{Objective, Outcome, Team};
use egui::Color32;
use glam::Vec2;
use std::path::Path;

/// A read-only view of the game on screen, whether that is the editor's or a standalone one.
#[derive(Clone, Copy)]
pub struct RunningGame<'a> {
    /// What its records are kept under.
    pub name: &'a str,
    pub scenario: &'a Scenario,
    /// The scenario as it is under that name, without unsaved edits.
    pub saved: Option<&'a Scenario>,
    pub path: Option<&'a Path>,
    pub session: &'a Session,
}

impl RunningGame<'_> {
    /// Whether the run was edited, rewound, slowed or played by the autopilot, and so can set no record.
    ///
    /// Unsaved edits count too, except on a course: its times are kept by its values, whereas a
    /// score is kept only by the scenario's name.
    pub fn is_tuned(&self) -> bool {
        let is_course = self.session.rules().layout.game.objective == Objective::Course;
        self.session.playback.autopilot.is_some()
            || self.session.world().progress.tuned
            || (!is_course && !self.is_as_saved())
    }

    /// What the results say of a run that [`Self::is_tuned`].
    pub(super) fn why_no_record(&self) -> &'static str {
        if self.session.playback.autopilot.is_some() {
            "The autopilot sets no record"
        } else {
            "Tuned or rewound, so no record"
        }
    }

    /// But for the camera, which is the player's to choose.
    fn is_as_saved(&self) -> bool {
        let scenario = self.scenario;
        self.saved.is_some_and(|saved| {
            saved.feel.plays_like(&scenario.feel)
                && saved.look == scenario.look
                && saved.cast == scenario.cast
                && scenario
                    .cast
                    .is_same_but_for_weapon(&saved.layout, &scenario.layout)
        })
    }

    /// The time that sets the medals, in ticks, if the course has an author's run.
    pub(super) fn author_time(&self) -> Option<u32> {
        Some(self.session.rival.as_ref()?.author()?.time())
    }

    /// Whether the user's best run is, or would be, the author's.
    pub(super) fn is_users_course(&self) -> bool {
        let rival = self.session.rival.as_ref();
        rival.is_some_and(Rival::is_users_course)
    }

    pub fn is_over(&self) -> bool {
        self.session.world().progress.outcome != Outcome::Running
    }

    pub(super) fn team_color(&self, team: Team) -> Color32 {
        let paint = &self.scenario.look.paint;
        theme::swatch(match team {
            Team::First => paint.first_team,
            Team::Second => paint.second_team,
        })
    }
}

/// A game started from the menu or the command line. It owns its scenario, of which only the feel can be changed.
pub struct StandaloneGame {
    /// Empty for the main menu's backdrop.
    pub name: String,
    pub scenario: Scenario,
    pub session: Session,
}

impl StandaloneGame {
    pub fn new(resources: &SessionResources, name: String, scenario: Scenario) -> Self {
        Self {
            session: Session::new(resources, &scenario),
            name,
            scenario,
        }
    }

    pub fn view(&self) -> RunningGame<'_> {
        RunningGame {
            name: &self.name,
            scenario: &self.scenario,
            saved: Some(&self.scenario),
            path: None,
            session: &self.session,
        }
    }

    /// Whether it is worth keeping: it is not the backdrop, and somebody has moved or pressed a button in it.
    pub fn has_been_played(&self) -> bool {
        let intents = &self.session.timeline().tape().intents;
        !self.name.is_empty()
            && intents.iter().any(|intent| {
                intent.movement != Vec2::ZERO || intent.held.0 != 0 || intent.pressed.0 != 0
            })
    }
}
