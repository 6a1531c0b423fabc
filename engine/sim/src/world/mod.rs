//! Everything that changes during play. `tick.rs` lists the phases of a tick, and each other file adds
//! one group of methods to [`World`].

mod beacons;
mod crumble;
mod data;
mod edits;
mod lessons;
mod objectives;
mod respawn;
mod rewards;
mod spawn;
mod tick;
mod weather;

pub(crate) use data::TickContext;
pub use data::{Cheats, World};
