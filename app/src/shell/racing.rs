//! What the shell does for a race: instant restart, watching the author's run, and news of a kept run.

use super::app::App;
use crate::editor::Action;
use crate::session::{Playback, Rival};
use crate::ui::format::clock_text;
use apsis_sim::{Change, Objective};

impl App {
    /// In fullscreen a stray press must not end an expedition or a match, so those wait for their results.
    pub(super) fn restart_at_a_press(&mut self) {
        let objective = self.game().scenario.layout.game.objective;
        if !self.play.is_fullscreen() {
            self.session_mut().playback.apply(Change::Restart);
        } else if objective == Objective::Course || self.play.is_in_menu() {
            self.restart();
        }
    }

    /// Begins the game on screen again, and closes any menu over it.
    pub(super) fn restart(&mut self) {
        let is_standalone = self.play.is_standalone();
        let session = self.session_mut();
        if is_standalone && Rival::races(&session.rules().layout) {
            // Going back to the first tick puts the moving platforms back too. The editor keeps its tape.
            session.playback.seek(0);
        } else {
            session.playback.apply(Change::Restart);
        }
        session.playback.resume();
        session.camera.rig.cut();
        if self.play.is_in_menu() {
            self.play.show_menu(None, &mut self.project);
            self.session_mut().playback.controls.resume_movement();
        }
    }

    /// Plays it back in place of the tape on screen.
    pub(super) fn watch_author(&mut self) {
        let session = self.session_mut();
        let Some(author) = session.rival.as_ref().and_then(Rival::author) else {
            return;
        };
        let (timeline, first_tick) = author.replay(session.rules());
        let earlier = std::mem::replace(&mut session.playback, Playback::from_timeline(timeline));
        // It remembers that the opening has been shown.
        session.playback.director = earlier.director;
        session.playback.seek(first_tick);
        session.playback.watch();
        session.camera.rig.cut();
        self.play.show_menu(None, &mut self.project);
    }

    /// `time` is that of the run, in ticks.
    pub(super) fn on_run_kept(&mut self, time: u32) {
        // The editor may have the same course open behind a game.
        if let Some(rival) = &mut self.project.session.rival {
            rival.refresh();
        }
        let is_fullscreen = self.play.is_fullscreen();
        let Some(rival) = &mut self.session_mut().rival else {
            return;
        };
        rival.refresh();
        // In fullscreen the results say it.
        if rival.is_users_course() && !is_fullscreen {
            let text = format!(
                "Proven in {}. That is now the author's run: it sets the medals, and goes in the pack.",
                clock_text(time)
            );
            self.messages
                .toasts
                .info_with_button(text, "Watch it", Action::WatchBestRun);
        }
    }
}
