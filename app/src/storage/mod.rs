//! The user's data folder, and what is kept in it.

pub mod crash;
mod folders;
mod library;
mod persistent;
mod recovery;
mod settings;
mod shaders;
mod statistics;
mod user_data;
mod watch;

pub use folders::{home, trash};
pub use library::{Library, LoadedPreset, PresetEntry, TrashedPreset, file_stem};
pub use persistent::Persistent;
pub use recovery::{RecoveredWork, Recovery, UnsavedWork};
pub use settings::{Options, PanelSettings, QualitySetting, SettingChange, Settings};
pub use shaders::LiveShaders;
pub use statistics::{RunRecord, Statistics};
pub use user_data::UserData;
pub use watch::FolderWatcher;
