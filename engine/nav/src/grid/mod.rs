//! The navigation grid: nodes a stride apart on a planet or on a level's boxes, and the edges between them.
//!
//! Neighbours on ground that is not too steep are joined by walking. Regions that this leaves apart
//! are joined where a jump or a drop, run through the controller, gets from one to the other.

mod a_star;
mod build;
mod jump_edges;
mod nodes;
mod reachability;
mod sample;
mod spawn_points;
mod walk_edges;

pub use nodes::{NavEdge, NavGrid, NavNode};
pub use reachability::Reachability;
