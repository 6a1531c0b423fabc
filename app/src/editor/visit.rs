//! Playing another scenario fullscreen, and leaving the open work and its undo history alone.

use super::Studio;
use crate::document::Document;
use crate::loading::Loading;
use crate::play::Game;
use crate::things::Thing;
use apsis_files::Scenario;
use apsis_present::{Props, Rig};

pub(super) struct Parked {
    pub document: Document,
    game: Game,
    rig: Rig,
    props: Props,
    loading: Loading,
    place: (Option<Thing>, usize, bool, bool),
}

impl Studio {
    /// The user's own document, whatever is being played.
    pub fn work(&self) -> &Document {
        self.parked.as_ref().map_or(&self.document, |parked| &parked.document)
    }

    pub fn visit(&mut self, name: &str, scenario: Scenario) {
        let document = Document::new(name.to_owned(), None, scenario, |_| None);
        if self.parked.is_none() {
            self.parked = Some(Box::new(Parked {
                game: std::mem::replace(&mut self.game, Game::new(Default::default())),
                document: std::mem::replace(
                    &mut self.document,
                    Document::new(String::new(), None, Scenario::default(), |_| None),
                ),
                rig: std::mem::replace(&mut self.rig, Rig::new(false)),
                props: self.props.clone(),
                loading: std::mem::take(&mut self.loading),
                place: (self.selected, self.planet, self.free_camera, self.awaited),
            }));
        }
        self.adopt(document);
        if !self.is_fullscreen() {
            self.set_fullscreen(true);
        }
        self.show_menu(None);
    }

    /// Back to the editor and the open work, if another game is being played.
    pub(super) fn come_home(&mut self) {
        let Some(parked) = self.parked.take() else { return };
        if self.is_fullscreen() {
            self.set_fullscreen(false);
        }
        (self.document, self.game, self.rig, self.props, self.loading) =
            (parked.document, parked.game, parked.rig, parked.props, parked.loading);
        (self.selected, self.planet, self.free_camera, self.awaited) = parked.place;
        self.game.controls.let_go();
        self.game.pause();
    }
}
