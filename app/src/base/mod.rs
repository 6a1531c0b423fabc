//! What every other layer may use: background jobs, the profiler and the embedded assets.

pub mod builtin;
pub mod job;
pub mod profiler;
