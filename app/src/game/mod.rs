//! What a player sees besides the world: the HUD, the menus and the records.
//!
//! It knows nothing of the editor or the document. It reads a [`RunningGame`], and the menus ask
//! for anything else with a [`MenuRequest`].

pub mod backdrop;
pub mod captions;
mod cards;
mod finish;
mod hud;
mod medals;
mod menus;
mod records;
mod results;
mod running;
mod solar_system;
mod style;
mod titles;

pub use cards::GameCards;
pub use hud::{Hud, HudContext};
pub use menus::{MenuContext, MenuRequest, Menus, Page};
pub use records::Records;
pub use running::{RunningGame, StandaloneGame};
pub use style::install_fonts;
