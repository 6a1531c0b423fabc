//! From real time, keys and the mouse to ticks of the simulation.

mod clock;
mod controls;
mod game;
mod mouse;

pub use clock::Clock;
pub use controls::{Controls, Steering};
pub use game::Game;
pub use mouse::Mouse;
