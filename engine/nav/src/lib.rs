//! Navigation. It knows the level and the controller, and nothing of actors, bots or the world.
//!
//! There are two structures. `grid` covers walkable ground with nodes a stride apart, which bots
//! search with A* and the expedition generator places things on. `graph` has one node for each
//! [`Platform`], and depends on the level alone. Whether a feel can cross one of its links is asked
//! of a [`Hop`], which searches for buttons to press, and `route` chains hops from a body to the goal.
//!
//! Every yes comes with the [`InputSequence`] that shows it. A no means that the search found
//! nothing, so a margin can fall short of what a perfect player manages but never overstates it.

#![warn(clippy::disallowed_methods, clippy::disallowed_types)]

mod anchored_point;
mod bounding_sphere;
mod cancel;
mod find_platforms;
mod graph;
mod grid;
mod hop;
mod input_sequence;
mod jump_policy;
mod platform;
mod route;
mod shape_floors;
mod steering;
mod top_face;
mod walk;

pub use anchored_point::AnchoredPoint;
pub use cancel::CancelCheck;
pub use graph::{PlatformGraph, PlatformLink};
pub use grid::{NavEdge, NavGrid, NavNode, Reachability};
pub use hop::{Hop, MAX_MARGIN, Proof};
pub use input_sequence::InputSequence;
pub use jump_policy::ExtraMoves;
pub use platform::Platform;
pub use route::{Route, can_reach_goal, find_route};
