//! Combat. A weapon is a firing pattern, a projectile and a list of effects; pickups and
//! teleporters give the same effects.
//!
//! Each tick runs `separation`, `firing`, `projectile_update` and `triggers`. The last three queue
//! effects, as `harm` does after them and `stomp` during the move, and
//! `apply` then carries them out in order.

mod aim;
mod apply;
mod broadphase;
mod damage;
mod death;
mod effect;
mod firing;
mod harm;
mod minion;
mod projectile;
mod projectile_update;
mod regeneration;
mod separation;
mod stomp;
mod triggers;
mod volley;

pub(crate) use broadphase::Broadphase;
pub(crate) use effect::{Effect, PendingEffect};
pub use projectile::Projectile;
pub use stomp::{StompForecast, StompTargets};
pub(crate) use triggers::FiredTrigger;
