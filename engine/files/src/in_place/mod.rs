//! Saves over a preset by changing only the keys that were edited, so that its comments, its order
//! and its `preset` lines survive.

mod list_layout;
mod matching;
mod patch;
mod preset_lines;
mod text;

pub(crate) use patch::{Versions, edit_text};
pub(crate) use preset_lines::rebase_preset_lines;
pub use text::loses_comments;
