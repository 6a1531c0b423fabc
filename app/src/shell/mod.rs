//! The window: the eframe [`App`], its dialogs, and the one handler of the editor's commands.
//!
//! `App` only connects parts that each have one job. `frame.rs` gives the order in which they run,
//! and `handler.rs` says what each command does.

mod app;
mod dialogs;
mod file_context;
mod frame;
mod fullscreen;
mod gamepad;
mod godot_export;
mod handler;
mod height_maps;
mod hot_reload;
mod input;
mod launch;
mod messages;
mod name_dialog;
mod opening;
mod pack_preview;
mod path_dialog;
mod play_mode;
mod presets;
mod project;
mod racing;
mod recordings;
mod requests;
mod row_cursor;
mod saving;
mod viewport;
mod window;

pub use app::App;
pub use launch::{Launch, LaunchPreset, StartScreen};
pub use play_mode::PlayMode;
pub use project::Project;
pub use window::{open_window, open_window_with};
