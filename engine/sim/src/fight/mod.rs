//! Combat. A weapon is a firing pattern, a projectile and a list of effects; pickups and
//! teleporters give the same effects.
//!
//! Before the move, `charge` takes from each intent what a charge or a stun rules out, and `flight` holds
//! fliers up. After it come `separation`, and then `charge`, `strike`, `firing`, `projectile_update`,
//! `triggers` and `harm`. Those queue effects, as `stomp` does during the move, and `apply` then
//! carries them out in order.

mod aim;
mod apply;
mod broadphase;
mod charge;
mod damage;
mod death;
mod effect;
mod firing;
mod flight;
mod harm;
mod minion;
mod projectile;
mod projectile_update;
mod regeneration;
mod separation;
mod shield;
mod stagger;
mod stomp;
mod strike;
mod triggers;
mod volley;

pub(crate) use broadphase::Broadphase;
pub(crate) use effect::{Effect, PendingEffect};
pub use flight::SWOOP_ALTITUDE;
pub use projectile::Projectile;
pub use stomp::{StompForecast, StompTargets};
pub(crate) use triggers::FiredTrigger;
