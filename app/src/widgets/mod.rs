//! The editor's own widgets, and its one theme.

pub mod buttons;
pub mod fields;
pub mod gradient;
pub mod plot;
pub mod rows;
pub mod slider;
pub mod theme;
