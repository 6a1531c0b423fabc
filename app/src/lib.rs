//! The Apsis program: the editor's window, and the command line over the same engine.
//!
//! The modules are layers, and each imports only those listed before it. `tests/layers` holds the
//! exact rules.
//!
//! | Layer | Job |
//! |---|---|
//! | [`base`] | Background jobs, the profiler and the embedded assets |
//! | `ui` | The theme, widgets and toasts |
//! | [`input`] | Bindings, keys, the mouse and gamepads |
//! | [`storage`] | The user's data folder |
//! | [`document`] | The open scenario, its undo history and the selection |
//! | [`session`] | One running game, with its camera and meshes; the viewport and sound |
//! | [`game`] | The HUD, menus and records |
//! | [`editor`] | The panels and workspaces |
//! | [`shell`] | The window, its dialogs, and the one handler of commands |
//! | `cli` | The command line |

pub mod base;
mod cli;
pub mod document;
pub mod editor;
pub mod game;
pub mod input;
pub mod session;
pub mod shell;
pub mod storage;
mod ui;

pub use cli::run;
