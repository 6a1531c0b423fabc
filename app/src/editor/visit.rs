//! Playing another scenario fullscreen, and leaving the open work and its undo history alone.

use super::menus::Page;
use super::{Command, Purpose, Studio};
use crate::document::Document;
use crate::loading::Loading;
use crate::play::Game;
use crate::store::{self, file_stem};
use crate::things::Thing;
use crate::widgets::{buttons, theme};
use apsis_files::{Recording, Scenario};
use apsis_present::{Props, Rig};
use apsis_sim::{Intent, Outcome};
use lucide_icons::Icon;
use std::mem::{replace, take};

/// A document and its game, while another is in their place.
pub(super) struct Parked {
    pub document: Document,
    game: Game,
    rig: Rig,
    props: Props,
    loading: Loading,
    place: (Option<Thing>, usize, bool, bool),
}

impl Parked {
    fn is_unfinished(&self) -> bool {
        self.game.timeline().world().progress.outcome == Outcome::Running
    }
}

impl Studio {
    /// The user's own document, whatever is being played.
    pub fn work(&self) -> &Document {
        self.parked
            .as_ref()
            .map_or(&self.document, |parked| &parked.document)
    }

    pub fn visit(&mut self, name: &str, scenario: Scenario) {
        self.make_way();
        self.adopt(Document::new(name.to_owned(), None, scenario, |_| None));
        if !self.is_fullscreen() {
            self.set_fullscreen(true);
        }
        self.show_menu(None);
    }

    /// Back to the editor and the open work, if another game is being played. That game waits.
    pub(super) fn come_home(&mut self) {
        let Some(work) = self.parked.take() else {
            return;
        };
        if self.is_fullscreen() {
            self.set_fullscreen(false);
        }
        let run = self.park();
        self.unpark(*work);
        self.game.pause();
        self.keep_waiting(run);
    }

    pub(super) fn can_resume_run(&self) -> bool {
        self.waiting.as_ref().is_some_and(|run| run.is_unfinished())
    }

    pub(super) fn resume_run(&mut self) {
        let Some(run) = self.waiting.take() else {
            return;
        };
        self.make_way();
        self.unpark(*run);
        if !self.is_fullscreen() {
            self.set_fullscreen(true);
        }
        self.game.resume();
        self.show_menu(Some(Page::Pause));
    }

    /// An unfinished run goes to the trash, as a recording.
    pub(super) fn give_up_waiting_run(&mut self) {
        let Some(run) = self.waiting.take().filter(|run| run.is_unfinished()) else {
            return;
        };
        let tape = run.game.timeline().tape().clone();
        let look = run.document.scenario().look.clone();
        let name = run.document.name;
        let trash = store::trash(&self.home);
        self.run_errand("Saving the recording", move |_| {
            let file = format!("{}.{}", file_stem(&name), Recording::ENDING);
            let saved = Recording::of(tape, look).save(&trash.place_for(file.as_ref()));
            move |studio: &mut Self| match saved {
                Ok(()) => {
                    let text =
                        format!("Your unfinished run of “{name}” is in the trash, as a recording.");
                    studio.notices.offer(text, "Show", Command::ShowTrash);
                }
                Err(problem) => studio.notices.warn(problem),
            }
        });
    }

    /// Parks the open work, or if that is parked already, has the game in its place wait.
    fn make_way(&mut self) {
        let outgoing = self.park();
        match self.parked {
            None => self.parked = Some(Box::new(outgoing)),
            Some(_) => self.keep_waiting(outgoing),
        }
    }

    /// The main menu's backdrop has no name, and neither it nor a game that nobody has touched is a run.
    fn keep_waiting(&mut self, run: Parked) {
        let is_touched = |intent: &Intent| {
            intent.movement != glam::Vec2::ZERO || intent.held.0 | intent.pressed.0 != 0
        };
        if !run.document.name.is_empty()
            && run.game.timeline().tape().intents.iter().any(is_touched)
        {
            self.give_up_waiting_run();
            self.waiting = Some(Box::new(run));
        }
    }

    fn park(&mut self) -> Parked {
        let blank = Document::new(String::new(), None, Scenario::default(), |_| None);
        Parked {
            document: replace(&mut self.document, blank),
            game: replace(&mut self.game, Game::new(Default::default())),
            rig: replace(&mut self.rig, Rig::new(false)),
            props: self.props.clone(),
            loading: take(&mut self.loading),
            place: (self.selected, self.planet, self.free_camera, self.awaited),
        }
    }

    fn unpark(&mut self, parked: Parked) {
        self.document = parked.document;
        self.game = parked.game;
        self.rig = parked.rig;
        self.props = parked.props;
        self.loading = parked.loading;
        (self.selected, self.planet, self.free_camera, self.awaited) = parked.place;
        self.game.controls.let_go();
    }
}

/// What can be done with the run that waits, if one does.
pub(super) fn banner(ui: &mut egui::Ui, studio: &mut Studio) {
    let Some(run) = &studio.waiting else { return };
    let name = run.document.name.clone();
    let is_unfinished = run.is_unfinished();
    buttons::banner(ui, |ui| {
        ui.label(theme::icon(Icon::Gamepad2).color(theme::ACCENT));
        ui.label(theme::title(
            format!(
                "Your run of “{name}” is {}",
                if is_unfinished { "waiting" } else { "over" }
            ),
            12.0,
        ));
        if is_unfinished && buttons::primary(ui, "Resume").clicked() {
            studio.order(Command::ResumeRun);
        }
        if let Some(run) = studio
            .waiting
            .as_ref()
            .filter(|_| ui.button("Save a recording…").clicked())
        {
            studio.ask_path(Purpose::record(&run.document, &run.game));
        }
        if buttons::icon_button(ui, Icon::X, "Leave the run").clicked() {
            studio.give_up_waiting_run();
        }
    });
}
