//! Small random courses, each a chain of sections that are sized to what its feel can do.

mod abilities;
mod course;
mod endings;
mod generate;
mod gravity;
mod pieces;
mod planet;
mod terrain;

pub use generate::{RandomLevel, random_level};
