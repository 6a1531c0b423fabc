//! The theme, and widgets that know nothing of the document or the game.

mod arithmetic;
pub mod buttons;
mod field_notice;
pub mod fields;
pub mod fine_drag;
pub mod footer;
pub mod format;
pub mod gradient;
pub mod modal;
pub mod plot;
pub mod projection;
pub mod rows;
pub mod slider;
pub mod theme;
pub mod time_zoom;
pub mod toasts;
