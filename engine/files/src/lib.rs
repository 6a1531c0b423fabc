//! The [`Scenario`] as a whole, and everything that is read from or written to a file.
//!
//! A [`Preset`] is one TOML file. Reading walks the file beside the parameters' own declarations,
//! so every [`Problem`] names its line and key, and what is allowed there. This crate is handed
//! paths and built-in presets; it does not know where they live.

pub mod budget;
mod course_id;
mod disk;
mod export;
mod file_kind;
mod in_place;
mod obj;
mod output;
mod paths;
mod planet;
mod preset;
mod problem;
mod read;
mod recording;
mod reference;
mod scenario;
mod table;
mod unused;
mod write;

pub use disk::{Stamp, read_text};
pub use export::export_feel;
pub use file_kind::FileKind;
pub use in_place::loses_comments;
pub use obj::{Obj, ObjFile, load_obj, read_obj};
pub use output::{Trash, check_output, move_file, save};
pub use paths::link_target;
pub use planet::{WIDEST_MAP, check_maps, export_maps, export_planet};
pub use preset::{Builtins, Kind, Part, Preset};
pub use problem::{Problem, Problems, nearest};
pub use recording::{Recording, Staging};
pub use reference::parameter_reference;
pub use scenario::Scenario;
pub use table::{collision_csv, trace_csv};

#[cfg(test)]
mod tests;
