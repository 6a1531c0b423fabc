//! Questions asked of the simulation. Every answer comes from running the real controller.

mod flight;
mod history;
mod measure;
mod script;

pub use flight::{Flight, jump_from};
pub use history::{History, Sample};
pub use measure::{Curve, Figures, NeverLands, Press, TAP_TICKS};
pub use script::{Action, Drill, Hold, held_intent};

#[cfg(test)]
mod tests;
