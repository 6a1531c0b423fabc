//! Everything that is read from the user's data folder and held while the window is open.

use super::library::{Library, TrashedPreset};
use super::persistent::Persistent;
use super::settings::Settings;
use super::shaders::LiveShaders;
use apsis_files::Problem;
use std::path::PathBuf;

pub struct UserData {
    pub home: PathBuf,
    pub settings: Settings,
    pub library: Library,
    pub shaders: LiveShaders,
    /// The presets deleted since the window opened, the latest last.
    pub trashed: Vec<TrashedPreset>,
    /// The settings as this process last read or wrote them.
    saved_settings: Settings,
}

impl UserData {
    pub fn open(home: PathBuf, mut settings: Settings) -> Self {
        let saved_settings = settings.clone();
        settings.options = settings.options.within_limits();
        Self {
            library: Library::open(&home),
            shaders: LiveShaders::open(&home),
            trashed: Vec::new(),
            home,
            settings,
            saved_settings,
        }
    }

    /// Writes only the settings that have changed, so that another window's changes stay.
    pub fn save_settings(&mut self) -> Result<(), Problem> {
        self.settings
            .save_changes(&self.saved_settings, &self.home)?;
        self.saved_settings = self.settings.clone();
        Ok(())
    }
}
