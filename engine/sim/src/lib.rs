//! The rules of Apsis. No screen, speaker, disk or clock.
//!
//! [`Rules`] are a [`Feel`], a [`Cast`] and a [`Layout`]. A [`World`] holds everything that changes
//! during play: actors, projectiles, paint and the score. Only a [`Timeline`] changes it, and tapes
//! every [`Intent`] and edit, so that any tick can be had again, to the bit.
//!
//! The controller, levels, navigation and the catalog are crates beneath this one, and are exported from here too.

#![warn(clippy::disallowed_methods, clippy::disallowed_types)]

mod actor;
mod actor_step;
mod beacons;
mod brain;
mod cast;
mod event;
pub mod expedition;
mod fight;
mod fighter;
mod flip;
mod gait;
mod loadout;
mod nav_cache;
mod parallel;
mod progress;
mod random;
mod refusal;
mod reward;
mod rules;
mod state;
mod tape;
mod timeline;
mod world;

pub use apsis_catalog::*;
pub use apsis_level::*;
pub use apsis_movement::*;
pub use apsis_nav as nav;

pub use actor::Actor;
pub use beacons::{BeaconState, Beacons, can_paint_ring, floor_near, paintable_floor};
pub use brain::*;
pub use cast::*;
pub use event::{Event, EventKind};
pub use fight::*;
pub use fighter::*;
pub use flip::{Flip, FlipKind};
pub use gait::Gait;
pub use loadout::{FiringSequence, Loadout};
pub use nav_cache::NavCache;
pub use progress::{LessonProgress, Outcome, Progress};
pub use refusal::TriedStep;
pub use reward::RewardOffer;
pub use rules::{Rules, Stages};
pub use state::State;
pub use tape::{Change, Tape};
pub use timeline::{Marker, MarkerKind, PreviousTick, Timeline};
pub use world::{Cheats, World};

#[cfg(test)]
mod tests;
