//! Finds the scenario, the runs and the thumbnail in a pack.

use super::archive::Archive;
use super::entry_path::enclosing_pack;
use crate::disk::{file_size, read_bytes};
use crate::paths::lowercase_extension;
use crate::problem::Problem;
use image::{ImageFormat, ImageReader, Limits, RgbaImage};
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

pub(super) const SCENARIO: &str = "scenario.toml";
pub(super) const RECORDING: &str = "recording.apsis";
pub(super) const BEST_RUN: &str = "best-run.apsis";
pub(super) const THUMBNAIL: &str = "thumbnail.png";

const MAX_THUMBNAIL_MB: u64 = 8;
const MAX_THUMBNAIL_SIDE: u32 = 1024;

/// The paths of a pack's main files. Each goes through the pack's own, as if that were a folder.
#[derive(Clone, Debug, PartialEq)]
pub struct Pack {
    pub scenario: PathBuf,
    /// Only a packed recording has one.
    pub recording: Option<PathBuf>,
    /// The author's fastest run of the course.
    pub best_run: Option<PathBuf>,
}

impl Pack {
    pub const EXTENSION: &str = "zip";

    pub fn has_extension(path: &Path) -> bool {
        lowercase_extension(path) == Self::EXTENSION
    }

    /// Whether there is a zip file at a path, either by its extension or by its first bytes.
    pub fn is_pack_file(path: &Path) -> bool {
        let mut signature = [0; 4];
        let mut read_signature = || File::open(path)?.read_exact(&mut signature);
        path.is_file()
            && (Self::has_extension(path)
                || read_signature().is_ok() && signature == *b"PK\x03\x04")
    }

    /// Reads only the zip's listing.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let scenario = find_scenario(&*Archive::open(path)?)
            .map_err(|message| Problem::new(path.display(), message))?;
        let beside = |name| {
            let file = scenario.with_file_name(name);
            file_size(&file).is_ok().then_some(file)
        };
        Ok(Self {
            recording: beside(RECORDING),
            best_run: beside(BEST_RUN),
            scenario,
        })
    }

    /// The file that holds the preset at a path: a pack's scenario, or else the file itself.
    pub fn preset_file(path: &Path) -> Result<PathBuf, Problem> {
        if !Self::is_pack_file(path) {
            return Ok(path.to_owned());
        }
        Ok(Self::open(path)?.scenario)
    }

    /// The same for a recording. A pack's best run serves if it has no other.
    pub(crate) fn recording_file(path: &Path) -> Result<PathBuf, Problem> {
        if !Self::is_pack_file(path) {
            return Ok(path.to_owned());
        }
        let pack = Self::open(path)?;
        let message = "is a pack with neither a recording nor a best run";
        let file = pack.recording.or(pack.best_run);
        file.ok_or_else(|| Problem::new(path.display(), message))
    }

    /// The best run of the pack that a path names or leads into, if there is such a pack and run.
    pub fn best_run_in(path: &Path) -> Option<PathBuf> {
        let pack = enclosing_pack(path).unwrap_or(path);
        Self::is_pack_file(pack).then(|| Self::open(pack).ok()?.best_run)?
    }

    /// `None` if it has none that can be read.
    pub fn thumbnail(&self) -> Option<RgbaImage> {
        let bytes = read_bytes(&self.scenario.with_file_name(THUMBNAIL), MAX_THUMBNAIL_MB).ok()?;
        let mut limits = Limits::default();
        limits.max_image_width = Some(MAX_THUMBNAIL_SIDE);
        limits.max_image_height = Some(MAX_THUMBNAIL_SIDE);
        let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
        reader.limits(limits);
        Some(reader.decode().ok()?.into_rgba8())
    }
}

/// It is among the TOML files that are nearest the top, as a file manager zips a folder with the
/// folder itself. If there is only one of them, its name does not matter.
fn find_scenario(archive: &Archive) -> Result<PathBuf, String> {
    let depth = |path: &PathBuf| path.components().count();
    let is_named = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default();
        name.eq_ignore_ascii_case(SCENARIO)
    };
    let mut files: Vec<PathBuf> = archive.paths().collect();
    files.retain(|path| lowercase_extension(path) == "toml");
    if files.iter().any(is_named) {
        files.retain(is_named);
    }
    let top = files.iter().map(depth).min();
    files.retain(|path| Some(depth(path)) == top);
    match &files[..] {
        [] => Err(format!("is a zip with no {SCENARIO}, so it is not a pack")),
        [file] => Ok(file.clone()),
        several => Err(format!(
            "has {} files that could be its scenario; name just one of them {SCENARIO}",
            several.len()
        )),
    }
}
