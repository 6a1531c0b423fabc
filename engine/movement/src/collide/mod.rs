//! The narrow phase: a capsule against boxes and triangles.

mod capsule;
mod contact;
mod cuboid;
mod shape;
mod trace;
mod triangle;

pub use capsule::Capsule;
pub use contact::{Contact, RayHit, RayIntersection, Solid};
pub use cuboid::Cuboid;
pub use shape::Shape;
pub use trace::{CollisionTrace, Depenetration};
pub(crate) use triangle::Triangle;
