//! What the user has set, and where they left off. The fields' names are keys of `settings.toml`.

use super::persistent::Persistent;
use crate::input::Bindings;
use apsis_audio::Volumes;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

const MAX_RECENT_FILES: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The path or built-in name of the scenario that was open last.
    pub last: Option<String>,
    pub recent: Vec<PathBuf>,
    /// The name of the workspace that was shown last.
    pub workspace: Option<String>,
    /// The window's size.
    pub window: Option<[f32; 2]>,
    /// How much larger than usual the panels are drawn.
    pub zoom: Option<f32>,
    /// Where a file was last picked.
    pub folder: Option<PathBuf>,
    /// By a scenario's name, the Godot project that it was last exported to.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub godot_projects: BTreeMap<String, PathBuf>,
    #[serde(rename = "detail")]
    pub quality: QualitySetting,
    /// Pixels drawn for each of the window's, unless the quality is automatic. With none it is 1.
    pub render_scale: Option<f32>,
    pub volumes: Volumes,
    pub music_while_editing: bool,
    pub hints_seen: usize,
    pub options: Options,
    pub bindings: Bindings,
    pub panels: PanelSettings,
}

/// A change that the editor's panels can ask for.
pub enum SettingChange {
    Quality(QualitySetting),
    RenderScale(f32),
    Volumes(Volumes),
    MusicWhileEditing(bool),
    HintsSeen(usize),
    PanelOpen(&'static str, bool),
    PanelSize(String, f32),
}

impl Persistent for Settings {
    const FILE: &str = "settings.toml";
}

impl Settings {
    pub const RENDER_SCALE: RangeInclusive<f32> = 0.25..=2.0;

    pub fn apply(&mut self, change: SettingChange) {
        match change {
            SettingChange::Quality(quality) => self.quality = quality,
            SettingChange::RenderScale(scale) => self.render_scale = Some(scale),
            SettingChange::Volumes(volumes) => self.volumes = volumes,
            SettingChange::MusicWhileEditing(on) => self.music_while_editing = on,
            SettingChange::HintsSeen(count) => self.hints_seen = count,
            SettingChange::PanelOpen(name, true) => {
                self.panels.collapsed.remove(name);
            }
            SettingChange::PanelOpen(name, false) => {
                self.panels.collapsed.insert(name.to_owned());
            }
            SettingChange::PanelSize(name, size) => {
                self.panels.sizes.insert(name, size);
            }
        }
    }

    /// The render scale, with whatever was typed into the file brought within range.
    pub fn valid_render_scale(&self) -> f32 {
        match self.render_scale {
            Some(scale) if scale.is_finite() => clamp(scale, Self::RENDER_SCALE),
            _ => 1.0,
        }
    }

    /// Makes a scenario the one to open at the next start, and the first of the recent files.
    pub fn remember_opened(&mut self, name: &str, path: Option<&Path>) {
        let Some(path) = path else {
            self.last = Some(name.to_owned());
            return;
        };
        self.last = Some(path.to_string_lossy().into_owned());
        self.add_recent(path);
    }

    /// Makes a file the first of the recent ones.
    pub fn add_recent(&mut self, path: &Path) {
        // TOML cannot hold a path that is not Unicode.
        if path.to_str().is_some() {
            self.recent.retain(|other| other != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MAX_RECENT_FILES);
        }
    }
}

/// What the game's Options page sets.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub vertical_sync: bool,
    /// Degrees from the bottom of the view to the top, in first person. A feel's camera can add to it.
    pub field_of_view: f32,
    pub sensitivity: f32,
    /// The share of a stick's travel that counts as the centre.
    pub dead_zone: f32,
    pub invert_x: bool,
    pub invert_y: bool,
    /// This and the next two are strengths, from 0 to 1.
    pub shake: f32,
    pub flashes: f32,
    pub screen_effects: f32,
    pub ghosts: GhostSetting,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            vertical_sync: true,
            field_of_view: 70.0,
            sensitivity: 1.0,
            dead_zone: 0.15,
            invert_x: false,
            invert_y: false,
            shake: 1.0,
            flashes: 1.0,
            screen_effects: 1.0,
            ghosts: GhostSetting::default(),
        }
    }
}

impl Options {
    pub const FIELD_OF_VIEW: RangeInclusive<f32> = 50.0..=110.0;
    pub const SENSITIVITY: RangeInclusive<f32> = 0.1..=4.0;
    pub const DEAD_ZONE: RangeInclusive<f32> = 0.0..=0.5;

    /// With whatever was typed into the file brought within range.
    pub fn within_limits(self) -> Self {
        Self {
            field_of_view: clamp(self.field_of_view, Self::FIELD_OF_VIEW),
            sensitivity: clamp(self.sensitivity, Self::SENSITIVITY),
            dead_zone: clamp(self.dead_zone, Self::DEAD_ZONE),
            shake: clamp(self.shake, 0.0..=1.0),
            flashes: clamp(self.flashes, 0.0..=1.0),
            screen_effects: clamp(self.screen_effects, 0.0..=1.0),
            ..self
        }
    }
}

/// Unlike `f32::clamp`, it turns NaN into the start of the range.
fn clamp(value: f32, range: RangeInclusive<f32>) -> f32 {
    value.max(*range.start()).min(*range.end())
}

/// How finely the game is drawn.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Serialize,
    Deserialize,
    strum::AsRefStr,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum QualitySetting {
    #[default]
    Automatic,
    Low,
    Medium,
    High,
}

/// Which runs race the player as ghosts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GhostSetting {
    #[default]
    Both,
    Best,
    Author,
    None,
}

/// By each panel's name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PanelSettings {
    pub sizes: BTreeMap<String, f32>,
    pub collapsed: BTreeSet<String>,
}

impl PanelSettings {
    pub fn is_open(&self, name: &str) -> bool {
        !self.collapsed.contains(name)
    }

    pub fn size(&self, name: &str) -> Option<f32> {
        self.sizes
            .get(name)
            .copied()
            .filter(|size| size.is_finite())
    }
}
