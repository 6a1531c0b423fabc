//! Hand work: stamps, paths and strokes, applied in order to the ground beneath them.

mod bounds_list;
mod detail;
mod line;
mod paths;
mod stack;
mod stamps;
mod strokes;

pub(crate) use line::rounded;
pub(crate) use stack::{Feature, Foundation, Source, Stack};
pub(crate) use stamps::FLAT_EDGE;
pub(crate) use strokes::PlacedStroke;
