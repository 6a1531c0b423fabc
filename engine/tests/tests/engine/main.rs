//! The engine with the presets that ship, and with no window, GPU or command line.

mod budgets;
mod builtin;
mod courses;
mod expedition;
mod fights;
mod game_rules;
mod limits;
mod meshes;
mod object_ids;
mod recordings;
mod released;
mod results;
mod shipped;
mod solving;
mod sound;
mod turf;
mod unused;
