//! What the window starts with.

use crate::storage::LoadedPreset;
use apsis_files::{Preset, Scenario};
use apsis_sim::Feel;
use std::path::PathBuf;

#[derive(Default)]
pub struct Launch {
    /// The user's data folder.
    pub home: PathBuf,
    /// With none, the last work opens.
    pub preset: Option<LaunchPreset>,
    /// A file of another kind, to open as if it had been dropped on the window.
    pub dropped: Option<PathBuf>,
    /// Where to write the player's path on closing.
    pub trace: Option<PathBuf>,
    pub screen: StartScreen,
    /// What a game that starts at once was read from. A pack brings its author's run.
    pub played_file: Option<PathBuf>,
    /// A bot plays that game.
    pub autopilot: bool,
}

pub struct LaunchPreset {
    pub loaded: LoadedPreset,
    /// The same preset with the command line's changes.
    pub changed: Preset,
    /// The name and the values of a feel that those changes begin by applying.
    pub feel: Option<(String, Feel)>,
}

/// What shows first. Behind a game, the editor waits with the last work in it.
#[derive(Default)]
pub enum StartScreen {
    #[default]
    Editor,
    MainMenu,
    Game {
        name: String,
        scenario: Box<Scenario>,
    },
}
