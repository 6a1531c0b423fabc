//! The Apsis program: the editor's window, and the command line over the same engine.
//!
//! [`store`] knows where files live, [`play`] turns real time and keys into ticks, and [`editor`]
//! is the window, with one of the `workspaces` in it.

pub mod builtin;
mod cli;
pub mod document;
pub mod editor;
mod loading;
pub mod play;
pub mod profile;
pub mod store;
pub mod things;
mod thumbnails;
mod widgets;
pub mod window;
mod worker;
mod workspaces;

pub use cli::run;
pub use workspaces::Tab;
