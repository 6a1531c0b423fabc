//! File operations that are waiting for the user's answer.

use crate::document::PresetSlot;
use crate::storage::LoadedPreset;
use std::path::PathBuf;

/// What the open scenario is being closed for.
pub enum PendingAction {
    New {
        on_planet: bool,
        keep_feel: bool,
    },
    Open {
        loaded: LoadedPreset,
        keep_feel: bool,
    },
    OpenRecording(PathBuf),
    Quit,
}

impl PendingAction {
    /// Whether the feel goes along to the next scenario. `None` if there is nowhere to take it.
    pub fn keep_feel_mut(&mut self) -> Option<&mut bool> {
        match self {
            Self::New { keep_feel, .. } | Self::Open { keep_feel, .. } => Some(keep_feel),
            Self::OpenRecording(_) | Self::Quit => None,
        }
    }
}

/// What is to be saved.
pub enum SaveTarget {
    /// With what to do once it has been saved.
    Scenario(Option<PendingAction>),
    Part(PresetSlot),
}

pub struct SaveRequest {
    pub path: PathBuf,
    pub target: SaveTarget,
    /// What the user has agreed to lose.
    pub accepted: Vec<Loss>,
}

impl SaveRequest {
    pub fn new(path: PathBuf, target: SaveTarget) -> Self {
        Self {
            path,
            target,
            accepted: Vec::new(),
        }
    }
}

/// Something that a save would overwrite.
#[derive(Clone, Copy, PartialEq)]
pub enum Loss {
    /// Another program has changed the file since it was last read.
    OutsideChange,
    /// The scenario's own feel, which another has replaced.
    OwnFeel,
}

/// A file that another program has changed.
pub struct ChangedFile {
    pub loaded: LoadedPreset,
    /// The part that was applied from it. `None` for the scenario's own file.
    pub slot: Option<PresetSlot>,
}
