//! The shapes that a level collides as, and the broad phase over them.

mod broad_phase;
mod collider;
mod mesh;
mod motion;
mod planet;

pub use broad_phase::BroadPhase;
pub(crate) use collider::Collider;
pub(crate) use collider::PlacedMesh;
pub use mesh::{CollisionMesh, CollisionMeshes};
pub use motion::{Motion, Waypoint};
pub use planet::PlanetCollider;
