//! Fighting. A weapon is a firing pattern, a projectile and a list of effects; pickups and
//! teleporters deliver the same effects.

mod crowd;
mod effects;
mod firing;
mod projectile;

pub(crate) use crowd::Crowd;
pub use effects::{PICKUP_REACH, TELEPORTER_RADIUS};
pub use projectile::Projectile;
