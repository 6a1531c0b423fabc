//! The crate's tests.

mod features;
mod geometry;
mod support;
