//! The crate's tests.

mod bases;
mod features;
mod geometry;
mod hand_work;
mod sculpt_edits;
mod support;
mod weathering;
