//! The page at the end of a run.

use super::list::MenuList;
use super::page::MenuRequest;
use super::play;
use crate::game::finish::Finish;
use crate::game::records::Records;
use crate::game::results;
use crate::game::running::RunningGame;
use crate::session::Sound;
use apsis_sim::Objective;

#[derive(Default)]
pub struct ResultsPage {
    /// By egui's clock.
    opened_at: Option<f64>,
    /// How long it had shown in the last frame.
    seconds: f32,
}

impl ResultsPage {
    /// Shows the results, and plays the sounds of their ceremony. The entries come after.
    pub fn show(
        &mut self,
        list: &mut MenuList<'_>,
        game: RunningGame<'_>,
        records: &mut Records,
        sound: &Sound,
    ) {
        let now = list.ui.input(|input| input.time);
        let seconds = (now - *self.opened_at.get_or_insert(now)) as f32;
        let before = std::mem::replace(&mut self.seconds, seconds);
        if let Some(finish) = Finish::of(game, records) {
            for cue in finish.cues(before, seconds) {
                sound.play_cue(cue);
            }
        }
        list.cursor = results::show(list.hud, game, records, seconds);
        list.left = results::MARGIN;
        let is_course = game.scenario.layout.game.objective == Objective::Course;
        list.row_height = if is_course { 38.0 } else { 40.0 };
    }
}

/// Those that follow Next, where there is a next course.
pub fn entries(list: &mut MenuList<'_>, game: RunningGame<'_>) {
    list.link("Retry", MenuRequest::Restart);
    if game.session.rules().is_generated() && list.button("Try a new system") {
        let mut scenario = Box::new(game.scenario.clone());
        scenario.layout.seed = play::random_seed();
        let name = game.name.to_owned();
        list.choice = Some(MenuRequest::Start { name, scenario }.into());
    }
    if game.scenario.layout.game.objective == Objective::Course {
        list.link("All courses", MenuRequest::Cards);
    }
    recording_entries(list, game);
    list.link("Main menu", MenuRequest::MainMenu);
    list.link("Back to the editor", MenuRequest::Editor);
}

pub fn recording_entries(list: &mut MenuList<'_>, game: RunningGame<'_>) {
    if game.author_time().is_some() {
        list.link("Watch the author's run", MenuRequest::WatchBestRun);
    }
    list.link("Save a recording", MenuRequest::SaveRecording);
}
