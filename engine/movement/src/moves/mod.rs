//! The optional moves. Each is one file that implements [`Move`].

mod dash;
mod definition;
mod dive;

pub use dash::Dash;
pub(crate) use definition::{Move, MoveContext, Transition};
pub(crate) use dive::Dive;
