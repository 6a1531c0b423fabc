//! The [`Scenario`], and every file format that Apsis reads or writes.
//!
//! - A [`Preset`] is one TOML file: a feel, a planet, a look, a cast or a whole scenario. The reader
//!   walks the file alongside the parameters' declarations, so every [`Problem`] names its line, its
//!   key and what is allowed there. Saving over a preset changes only the keys that were edited.
//! - A [`Recording`] is a scenario with the inputs and edits of one game.
//! - A [`Pack`] is a zip of a scenario with the files that it names. It is read in place.
//! - [`load_model`] imports a model. [`export_feel`], [`export_planet`], [`export_maps`] and
//!   [`export_level_glb`] write files for other programs.
//! - A [`GodotProject`] is a level with a port of the controller. A [`GodotUpdate`] writes it.
//! - A planet that is read from a file comes with the pixels of its image layers. After an edit,
//!   [`Scenario::load_height_maps`] brings them up to date.
//!
//! Every file is written through [`save`], which is atomic and refuses to replace a file of another
//! kind. Callers supply the paths and the built-in presets: this crate does not know where they are.

mod best_run;
pub mod budget;
mod cast_references;
mod course_id;
mod course_run;
mod disk;
mod feel_export;
mod file_kind;
mod file_stamp;
mod glb;
mod godot_export;
mod height_map_file;
mod in_place;
mod level_export;
mod model;
mod output;
mod pack;
mod paths;
mod planet_edits;
mod planet_export;
mod planet_files;
mod planet_materials;
mod png;
mod preset;
mod preset_io;
mod problem;
mod read;
mod read_value;
mod recording;
mod reference;
mod scenario;
mod sheet_export;
mod sheet_svg;
mod trace_csv;
mod unused;
mod write;

pub use best_run::BestRun;
pub use course_run::CourseRun;
pub use disk::read_text;
pub use feel_export::export_feel;
pub use file_kind::FileKind;
pub use file_stamp::FileStamp;
pub use godot_export::{ChangedFiles, GodotProject, GodotUpdate};
pub use height_map_file::{HEIGHT_MAP_EXTENSIONS, is_height_map_file, load_height_map};
pub use in_place::loses_comments;
pub use level_export::{LevelExport, export_level_glb};
pub use model::{
    LoadedModel, MODEL_EXTENSIONS, ModelError, ModelMeshes, ModelSource, is_model_file, load_model,
    read_obj,
};
pub use output::{Trash, check_output, move_file, save};
pub use pack::{Pack, PackedRun, Unpacked, check_pack_output, enclosing_pack, unpack, write_pack};
pub use paths::resolve_symlinks;
pub use planet_export::{MAX_MAP_WIDTH, check_maps, export_maps, export_planet};
pub use preset::{BuiltinPreset, Builtins, Preset, PresetKind, PresetType};
pub use problem::{Problem, Problems, closest_match};
pub use recording::{LoadHooks, Recording, Replay};
pub use reference::parameter_reference;
pub use scenario::Scenario;
pub use sheet_export::export_sheet;
pub use trace_csv::{collision_csv, trace_csv};
pub use write::objects_to_toml;

#[cfg(test)]
mod tests;
