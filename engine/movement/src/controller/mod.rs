//! The controller. `tick.rs` lists the steps of one tick, and each other file adds one to `Controller`.

mod collide_and_slide;
mod corner_nudge;
mod crouching;
mod follow_launch;
mod ground;
mod jump;
mod perform;
mod placement;
mod platforms;
mod reorient;
mod state;
mod steering;
mod step_up;
mod tick;
mod walls;

pub use placement::{place_body, refit_body};
pub use tick::{move_body, move_body_traced};
