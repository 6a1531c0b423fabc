//! Packs: zip files that hold a scenario with all the files that it names.
//!
//! A pack is read in place. A file in one has a path as if the pack were a folder, such as
//! `level.zip/models/rock.obj`, so the rest of the program treats it as any other file. Only
//! `disk.rs` and `paths.rs` tell the two apart, and the latter keeps a pack's references inside it.

pub(crate) mod archive;
mod collector;
pub(crate) mod contents;
pub(crate) mod entry_path;
mod named_files;
mod unpack;
mod write;

pub use contents::Pack;
pub use entry_path::enclosing_pack;
pub use unpack::{Unpacked, unpack};
pub use write::{PackedRun, check_pack_output, write_pack};
