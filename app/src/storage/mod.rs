//! The user's data folder, and what is kept in it.

mod authors;
pub mod best_runs;
pub mod crash;
mod file_names;
mod folders;
mod library;
mod persistent;
mod preset;
mod recovery;
mod settings;
mod shaders;
mod statistics;
mod user_data;
mod watch;

pub use authors::{Author, BUILTIN_RUNS, Origin};
pub use file_names::{file_stem, name_of_file};
pub use folders::{home, trash};
pub use library::{Library, TrashedPreset};
pub use persistent::Persistent;
pub use preset::{LoadedPreset, PresetEntry};
pub use recovery::{RecoveredWork, Recovery, UnsavedWork};
pub use settings::{GhostSetting, Options, PanelSettings, QualitySetting, SettingChange, Settings};
pub use shaders::{LiveShaders, read_shader};
pub use statistics::{RunRecord, Statistics};
pub use user_data::UserData;
pub use watch::FolderWatcher;
