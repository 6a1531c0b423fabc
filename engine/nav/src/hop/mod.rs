//! The search for inputs that take a body from one platform to another.
//!
//! `gap` measures how the two lie at moments through their motion, `approach` proposes lines to run
//! along, and `attempt` tries take-offs and jumps on one line through the real controller. `search`
//! orders those tries, `spring` rides a spring, and `margin` repeats the search with the target moved.

mod approach;
mod attempt;
mod gap;
mod margin;
mod problem;
mod search;
mod spring;

pub use margin::MAX_MARGIN;
pub use problem::Hop;
pub use search::Proof;
