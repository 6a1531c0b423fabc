//! Bot AI. A brain turns what its actor perceives into the same Intent that a keyboard makes, and
//! can do nothing else.
//!
//! `think` picks one of three behaviours: `guard` for enemies, `turf_player` and
//! `expedition_player` for astronauts. They share `perception`, `targeting`, `path_following` and
//! `controls`. All that a brain remembers between ticks is in `state`.

mod controls;
mod expedition_player;
mod guard;
mod noise;
mod path_following;
mod perception;
mod state;
mod targeting;
mod team_index;
mod think;
mod threat;
mod turf_climb;
mod turf_destination;
mod turf_fight;
mod turf_painting;
mod turf_path;
mod turf_player;
mod turf_situation;
mod turf_skill;

pub use perception::Perception;
pub use state::Brain;
pub use team_index::TeamIndex;
