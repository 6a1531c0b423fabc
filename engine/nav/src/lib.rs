//! Navigation. It knows the level and the step function, and nothing of actors, bots or the world.
//!
//! - A [`NavMesh`] has the floors of every solid, and the [`Region`]s that can be walked. Bots search it
//!   with A*, and the expedition generator places things on it.
//! - A [`Repertoire`] has what a feel can do in one jump. It is put together from the routines that the
//!   moves declare, and measured by performing each combination.
//! - A [`Navigator`] holds the two, and its [`Pilot`] searches for the inputs of one [`Hop`], and measures it.
//! - A [`PlaceGraph`] says which places are near which, and a [`RouteSearch`] chains hops from a body to
//!   the goal. Where no hop that it plans works, it explores with random ones.
//!
//! Every yes comes with the [`InputSequence`] that shows it. A no means that the search found nothing.
//! Effort is counted in simulated ticks, so that an answer is the same on every machine.

#![warn(clippy::disallowed_methods, clippy::disallowed_types)]

mod anchored_point;
mod ballistic_arc;
mod box_tree;
mod cancel;
mod flight;
mod graph;
mod ground_survey;
mod hop;
mod input_sequence;
mod maneuver;
mod mesh;
mod move_set;
mod navigator;
mod range;
mod repertoire;
mod route;
mod steering;
mod walk;

pub use ballistic_arc::BallisticArc;
pub use cancel::CancelCheck;
pub use graph::PlaceGraph;
pub use hop::{Effort, Hop, HopMeasure, MAX_MARGIN, MAX_WINDOW};
pub use input_sequence::{InputSequence, PathPoint, RunState, Runner};
pub use mesh::{NavEdge, NavMesh, NavNode, Reachability, Region, Wall};
pub use move_set::MoveSet;
pub use navigator::{Navigator, Pilot, Place};
pub use parry3d::bounding_volume::{Aabb, BoundingVolume};
pub use repertoire::{Repertoire, Technique};
pub use route::{Route, RouteSearch, SearchEnd, can_reach_goal};
