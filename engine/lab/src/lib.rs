//! Questions asked of the simulation. Every answer comes from running the real controller.

mod autopilot;
mod flight;
mod history;
mod measure;
mod reach;
mod script;

pub use autopilot::Autopilot;
pub use flight::{Flight, jump_from};
pub use history::{History, Sample};
pub use measure::{Curve, Figures, NeverLands, Press, TAP_TICKS};
pub use reach::{Judged, Reach, TIGHT_MARGIN, Verdict};
pub use script::{Action, Drill, Hold, held_intent};

#[cfg(test)]
mod tests;
