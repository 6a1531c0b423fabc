//! The solver: finds parameters that give a move a wanted height, time, distance or speed.
//!
//! It runs Levenberg-Marquardt on the real controller's curve. Each step is the smallest that would
//! do, so the answer stays near where it began. Only if that fails does it change the pulse count,
//! then the momentum, and then restart from random points.

mod levenberg_marquardt;
mod objective;
mod request;
mod restarts;
mod target;
mod variables;

pub use request::{Solution, SolveRequest};
pub use target::Target;
