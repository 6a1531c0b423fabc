//! The engine with the presets that ship, and with no window, GPU or command line.

mod budgets;
mod builtin;
mod courses;
mod enemies;
mod expedition;
mod fight_rig;
mod game_rules;
mod limits;
mod mashing;
mod meshes;
mod metrics;
mod move_figures;
mod move_rig;
mod moves;
mod object_ids;
mod recordings;
mod regressions;
mod released;
mod shipped;
mod solving;
mod sound;
mod turf;
mod unused;
mod weapons;
