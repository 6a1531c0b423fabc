//! Lists a zip file, refuses one that is unsafe or too large, and reads its entries.

use crate::file_stamp::FileStamp;
use crate::problem::{Problem, excerpt};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use zip::read::{ZipArchiveMetadata, ZipFileEntry};
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;
use zip::{CompressionMethod, ZipArchive, ZipReadOptions};

const MAX_ENTRIES: usize = 10_000;
const MAX_UNPACKED_MB: u64 = 2000;
/// The zip comment by which an export knows a file that it may replace.
pub(super) const COMMENT: &str = "Apsis pack";
const MAX_CACHED_LISTINGS: usize = 8;

/// The listings that were read last, the newest first. A level looks one up for each of its files.
static CACHE: Mutex<Vec<Arc<Archive>>> = Mutex::new(Vec::new());

/// The listing of a zip file. It does not hold the file open.
pub(crate) struct Archive {
    stamp: FileStamp,
    metadata: Arc<ZipArchiveMetadata>,
    /// By name in lower case, as letter case is ignored.
    entries: BTreeMap<String, Entry>,
    pub was_exported: bool,
}

pub(crate) struct Entry {
    /// With forward slashes.
    name: String,
    index: usize,
    /// Unpacked, in bytes. Reading fails unless the data has just this size.
    pub size: u64,
}

/// Why a pack of this many entries and unpacked bytes is refused, if it is.
pub(super) fn check_limits(entries: usize, unpacked_bytes: u64) -> Result<(), String> {
    if entries > MAX_ENTRIES {
        return Err(format!(
            "has {entries} entries, and the limit for a pack is {MAX_ENTRIES}"
        ));
    }
    let size_mb = unpacked_bytes.div_ceil(1 << 20);
    if size_mb > MAX_UNPACKED_MB {
        return Err(format!(
            "unpacks to {size_mb} MB, and the limit for a pack is {MAX_UNPACKED_MB} MB"
        ));
    }
    Ok(())
}

impl Archive {
    /// The file is listed again only once its time or size has changed.
    pub fn open(path: &Path) -> Result<Arc<Self>, Problem> {
        let lock = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        let stamp = FileStamp::of(path);
        if let Some(cached) = lock().iter().find(|cached| cached.stamp == stamp) {
            return Ok(cached.clone());
        }
        let archive = Self::list(stamp).map_err(|message| Problem::new(path.display(), message))?;
        let archive = Arc::new(archive);
        let mut cache = lock();
        cache.insert(0, archive.clone());
        cache.truncate(MAX_CACHED_LISTINGS);
        Ok(archive)
    }

    fn list(stamp: FileStamp) -> Result<Self, String> {
        let file = File::open(&stamp.path).map_err(|error| format!("cannot be read: {error}"))?;
        let mut file = BufReader::new(file);
        let not_a_zip = |error: ZipError| format!("is not a whole zip file ({error})");
        // The count stands at the file's end, so millions of entries are refused unread.
        let count = ZipIterable::try_new(&mut file, Default::default()).map_err(not_a_zip)?;
        check_limits(count.len(), 0)?;

        let zip = ZipArchive::new(file).map_err(not_a_zip)?;
        if zip.has_duplicate_names() {
            return Err("has two entries of one name".to_owned());
        }
        let metadata = zip.metadata();
        let mut entries = BTreeMap::new();
        let mut unpacked_bytes = 0_u64;
        for index in 0..metadata.len() {
            let header = metadata.entry(index).map_err(not_a_zip)?;
            let name = header.name().map_err(not_a_zip)?.replace('\\', "/");
            let refuse = |reason| format!("its entry `{}` {reason}", excerpt(&name));
            check_entry(&name, &header).map_err(refuse)?;
            let size = header.size();
            unpacked_bytes = unpacked_bytes.saturating_add(size);
            if name.ends_with('/') || is_finder_metadata(&name) {
                continue;
            }
            let entry = Entry {
                name: entry_name(Path::new(&name)),
                index,
                size,
            };
            if entries.insert(entry.name.to_lowercase(), entry).is_some() {
                return Err(refuse("has the name of another"));
            }
        }
        check_limits(metadata.len(), unpacked_bytes)?;
        Ok(Self {
            stamp,
            metadata,
            entries,
            was_exported: zip.comment() == COMMENT.as_bytes(),
        })
    }

    /// The path of each file, through the pack's own.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let entries = self.entries.values();
        entries.map(|entry| self.stamp.path.join(&entry.name))
    }

    /// `path` goes through the pack's own.
    pub fn entry(&self, path: &Path) -> Option<&Entry> {
        let inside = path.strip_prefix(&self.stamp.path).ok()?;
        self.entries.get(&entry_name(inside).to_lowercase())
    }

    pub fn read(&self, entry: &Entry) -> io::Result<Vec<u8>> {
        let mut file = BufReader::new(File::open(&self.stamp.path)?);
        let header = self.metadata.entry(entry.index)?;
        let data = header.with_reader(&mut file, ZipReadOptions::new())?;
        let mut bytes = Vec::new();
        // One byte past its size shows that the header lies, without unpacking the rest.
        data.take(entry.size + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 != entry.size {
            return Err(io::Error::other("its size is not what its header says"));
        }
        Ok(bytes)
    }
}

fn check_entry(name: &str, header: &ZipFileEntry<'_>) -> Result<(), &'static str> {
    let has_drive = name.get(1..3) == Some(":/");
    if name.starts_with('/') || has_drive || name.split('/').any(|part| part == "..") {
        return Err("leads out of the pack");
    }
    if header.is_symlink() {
        return Err("is a symbolic link; put the file itself in the pack");
    }
    if header.encrypted() {
        return Err("needs a password; zip it again without one");
    }
    if ![CompressionMethod::STORE, CompressionMethod::DEFLATE].contains(&header.compression()) {
        return Err("is neither stored nor deflated; zip it again with Deflate");
    }
    Ok(())
}

/// What macOS adds to a zip, or to a folder on a foreign disk.
fn is_finder_metadata(name: &str) -> bool {
    name.split('/')
        .any(|part| part == "__MACOSX" || part.starts_with("._"))
}

/// A relative path with forward slashes, and without any `./`.
fn entry_name(path: &Path) -> String {
    let parts = path.iter().filter(|part| *part != ".");
    let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}
