//! From real time, keys, the mouse and gamepads to ticks of the simulation.

mod bindings;
mod clock;
mod controls;
mod game;
mod mouse;
mod pad;

pub use bindings::{Binding, Bindings, Control};
pub use clock::Clock;
pub use controls::{Controls, Steering};
pub use game::Game;
pub use mouse::Mouse;
pub use pad::{Pad, PadEvent};
