//! What the user has set, and where they left off.

use super::Kept;
use crate::play::Bindings;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The path or built-in name of the scenario that was open last.
    pub last: Option<String>,
    pub recent: Vec<PathBuf>,
    pub window: Option<[f32; 2]>,
    /// How much larger than usual the panels are drawn.
    pub zoom: Option<f32>,
    /// Where a file was last picked.
    pub folder: Option<PathBuf>,
    pub detail: Detail,
    /// Pixels drawn for each of the window's, unless the detail is automatic. With none it is 1.
    pub render_scale: Option<f32>,
    pub volumes: apsis_audio::Volumes,
    pub music_while_editing: bool,
    pub hints_seen: usize,
    pub options: Options,
    pub bindings: Bindings,
    pub panels: Panels,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub vertical_sync: bool,
    /// Degrees from the bottom of the view to the top, in first person.
    pub field_of_view: f32,
    pub sensitivity: f32,
    pub invert_x: bool,
    pub invert_y: bool,
    /// Strengths, from 0 to 1.
    pub shake: f32,
    pub flashes: f32,
    pub screen_effects: f32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            vertical_sync: true,
            field_of_view: 70.0,
            sensitivity: 1.0,
            invert_x: false,
            invert_y: false,
            shake: 1.0,
            flashes: 1.0,
            screen_effects: 1.0,
        }
    }
}

impl Options {
    pub const FIELD_OF_VIEW: [f32; 2] = [50.0, 110.0];
    pub const SENSITIVITY: [f32; 2] = [0.1, 4.0];

    /// With whatever was typed into the file brought within range.
    pub fn within_limits(self) -> Self {
        let within = |value: f32, [low, high]: [f32; 2]| value.max(low).min(high);
        let [shake, flashes, screen_effects] =
            [self.shake, self.flashes, self.screen_effects].map(|share| within(share, [0.0, 1.0]));
        Self {
            field_of_view: within(self.field_of_view, Self::FIELD_OF_VIEW),
            sensitivity: within(self.sensitivity, Self::SENSITIVITY),
            shake,
            flashes,
            screen_effects,
            ..self
        }
    }
}

/// How finely the game is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Detail {
    #[default]
    Automatic,
    Low,
    Medium,
    High,
}

impl Detail {
    pub const ALL: [Self; 4] = [Self::Automatic, Self::Low, Self::Medium, Self::High];
}

/// By each panel's name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Panels {
    pub sizes: BTreeMap<String, f32>,
    pub collapsed: BTreeSet<String>,
}

impl Panels {
    pub fn set_open(&mut self, name: &str, open: bool) {
        if open {
            self.collapsed.remove(name);
        } else {
            self.collapsed.insert(name.to_owned());
        }
    }
}

impl Kept for Settings {
    const FILE: &str = "settings.toml";
}

impl Settings {
    pub fn note_opened(&mut self, name: &str, path: Option<&Path>) {
        self.last = Some(path.map_or_else(
            || name.to_owned(),
            |path| path.to_string_lossy().into_owned(),
        ));
        if let Some(path) = path.filter(|path| path.to_str().is_some()) {
            self.recent.retain(|other| other != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(10);
        }
    }
}
