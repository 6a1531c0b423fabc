//! The search for inputs that take a body from a region to another place.
//!
//! `timing` picks moments in the motion of the two, and `crossing` proposes where to leave and where to land.
//! `approach` gets to the start of a `run_up`, and `attempt` flies techniques from tick after tick of that. `search`
//! orders those tries, `airborne` does the same for a body that is off the ground already, and `margin`
//! and `window` measure how much a hop forgives.

mod airborne;
mod approach;
mod attempt;
mod crossing;
mod effort;
mod gap;
mod margin;
mod measure;
mod run_up;
mod seam;
mod search;
mod timing;
mod walls;
mod way_round;
mod window;

pub use effort::Effort;
pub use margin::MAX_MARGIN;
pub use measure::{Hop, HopMeasure};
pub(crate) use timing::MAX_WAIT_TICKS;
pub use window::MAX_WINDOW;
