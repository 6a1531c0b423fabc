//! Measurements and searches over the simulation. Every answer comes from running the real controller.
//!
//! - One jump: `jump_curve` measures it, `solve` finds parameters for it, `inert_ranges` finds those
//!   that do not matter, and `port` writes it out for other engines.
//! - Every move: `performance` runs its routine in a `practice_level`, `demonstration` shows that,
//!   `clearance` finds what it clears, and `metrics_sheet` gathers them all.
//! - One level: `reach` checks its hops, `what_if` replays the tape under other rules, and `history`
//!   explains the controller's recent ticks.
//! - Whole games: `autopilot` plays them, `playthrough` measures that, and `audit` checks generated ones.

mod audit;
mod auto_jump;
mod autopilot;
mod clearance;
mod course_generator;
mod demonstration;
mod history;
mod inert_ranges;
mod jump_curve;
mod metrics_sheet;
mod performance;
mod pitfalls;
mod planner;
mod playthrough;
mod port;
mod practice_level;
mod predicted_jump;
mod reach;
mod run_curves;
mod sample;
mod solve;
mod spring_flight;
mod turf_setup;
mod what_if;

pub use audit::audit;
pub use auto_jump::{AutoJump, AutoJumpInput};
pub use autopilot::Autopilot;
pub use clearance::Clearance;
pub use course_generator::generate_course;
pub use demonstration::Demonstration;
pub use history::History;
pub use inert_ranges::{InertRange, inert_ranges};
pub use jump_curve::{JumpCurve, JumpMetrics, Press, TAP_TICKS, Unmeasurable};
pub use metrics_sheet::{MetricsSheet, MoveRow, SHEET_COLUMNS, SheetArc, SheetColumn};
pub use performance::Performance;
pub use pitfalls::find_pitfalls;
pub use playthrough::{Playthrough, Stuck, play_through};
pub use port::Language;
pub use predicted_jump::{PredictedJump, predict_jump};
pub use reach::*;
pub use run_curves::{RunCurve, RunCurves};
pub use sample::ControllerSample;
pub use solve::{Solution, SolveRequest, Target};
pub use spring_flight::{SpringFlight, predict_spring};
pub use turf_setup::set_up_turf_match;
pub use what_if::{Landing, Trajectory};

#[cfg(test)]
mod tests;
