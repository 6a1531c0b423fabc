//! Keys, the mouse and gamepads, and the Intent that they make for each tick.

mod bindings;
mod controls;
mod gamepad;
mod mouse;
mod prompts;

pub use bindings::{Binding, Bindings, Control};
pub use controls::{Controls, Steering};
pub use gamepad::{Gamepad, GamepadEvent};
pub use mouse::Mouse;
pub use prompts::Prompts;
