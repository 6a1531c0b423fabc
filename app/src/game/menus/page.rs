//! The menus' pages, and what choosing an entry on one does.

use crate::storage::PresetEntry;
use apsis_files::Scenario;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    Main,
    Play,
    Statistics,
    Options,
    Controls,
    Pause,
    Results,
    /// The difficulty and the seed of the game that was chosen on the Play page.
    Setup,
}

/// What a menu asks the shell to do.
pub enum MenuRequest {
    /// Goes to the page before, or closes the menu.
    Back,
    Restart,
    SaveRecording,
    /// Plays back the author's run of the course.
    WatchBestRun,
    /// By its index among the checkpoints.
    GoToStation(usize),
    /// Gives the game on screen this feel.
    UseFeel(PresetEntry),
    /// Starts a standalone game, whose records are kept under this name.
    Start {
        name: String,
        scenario: Box<Scenario>,
    },
    /// Starts the scenario of a pack, against its author's run.
    StartPack {
        path: PathBuf,
        scenario: Box<Scenario>,
    },
    /// Asks for a pack's file, and plays it.
    OpenPack,
    /// A scenario was chosen that cannot be read, for this reason.
    ReportUnplayable(String),
    /// Goes back to the game that was left unfinished.
    ResumeRun,
    MainMenu,
    /// Goes to the Play page, at the card of the game on screen.
    Cards,
    Editor,
    Quit,
}

pub(super) enum MenuChoice {
    Open(Page),
    Request(MenuRequest),
}

impl From<Page> for MenuChoice {
    fn from(page: Page) -> Self {
        Self::Open(page)
    }
}

impl From<MenuRequest> for MenuChoice {
    fn from(request: MenuRequest) -> Self {
        Self::Request(request)
    }
}
