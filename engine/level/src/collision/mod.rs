//! The shapes that a level collides as, and the broad phase over them.

mod broad_phase;
mod carrier;
mod collider;
mod landmark_mesh;
mod mesh;
mod motion;
mod planet;
mod primitive;
mod scenery_parts;
mod scenery_shape;
mod solid_scenery;
mod stairs;

pub use broad_phase::BroadPhase;
pub use carrier::Displacement;
pub(crate) use carrier::{Carrier, Carriers};
pub(crate) use collider::Collider;
pub(crate) use collider::PlacedMesh;
pub(crate) use landmark_mesh::LandmarkMesh;
pub(crate) use mesh::may_meet;
pub use mesh::{CollisionMesh, CollisionMeshes};
pub use motion::{Motion, Waypoint};
pub use planet::PlanetCollider;
pub use primitive::{Primitive, SurfacePoint};
pub use scenery_shape::{SceneryPiece, SceneryShape};
pub(crate) use solid_scenery::SolidScenery;
pub use stairs::Stairs;
