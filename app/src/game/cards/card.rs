//! One game that can be played, and what its card says of it.

use super::course::Course;
use crate::game::titles::{self, BuiltinGame};
use crate::storage::PresetEntry;
use apsis_files::{Pack, PresetKind, Scenario};
use apsis_sim::Objective;
use std::path::Path;
use std::time::SystemTime;

#[derive(Clone)]
pub struct Card {
    pub entry: PresetEntry,
    pub title: String,
    pub summary: Summary,
    /// `None` unless it is a race to a goal, and until its file has been read.
    pub course: Option<Course>,
    /// When its file was last written.
    pub(super) modified: Option<SystemTime>,
}

#[derive(Clone)]
pub enum Summary {
    Unread,
    /// A line on what the game is.
    About(String),
    Broken,
}

impl Card {
    pub(super) fn builtin(game: &BuiltinGame) -> Self {
        Self {
            entry: PresetEntry {
                name: game.name.clone(),
                kind: PresetKind::Scenario,
                path: None,
            },
            title: game.title.clone(),
            summary: Summary::About(game.about.clone()),
            course: Course::builtin(&game.name),
            modified: None,
        }
    }

    pub(super) fn own(entry: PresetEntry) -> Self {
        let modified = |path: &Path| path.metadata().ok()?.modified().ok();
        Self {
            title: titles::of_file(&entry.name),
            summary: Summary::Unread,
            course: None,
            modified: entry.path.as_deref().and_then(modified),
            entry,
        }
    }

    /// Its file, if that is a pack.
    pub fn pack(&self) -> Option<&Path> {
        self.entry
            .path
            .as_deref()
            .filter(|path| Pack::has_extension(path))
    }

    pub fn about(&self) -> &str {
        match &self.summary {
            Summary::Unread => "",
            Summary::About(line) => line,
            Summary::Broken => "This file cannot be read. Choose it to see why.",
        }
    }
}

impl Summary {
    /// The first line of a level's story, or else what kind of game it is.
    pub(super) fn read(entry: &PresetEntry) -> Self {
        let Ok(Scenario { layout, .. }) = entry.load_part() else {
            return Self::Broken;
        };
        let kind = match layout.game.objective {
            Objective::Course if layout.goal.is_some() => {
                "A course. Reach the star, against the clock."
            }
            Objective::Course => "A place to explore, with no goal.",
            Objective::Turf => "A turf war. Paint the most ground.",
            Objective::Expedition => "An expedition. Fight your way through.",
        };
        Self::About(
            layout
                .game
                .story
                .trim()
                .lines()
                .next()
                .unwrap_or(kind)
                .to_owned(),
        )
    }
}
