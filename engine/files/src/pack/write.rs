//! Writes a pack.

use super::archive::{COMMENT, check_limits};
use super::collector::Collector;
use super::contents::{BEST_RUN, RECORDING, SCENARIO, THUMBNAIL};
use super::entry_path::enclosing_pack;
use super::named_files::NamedFiles;
use crate::file_kind::FileKind;
use crate::output::{check_output, save};
use crate::paths::{lowercase_extension, resolve_symlinks};
use crate::preset::Preset;
use crate::problem::Problem;
use crate::recording::Recording;
use crate::scenario::Scenario;
use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Display;
use std::io::{Cursor, Write};
use std::path::Path;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// Deflate gains nothing on these.
const COMPRESSED_EXTENSIONS: [&str; 3] = ["png", "jpg", "jpeg"];
/// From 1 to 9. On meshes, higher levels take several times as long to save a few percent.
const DEFLATE_LEVEL: i64 = 3;

/// A recording that goes in a pack.
pub enum PackedRun {
    /// The pack opens as its scenario, and this is the run to beat.
    Best(Recording),
    /// The pack opens as this recording.
    Recording(Recording),
}

/// Checks that a pack of this scenario may be written at `path`.
pub fn check_pack_output(scenario: &Scenario, path: &Path) -> Result<(), Problem> {
    check_output(path, FileKind::Pack)?;
    // The files would change under a level that is still open, as a new pack names them afresh.
    let mut files = NamedFiles::default();
    files.add_layout(&scenario.layout);
    let target = resolve_symlinks(path);
    let mut packs = files
        .0
        .keys()
        .filter_map(|file| enclosing_pack(file.as_ref()));
    if packs.any(|pack| resolve_symlinks(pack) == target) {
        let message = "holds this level's own models or images, so it was not replaced; \
                       choose another name, or save the scenario first";
        return Err(Problem::new(path.display(), message));
    }
    Ok(())
}

/// `thumbnail` is a PNG file. If a model or a height map cannot be read, nothing is written.
pub fn write_pack(
    scenario: &Scenario,
    run: Option<&PackedRun>,
    thumbnail: &[u8],
    path: &Path,
) -> Result<(), Problem> {
    check_pack_output(scenario, path)?;
    let run = run.map(|run| match run {
        PackedRun::Best(recording) => (BEST_RUN, recording),
        PackedRun::Recording(recording) => (RECORDING, recording),
    });
    let mut files = NamedFiles::default();
    files.add_layout(&scenario.layout);
    if let Some((_, recording)) = run {
        files.add_tape(&recording.tape);
    }

    let mut zip = PackWriter::new(path);
    let mut write = |name: &str, bytes: &[u8]| zip.add(name, bytes);
    let mut collector = Collector::new(&mut write);
    let mut entries = BTreeMap::new();
    for (file, file_use) in files.0 {
        entries.insert(file, collector.add(file.as_ref(), file_use)?);
    }
    // A path that is not in use, as on a layer that is no longer an image, is cleared.
    let entry_of = |file: &str| entries.get(file).cloned().unwrap_or_default();

    let mut packed = scenario.clone();
    packed.map_paths(entry_of);
    zip.add(SCENARIO, Preset::from(packed).to_toml().as_bytes())?;
    zip.add(THUMBNAIL, thumbnail)?;
    if let Some((name, recording)) = run {
        let text = recording.to_toml(&entry_of);
        zip.add(name, text.map_err(|why| not_saved(path, why))?.as_bytes())?;
    }
    let bytes = zip.finish().map_err(|why| not_saved(path, why))?;
    save(path, FileKind::Pack, bytes)
}

fn not_saved(path: &Path, why: impl Display) -> Problem {
    Problem::new(path.display(), format!("could not be saved: {why}"))
}

/// Builds a zip in memory, within the limits that reading has.
struct PackWriter<'a> {
    path: &'a Path,
    zip: ZipWriter<Cursor<Vec<u8>>>,
    entries: usize,
    unpacked_bytes: u64,
}

impl<'a> PackWriter<'a> {
    fn new(path: &'a Path) -> Self {
        Self {
            path,
            zip: ZipWriter::new(Cursor::default()),
            entries: 0,
            unpacked_bytes: 0,
        }
    }

    fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        self.try_add(name, bytes)
            .map_err(|why| not_saved(self.path, why))
    }

    fn try_add(&mut self, name: &str, bytes: &[u8]) -> Result<(), Box<dyn Error>> {
        self.entries += 1;
        self.unpacked_bytes += bytes.len() as u64;
        check_limits(self.entries, self.unpacked_bytes).map_err(|why| format!("it {why}"))?;
        let options = SimpleFileOptions::default();
        let extension = lowercase_extension(name.as_ref());
        let options = if COMPRESSED_EXTENSIONS.contains(&extension.as_str()) {
            options.compression_method(CompressionMethod::STORE)
        } else {
            options
                .compression_method(CompressionMethod::DEFLATE)
                .compression_level(Some(DEFLATE_LEVEL))
        };
        self.zip.start_file(name, options)?;
        Ok(self.zip.write_all(bytes)?)
    }

    fn finish(mut self) -> zip::result::ZipResult<Vec<u8>> {
        self.zip.set_comment(COMMENT)?;
        Ok(self.zip.finish()?.into_inner())
    }
}
