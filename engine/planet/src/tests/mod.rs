//! The crate's tests.

mod bases;
mod features;
mod geometry;
mod sculpt_edits;
mod support;
