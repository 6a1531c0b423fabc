//! The navigation mesh: the floors of a level as cells, joined where a body can walk between them.
//!
//! Each solid gives a patch. The faces of a box, a shape or a model are halved until each cell is clear
//! of obstacles or as small as the body, so an open floor is one cell and a doorway is many. A planet
//! has cells spread evenly over it, which are divided in the same way. Cells that can be walked between
//! make a [`Region`], whatever solids they are on.
//!
//! The mesh only guides. Whether a body gets anywhere is always asked of the controller.

mod a_star;
mod build;
mod cell;
mod clearance;
mod faces;
mod floor_queries;
mod jump_edges;
mod ledges;
mod nav_mesh;
mod node;
mod point_index;
mod reachability;
mod region;
mod settings;
mod solid_patch;
mod spawn_points;
mod terrain_patch;
mod walk_edges;
mod wall;
mod wall_links;
mod waypoints;

pub(crate) use build::EarlierMesh;
pub use nav_mesh::NavMesh;
pub use node::{NavEdge, NavNode};
pub use reachability::Reachability;
pub(crate) use region::Ledge;
pub use region::Region;
pub use wall::Wall;
pub(crate) use waypoints::Waypoint;
