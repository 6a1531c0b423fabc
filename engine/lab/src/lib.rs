//! Measurements and searches over the simulation. Every answer comes from running the real controller.
//!
//! - One jump: `jump_curve` measures it, `solve` finds parameters for it, `inert_ranges` finds those
//!   that do not matter, and `port` writes it out for other engines.
//! - One level: `reach` checks its hops, `what_if` replays the tape under other rules, and `history`
//!   explains the controller's recent ticks.
//! - Whole games: `autopilot` plays them, `playthrough` measures that, and `audit` checks generated ones.

mod audit;
mod auto_jump;
mod autopilot;
mod course_generator;
mod history;
mod inert_ranges;
mod jump_curve;
mod pitfalls;
mod playthrough;
mod port;
mod predicted_jump;
mod reach;
mod replay;
mod sample;
mod solve;
mod spring_flight;
mod turf_setup;
mod what_if;

pub use audit::audit;
pub use auto_jump::{AutoJump, AutoJumpInput};
pub use autopilot::Autopilot;
pub use course_generator::generate_course;
pub use history::History;
pub use inert_ranges::{InertRange, inert_ranges};
pub use jump_curve::{JumpCurve, JumpMetrics, NeverLands, Press, TAP_TICKS};
pub use pitfalls::find_pitfalls;
pub use playthrough::{Playthrough, Stuck, play_through};
pub use port::Language;
pub use predicted_jump::{PredictedJump, predict_jump};
pub use reach::{HopReport, Reach, TIGHT_MARGIN, Verdict};
pub use sample::ControllerSample;
pub use solve::{SOLVER_KEYS, Solution, SolveRequest, Target};
pub use spring_flight::{SpringFlight, predict_spring};
pub use turf_setup::set_up_turf_match;
pub use what_if::{Landing, Trajectory};

#[cfg(test)]
mod tests;
