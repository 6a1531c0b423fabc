//! The rules of Apsis. No screen, speaker, disk or clock.
//!
//! [`Rules`] are a [`Feel`], a [`Cast`] and a [`Layout`]. A layout is built into a [`Level`], which answers
//! what a capsule touches. [`move_body`] moves one [`Body`] through a level for one tick and needs
//! nothing else. A [`World`] holds the actors and the run, and only a [`Timeline`] changes it,
//! taping every [`Intent`] and edit so that any tick can be had again, to the bit.

#![warn(clippy::disallowed_methods, clippy::disallowed_types)]

mod actor;
mod body;
mod brain;
mod cast;
mod collide;
mod event;
pub mod expedition;
mod feel;
mod fight;
mod gait;
mod intent;
mod judge;
mod level;
mod mover;
pub mod nav;
mod paint;
mod parallel;
mod random;
mod rules;
mod timeline;
mod world;

pub use actor::{Actor, Fighter, Guns, Pull};
pub use body::{Body, Jumping, Lift, Modifiers};
pub use brain::{Brain, Senses, Sides};
pub use cast::*;
pub use collide::{Capsule, Contact, Cuboid, Notes, Push, Solid};
pub use event::{Event, Happening};
pub use feel::{Assist, Dash, Feel, Juice, Jump, Run};
pub use fight::{PICKUP_REACH, Projectile, TELEPORTER_RADIUS};
pub use gait::Gait;
pub use intent::{Button, Buttons, Intent};
pub use judge::{Outcome, Progress};
pub use level::*;
pub use mover::{Explanation, Footing, Moved, Refusal, explain_move, move_body};
pub use paint::{Paint, Sheet, Sheets, Splat, TILE, Tile, TilePlace};
pub use rules::{Rules, Stages};
pub use timeline::{Change, Earlier, Mark, Marker, State, Tape, Timeline};
pub use world::{Shelter, World};

pub const TICKS_PER_SECOND: f32 = 60.0;
/// The length of a tick, in seconds.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND;

/// The nearest whole number of ticks.
pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND).round() as u32
}

pub fn seconds(ticks: u32) -> f32 {
    ticks as f32 / TICKS_PER_SECOND
}

/// A 64-bit FNV-1a hash, which unlike the standard one is the same in every release.
pub fn fingerprint(text: &str) -> u64 {
    fingerprint_of_bytes(text.bytes())
}

fn fingerprint_of_bytes(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

#[cfg(test)]
mod tests;
