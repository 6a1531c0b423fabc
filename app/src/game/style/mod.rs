//! How the HUD and the menus look: their colours, type and icons, and the painter that draws them.

mod drawings;
pub mod icons;
mod label;
mod painter;
pub mod palette;
mod truetype;
mod typeface;

pub use drawings::Drawing;
pub use painter::HudPainter;
pub use typeface::{Face, install_fonts};
