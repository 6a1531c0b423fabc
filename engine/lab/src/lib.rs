//! Questions asked of the simulation. Every answer comes from running the real controller.

mod autopilot;
mod course;
mod dead;
mod flight;
mod history;
mod measure;
mod port;
mod reach;
mod replay;
mod script;
mod soak;
mod solve;
mod teams;
mod what_if;

pub use autopilot::Autopilot;
pub use course::course;
pub use dead::{Dead, dead_ranges};
pub use flight::{Flight, jump_from};
pub use history::{History, Sample};
pub use measure::{Curve, Figures, NeverLands, Press, TAP_TICKS};
pub use port::Language;
pub use reach::{Judged, Reach, TIGHT_MARGIN, Verdict};
pub use script::{Action, Drill, Hold, held_intent};
pub use soak::{Played, audit, play_through};
pub use solve::{Answer, SOLVER_KEYS, Target, Wish};
pub use teams::with_two_teams;
pub use what_if::Take;

#[cfg(test)]
mod tests;
