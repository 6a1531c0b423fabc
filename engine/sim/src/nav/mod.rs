//! The navigation graph: walkable patches, and hops between them that `move_body` has proved.
//!
//! A [`Graph`] depends on the level alone. Whether a feel can make one of its links is asked of a
//! [`Hop`], which searches for buttons to press, and a [`route`] chains hops from where a body is
//! to the goal. Every yes comes with the [`Trip`] that shows it. A no means that the search found
//! nothing, so a margin can fall short of what a perfect player manages but never overstates it.

mod flight;
mod graph;
mod ground;
mod hop;
mod lane;
mod patch;
mod route;
mod trip;
mod walk;

pub use flight::Moves;
pub use graph::{Graph, Link};
pub use ground::{Access, Ground, Standing, Way};
pub use hop::{Hop, MARGIN_LIMIT, Proof};
pub use patch::{Patch, Spot};
pub use route::{Route, route};
pub use trip::Trip;
pub(crate) use trip::way_between;

/// Asked now and then during a search; true gives it up.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);
