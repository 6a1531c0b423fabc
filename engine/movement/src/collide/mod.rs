//! The narrow phase: a capsule against boxes, other convex shapes and triangles.

mod capsule;
mod contact;
mod convex;
mod cuboid;
mod ray_span;
mod shape;
mod trace;
mod triangle;

pub use capsule::Capsule;
pub use contact::{Contact, RayHit, RayIntersection, Solid};
pub use convex::{Convex, ConvexKind};
pub use cuboid::{Cuboid, PreciseCuboid};
pub use shape::Shape;
pub use trace::{CollisionTrace, Depenetration};
pub(crate) use triangle::Triangle;
